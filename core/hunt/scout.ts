import { type Content, passageOf } from "./content.ts";
import type { Quest } from "./hunt.ts";
import { describe, type Judgement } from "./leads.ts";
import { ranked, relevance } from "./relevance.ts";

/** The share of the question that a passage must hold for Scout to offer it. */
const FITS = 0.75;

/** A link that shares no word may still be the way, so it is tried when nothing else is left. */
const BLIND_LEAD = 0.05;

/** Scout judges by shared words alone. It cannot tell the answer, so it gives the whole passage. */
export function scoutJudges(quest: Quest, page: Content): Judgement {
  const passages = page.blocks.map((block) => `${page.title} ${passageOf(block)}`);
  const [best] = ranked(page.blocks, relevance(quest.question, passages));
  const described = page.links.map((link) => describe(quest, link));
  const leads = ranked(page.links, relevance(quest.question, described)).map(({ item, p }) => ({
    ...item,
    p: Math.max(p, BLIND_LEAD),
  }));
  const warmth = best?.p ?? 0;
  const judged = { warmth, answerScore: 0, leads, modelMs: 0, costUsd: 0 };
  if (!best || warmth < FITS) return judged;
  const answer = { span: passageOf({ ...best.item, under: [] }), passage: passageOf(best.item) };
  return { ...judged, answerScore: warmth, answer };
}

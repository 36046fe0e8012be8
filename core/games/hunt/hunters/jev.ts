import {
  type Answers,
  type Decider,
  JEV_USD_PER_TOKEN,
  type Questions,
} from "../../../models/decide.ts";
import { runHeats } from "../../../models/heats.ts";
import type { Meter } from "../../../models/meter.ts";
import { MAX_REQUEST_TOKENS, tokensOf } from "../../../models/question.ts";
import type { LinkChoice } from "../../../models/ranking.ts";
import { type Content, passageOf, type TextBlock } from "../../../reading/content.ts";
import { isScout, type Quest } from "../hunt.ts";
import * as ask from "./jev-prompts.ts";
import { describeLink, type Judgement } from "./leads.ts";
import { mostRelevant, ranked } from "./relevance.ts";
import { cutSpans } from "./spans.ts";

/** The pick among 200 spans, in heats if need be, the check, and every request's state. */
const ANSWER_TOKENS = 40_000;

/** Sends requests side by side, and puts their time and cost on the page. */
type Think = (requests: readonly Questions[]) => Promise<readonly Answers[]>;

/** The most that a hunt can cost, for spending caps. */
export function worstCaseUsd(quest: Quest): number {
  if (isScout(quest)) return 0;
  const linkTokens = ask.LINK_TOKENS * (quest.pages >= ask.LONG_HUNT_PAGES ? 2 : 1);
  return quest.pages * (ask.PASSAGE_TOKENS + linkTokens + ANSWER_TOKENS) * JEV_USD_PER_TOKEN;
}

/** Asks at once whether the answer is on a page and which links lead on, then for the answer. */
export async function jevJudges(
  quest: Quest,
  page: Content,
  decider: Decider,
  meter: Meter,
): Promise<Judgement> {
  const think: Think = (requests) =>
    Promise.all(requests.map((request) => meter.think(decider.ask(request))));

  const state = { question: quest.question, page: page.title };
  const blocks = await blocksToAsk(quest, page.blocks);
  const links = within(ask.LINK_TOKENS, page.links, (link) =>
    ask.askLink(describeLink(quest, link)),
  );
  const described = links.map((link) => describeLink(quest, link));
  const requests = intoRequests([
    ...blocks.map((block) => ask.askPassage(passageOf(block))),
    ...described.map(ask.askLink),
    ...(quest.pages >= ask.LONG_HUNT_PAGES ? described.map(ask.askField) : []),
  ]);
  const decisions = await think(requests.map((booleans) => ({ state, booleans })));
  const yes = decisions.flatMap(({ booleans }) => booleans);

  const warmest = ranked(blocks, yes).slice(0, ask.BEST_PASSAGES);
  const warm = warmest.filter(({ p }) => p >= ask.WARM_ENOUGH).map(({ item }) => item);
  const inField = yes.slice(blocks.length + links.length);
  const scores = yes
    .slice(blocks.length, blocks.length + links.length)
    .map((p, at) => p + (1 - p) * ask.FIELD_WEIGHT * (inField[at] ?? 0));
  const leads = ranked(links, scores).map(({ item, p }) => ({ ...item, p }));
  const found = await findAnswer(state, warm, decider.maxOptions, think);
  return { warmth: warmest[0]?.p ?? 0, leads, ...found };
}

/** All of a page's blocks, or of a huge one those that share most words with the question. */
export async function blocksToAsk(
  quest: Pick<Quest, "question">,
  blocks: readonly TextBlock[],
): Promise<TextBlock[]> {
  const best = await mostRelevant(quest.question, blocks, passageOf, ask.MAX_PASSAGES);
  return within(ask.PASSAGE_TOKENS, best, (block) => ask.askPassage(passageOf(block)));
}

/** Picks a span, then checks it, and the best pick from each other passage, against its labels. */
async function findAnswer(
  state: { readonly question: string },
  blocks: readonly TextBlock[],
  maxOptions: number,
  think: Think,
): Promise<Pick<Judgement, "answer" | "answerScore">> {
  const spans = new Map(cutSpans(state.question, blocks).map((span) => [span.text, span.blocks]));
  const withPassages = { ...state, passages: blocks.map(passageOf).join("\n") };
  const options = [...new Set([...spans.keys(), ask.NONE])];
  if (options.length < 2) return { answerScore: 0 };
  const picks = picksOf(
    await runHeats(options, maxOptions, async (heats) => {
      const choices = heats.map((heat) => ({ instructions: ask.PICK, options: heat }));
      return (await think([{ state: withPassages, choices }])).flatMap(({ choices }) => choices);
    }),
  );
  if (!spans.has(picks[0] ?? ask.NONE)) return { answerScore: 0 };

  const answers = blocks.flatMap((block) => {
    const span = picks.find((pick) => spans.get(pick)?.includes(block));
    return span === undefined ? [] : [{ span, passage: passageOf(block) }];
  });
  const booleans = answers.map(({ span, passage }) => ask.askCheck(span, passage));
  const [checked] = await think([{ state, booleans }]);
  const [best] = ranked(answers, checked?.booleans ?? []);
  const answerScore = best?.p ?? 0;
  return answerScore >= ask.SURE_ENOUGH ? { answerScore, answer: best?.item } : { answerScore };
}

/** The model's choice, then the others that it gave any chance. */
function picksOf(verdict: LinkChoice | undefined): readonly string[] {
  if (!verdict) return [];
  if (verdict.basis === "answer") return [verdict.link];
  return verdict.ranking.filter(({ p }, at) => at === 0 || p > 0).map(({ title }) => title);
}

/** The first items whose questions fit in a number of tokens. */
function within<T>(tokens: number, items: readonly T[], question: (item: T) => string): T[] {
  let room = tokens;
  return items.filter((item) => {
    room -= tokensOf(question(item));
    return room >= 0;
  });
}

function intoRequests(questions: readonly string[]): (readonly string[])[] {
  if (questions.length === 0) return [];
  const first = within(MAX_REQUEST_TOKENS, questions.slice(0, ask.QUESTIONS_PER_REQUEST), String);
  return [first, ...intoRequests(questions.slice(first.length))];
}

import { freezingReader, NO_ALIASES } from "../../../course/course.ts";
import type { Meter } from "../../../models/meter.ts";
import type { Candidate } from "../../../models/ranking.ts";
import { createScout } from "../../../racers/scout/scout.ts";
import type { Content } from "../../../reading/content.ts";
import type { Wiki } from "../../../wiki/wiki.ts";
import type { Quest } from "../hunt.ts";
import { closestOnPage } from "./closeness.ts";
import { describeLink, type Judgement } from "./leads.ts";
import { ranked, relevance } from "./relevance.ts";

/** Where no search chose the pages, a better one may be a link away, so Scout reads on below this. */
const SHARE_TO_STOP = 0.7;

/** A link that shares no word may still be the way, so it is tried when nothing else is left. */
const BLIND_LEAD = 0.05;

/** Scout judges by shared words. It cannot tell the answer, so it gives whole passages. */
export async function scoutJudges(
  quest: Quest,
  page: Content,
  wiki: Wiki,
  meter: Meter,
): Promise<Judgement> {
  const steered = await steer(quest, page, wiki, meter);
  const toward = new Map(steered.map(({ title, p }) => [title, p]));
  const described = page.links.map((link) => describeLink(quest, link));
  const shared = relevance(quest.question, described);
  const scores = page.links.map(({ address }, at) =>
    Math.max(shared[at] ?? 0, toward.get(address) ?? BLIND_LEAD),
  );
  const leads = ranked(page.links, scores).map(({ item, p }) => ({ ...item, p }));

  const isChosen = quest.on === "site" || (page.title === quest.start && !quest.otherStarts);
  const closest = await closestOnPage(quest.question, page, isChosen);
  const [best] = closest;
  const passages = closest.map(({ isEnough: _, ...passage }) => passage);
  const judged = { warmth: best?.share ?? 0, answerScore: 0, passages, leads };
  if (!best?.isEnough) return judged;
  const mayStop = quest.otherStarts !== undefined || best.share >= SHARE_TO_STOP;
  const answerScore = mayStop ? best.share : 0;
  return { ...judged, answerScore, answer: { span: best.span, passage: best.passage } };
}

/** No link on Tennis shares a word with "mercury", so Scout scores them as in a race to its bearing. */
async function steer(
  { start, lang, pages, bearing }: Quest,
  page: Content,
  wiki: Wiki,
  meter: Meter,
): Promise<readonly Candidate[]> {
  if (bearing === undefined) return [];
  const course = { start, target: bearing, description: "", lang, hopLimit: pages, banned: [] };
  const read = freezingReader(wiki, "setup", { course, aliases: NO_ALIASES });
  const links = page.links.map(({ address }) => address);
  const toTarget = links.filter((link) => link === bearing);
  const verdict = await createScout("full").pick({
    goal: { course, toTarget, read: (title) => meter.load(() => read(title)) },
    current: page.title,
    links,
    route: [start],
    think: meter.think,
  });
  return verdict?.basis === "scores" ? verdict.ranking : [];
}

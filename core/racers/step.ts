import { clueAt } from "../course/clue.ts";
import type { Course, FrozenPage, ReadPage } from "../course/course.ts";
import { follow } from "../course/follow.ts";
import type { Charge } from "../models/cost.ts";
import { startMeter } from "../models/meter.ts";
import type { Purse } from "../models/purse.ts";
import { MAX_OPTIONS } from "../models/question.ts";
import type { Candidate, LinkChoice } from "../models/ranking.ts";
import type { RetryPolicy } from "../retry.ts";
import { linksOf } from "../wiki/wiki.ts";
import { type Hop, RANKING_DEPTH, type Thought, trail } from "./hop.ts";
import { isLowValue } from "./low-value.ts";
import type { Position, Racer } from "./racer.ts";

interface HopRequest {
  readonly course: Course;
  readonly racer: Racer;
  readonly hops: readonly Hop[];
  readonly read: ReadPage;
  readonly retry: RetryPolicy;
  /** By default, no cap applies. */
  readonly purse?: Purse | undefined;
  /** Told of each model call as it is answered, since it is paid for even if the hop then fails. */
  readonly onCost?: (charge: Charge) => void;
}

export type HopFailure = "stuck" | "no-answer";
type Step = { readonly hop: Hop } | { readonly stop: HopFailure; readonly costUsd: number };

/** A link that leads nowhere costs a page load, so a page with this many counts as a dead end. */
const MAX_DUDS = 20;

interface Move {
  readonly link: string;
  readonly to: string;
  readonly basis: Thought["basis"];
  readonly ranking: readonly Candidate[];
}

/** One hop of one racer. The caller checks arrival and the hop limit. */
export async function takeHop(request: HopRequest): Promise<Step> {
  const { load, think, usage } = startMeter(request.retry, request.purse, request.onCost);
  const read: ReadPage = (title) => load(() => request.read(title));
  const pages = trail(request.course.start, request.hops);
  const from = pages.at(-1) ?? request.course.start;
  const page = await read(from);
  const links = page ? linksOf(page) : [];
  const move = page ? await findMove(request, { read, think }, page, links) : "dead-end";
  const { pageMs: wikiMs, ...model } = usage();
  const measured = { links: links.length, wikiMs, ...model };

  if (move === "no-answer") return { stop: move, costUsd: measured.costUsd };
  if (move !== "dead-end") {
    const { link, to, basis } = move;
    const ranking = move.ranking.slice(0, RANKING_DEPTH);
    return { hop: { from, to, link, thought: { basis, ranking, ...measured } } };
  }
  const back = pages.at(-2);
  if (back === undefined) return { stop: "stuck", costUsd: measured.costUsd };
  return { hop: { from, to: back, thought: { basis: "dead-end", ranking: [], ...measured } } };
}

async function findMove(
  { course, racer, hops }: HopRequest,
  { read, think }: { readonly read: ReadPage; readonly think: Position["think"] },
  page: FrozenPage,
  offered: readonly string[],
): Promise<Move | "dead-end" | "no-answer"> {
  // In a riddle, nothing that depends on the target may bear on the pick.
  const goal: Position["goal"] = course.clue
    ? { clue: clueAt(course.clue, hops.length) }
    : { course, toTarget: page.toTarget, read };
  const [direct] = "clue" in goal ? [] : goal.toTarget;
  if (direct !== undefined && racer.strategy === "full") {
    return { link: direct, to: course.target, basis: "direct", ranking: [] };
  }
  const visited = new Set([course.start, ...hops.flatMap(({ to, link }) => [to, link ?? to])]);
  const route = [course.start, ...hops.map(({ to }) => to)];
  const duds = new Set<string>();
  while (duds.size < MAX_DUDS) {
    const open = offered.filter((link) => !visited.has(link) && !duds.has(link));
    const worthy = worthTaking(open, page, goal);
    const links = racer.strategy === "first255" ? worthy.slice(0, MAX_OPTIONS) : worthy;
    const [first, second] = links;
    if (first === undefined) break;
    const choice: LinkChoice | { basis: "only"; link: string } | undefined =
      second === undefined
        ? { basis: "only", link: first }
        : await racer.pick({ goal, current: page.title, links, route, think });
    if (!choice) return "no-answer";

    const ranking = "ranking" in choice ? choice.ranking : [];
    const picks = "link" in choice ? [choice.link] : ranking.map(({ title }) => title);
    for (const [place, link] of picks.slice(0, MAX_DUDS - duds.size).entries()) {
      const { to } = await follow(course, page, link, read);
      if (to !== undefined && !visited.has(to)) {
        return { link, to, basis: choice.basis, ranking: ranking.slice(place) };
      }
      duds.add(link);
    }
  }
  return "dead-end";
}

function worthTaking(
  links: readonly string[],
  page: FrozenPage,
  goal: Position["goal"],
): readonly string[] {
  const ambiguous = new Set(page.ambiguous);
  // A riddle's answer may be a year or a list, and keeping only that one would mark it.
  const worthy = links.filter((link) =>
    "clue" in goal
      ? !ambiguous.has(link)
      : !(isLowValue(link) || ambiguous.has(link)) || goal.toTarget.includes(link),
  );
  return worthy.length > 0 ? worthy : links;
}

import { HOPS_PER_SENTENCE } from "../../core/course/clue.ts";
import type { Course } from "../../core/course/course.ts";
import { count, duration, percent, squares } from "../../core/format.ts";
import {
  MARK_SQUARES,
  type Review,
  type ReviewedHop,
  type Reviewer,
  reviewSquares,
} from "../../core/graph/review.ts";
import { wordCharge } from "../../core/models/cost.ts";
import { type Hop, spentOn, type Thought, TOP_COUNT } from "../../core/racers/hop.ts";
import type { Racer } from "../../core/racers/racer.ts";
import type { Source } from "../../core/wiki/wiki.ts";
import { type RacerRun, titlesOf } from "./run.ts";

const BASES: Readonly<Record<Thought["basis"], string | undefined>> = {
  probabilities: undefined,
  scores: "scores, not probabilities",
  answer: "an answer with no probabilities",
  direct: "direct link",
  only: "the only link left",
  "dead-end": "dead end, so back",
};

const ENDS: Readonly<Record<RacerRun["end"], string>> = {
  arrived: "arrived in",
  "hop-limit": "did not arrive in",
  stuck: "had nowhere to go after",
  "no-answer": "gave no answer from the list after",
  "spending-cap": "met the spending cap after",
  interrupted: "was interrupted after",
  failed: "was stopped by a failure after",
};

/** " · on the practice wiki", and nothing for Wikipedia. */
export function onSource(source: Source): string {
  return source.kind === "wikipedia" ? "" : ` · on ${source.name}`;
}

/** The target's description or, for a riddle, what the racers get in place of its title. */
export function drawGoal({ description, clue }: Course): string[] {
  if (!clue) return description ? [description] : [];
  return clue.map(
    (part, at) => `${at === 0 ? "Clue" : `After hop ${at * HOPS_PER_SENTENCE}`}: ${part}`,
  );
}

/** The card of a run's latest hop. */
export function drawHop(racer: Racer, hops: readonly Hop[], reviewed?: ReviewedHop): string[] {
  const hop = hops.at(-1);
  if (!hop?.thought) return [];
  const { basis, ranking, links, wikiMs, modelMs } = hop.thought;
  const bars = ranking.slice(0, TOP_COUNT).map(({ title, p }) => {
    const label = basis === "scores" ? p.toFixed(2) : percent(p);
    const onRoute = reviewed?.onRoute?.includes(title) ? "  ✓ on a shortest route" : "";
    return `${squares({ value: p, picked: title === hop.link })} ${label.padStart(4)}  ${title}${onRoute}`;
  });
  const asked = basis === "probabilities" || basis === "scores" || basis === "answer";
  const spent = spentOn(hops);
  const facts = [
    BASES[basis],
    count(links, "link"),
    `wiki ${duration(wikiMs)}`,
    (asked || modelMs > 0) && `${racer.name} ${duration(modelMs)}`,
    spent.unpriced ? "unpriced" : racer.reserveUsd > 0 && `${wordCharge(spent)} so far`,
  ];
  const left = reviewed?.left === null ? "no route left" : `${reviewed?.left} left`;
  const mark = reviewed?.left === 0 ? "" : ` ${left}`;
  return [
    `Hop ${hops.length} · ${hop.from} → ${hop.to}${reviewed ? ` · ${MARK_SQUARES[reviewed.mark]}${mark}` : ""}`,
    ...bars,
    facts.filter(Boolean).join(" · "),
  ];
}

/** "Jev arrived in 4 hops, 2.3 s, $0.00038" */
export function drawEnd(run: RacerRun): string {
  const { racer, end, hops, ms } = run;
  const figures = [count(hops.length, "hop"), duration(ms), wordCharge(run)];
  return `${racer.name} ${ENDS[end]} ${figures.join(", ")}`;
}

export function drawPath(run: RacerRun): string {
  return titlesOf(run).join(" → ");
}

/** A run's squares against par, and the hop that cost most. */
export function drawReview(
  { end, hops }: RacerRun,
  { par, route }: Reviewer,
  review: Review,
): string[] {
  if (par === null || !route) return [];
  const over = hops.length - par;
  const result = end !== "arrived" ? "" : over > 0 ? `${over} over par. ` : "Made par. ";
  const lines = [`${reviewSquares(review)} ${result}Par is ${par}: ${route.join(" → ")}`.trim()];
  if (!review.worst) return lines;
  const { hop, cost, best } = review.worst;
  const harm = cost === null ? "left no route" : `cost ${count(cost, "hop")}`;
  return [...lines, `Hop ${hop}, to ${hops[hop - 1]?.to}, ${harm}. ${best} was best.`];
}

/** Several runs side by side: those that arrived first, by hops and then by time. */
export function drawComparison(runs: readonly RacerRun[]): string[] {
  const lost = (run: RacerRun): number => Number(run.end !== "arrived");
  const rows = runs
    .toSorted((a, b) => lost(a) - lost(b) || a.hops.length - b.hops.length || a.ms - b.ms)
    .map((run) => [
      run.racer.name,
      run.error ? "failed" : lost(run) ? "no" : "yes",
      String(run.hops.length),
      duration(run.hops.reduce((sum, { thought }) => sum + (thought?.modelMs ?? 0), 0)),
      duration(run.ms),
      wordCharge(run),
    ]);
  return drawTable([["Racer", "Arrived", "Hops", "Model time", "Total time", "Cost"], ...rows]);
}

export function drawTable(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join("  ")
      .trimEnd(),
  );
}

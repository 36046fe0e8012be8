import type { RaceRules } from "./kinds.ts";
import { isLate } from "./race.ts";
import type { SeenRace, SeenRun } from "./sealing.ts";

// Who is ahead of whom in a race, and the one scale of points, for matches and for the month.

type Placeable = Pick<SeenRun, "runner" | "racer" | "status" | "moves" | "thinkingMs" | "endedAt">;

export type PlacedRun<Run = SeenRun> = Run & { readonly place: number; readonly points: number };

type Ranking = Pick<RaceRules, "ties" | "byArrival">;

export const BEST_POINTS = 10;
export const BONUS_POINTS = 3;
/** For each hop more than the fewest or, where the race goes by arrival, each runner ahead. */
const PER_STEP_BEHIND = 2;
const LEAST_POINTS = 2;

const TIE_BREAKS: Readonly<Record<RaceRules["ties"], (player: Placeable) => number>> = {
  "first-to-arrive": ({ endedAt = 0 }) => endedAt,
  "thinking-time": ({ thinkingMs }) => thinkingMs,
  shared: () => 0,
};

/** Negative when `a` is ahead before any tie is split: on hops, or on time where the race goes by that. */
export function compareOutright(a: Placeable, b: Placeable, { byArrival }: Ranking): number {
  const arrived = (run: Placeable): number => Number(run.status === "arrived");
  const measure = ({ moves, endedAt = 0 }: Placeable): number => (byArrival ? endedAt : moves);
  return arrived(a) && arrived(b) ? measure(a) - measure(b) : arrived(b) - arrived(a);
}

/** Negative when `a` is ahead. On a tie, a player beats a racer. */
export function compareRuns(a: Placeable, b: Placeable, ranking: Ranking): number {
  const { ties } = ranking;
  const lead = compareOutright(a, b, ranking);
  if (lead !== 0 || a.status !== "arrived") return lead;
  const racers = Number(a.racer !== undefined) - Number(b.racer !== undefined);
  return racers || (a.racer === undefined ? TIE_BREAKS[ties](a) - TIE_BREAKS[ties](b) : 0);
}

/**
 * The runs in order, with their points. Equal runs share a place, and all who did not arrive share
 * the last. The first racer is the one to beat: a player ahead of it gets a bonus, and so does it
 * if none is.
 */
export function placeRuns<Run extends Placeable>(
  runs: readonly Run[],
  ranking: Ranking,
): PlacedRun<Run>[] {
  const arrivals = runs.filter(({ status }) => status === "arrived");
  const fewest = arrivals.reduce((least, { moves }) => Math.min(least, moves), Infinity);
  const rival = runs.find(({ racer }) => racer !== undefined);
  const beats = (run: Placeable): boolean =>
    rival !== undefined && run.racer === undefined && compareRuns(run, rival, ranking) < 0;
  const unbeaten = !arrivals.some(beats);
  const pointsOf = (run: Run & { place: number }): number => {
    if (run.status !== "arrived") return 0;
    const bonus = beats(run) || (unbeaten && run.runner === rival?.runner) ? BONUS_POINTS : 0;
    const behind = ranking.byArrival ? run.place - 1 : run.moves - fewest;
    return Math.max(LEAST_POINTS, BEST_POINTS - PER_STEP_BEHIND * behind) + bonus;
  };
  const inOrder = placed(runs, (a, b) => compareRuns(a, b, ranking));
  return inOrder.map((run) => ({ ...run, points: pointsOf(run) }));
}

/**
 * A race's own places. A racer that failed takes none, nor does a player who had a head start on the
 * others, except in a round, where the host may have chosen a course that someone knows.
 */
export function placesIn({ runs, rules, exclusion, round }: SeenRace): PlacedRun[] {
  const competes = (run: SeenRun): boolean =>
    !run.exclusion || run.exclusion === exclusion || (round !== undefined && !isLate(run));
  return placeRuns(
    runs.filter((run) => !run.failure && competes(run)),
    rules,
  );
}

/** Anything in order, with equals sharing a place. */
export function placed<T>(
  items: readonly T[],
  compare: (a: T, b: T) => number,
): (T & { place: number })[] {
  let place = 0;
  return items.toSorted(compare).map((item, i, sorted) => {
    const ahead = sorted[i - 1];
    if (!ahead || compare(ahead, item) !== 0) place = i + 1;
    return { ...item, place };
  });
}

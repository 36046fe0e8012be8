import { compareRuns, type Placeable } from "./places.ts";

const BEST = 10;
const PER_EXTRA_HOP = 2;
const LEAST = 2;
const BONUS = 3;

/**
 * The one scale, for matches and for the week. The first racer among `runs` is the one to beat: a
 * player ahead of it gets a bonus, and so does it if none is.
 */
export function pointsAmong(runs: readonly Placeable[]): (run: Placeable) => number {
  const arrivals = runs.filter(({ status }) => status === "arrived");
  const fewest = arrivals.reduce((least, { moves }) => Math.min(least, moves), Infinity);
  const rival = runs.find(({ racer }) => racer !== undefined);
  const beats = (run: Placeable): boolean =>
    rival !== undefined && run.racer === undefined && compareRuns(run, rival) < 0;
  const unbeaten = !arrivals.some(beats);
  return (run) => {
    if (run.status !== "arrived") return 0;
    const bonus = beats(run) || (unbeaten && run.racer !== undefined && run.racer === rival?.racer);
    return Math.max(LEAST, BEST - PER_EXTRA_HOP * (run.moves - fewest)) + (bonus ? BONUS : 0);
  };
}

import type { SeenRun } from "./sealing.ts";

export type Placeable = Pick<SeenRun, "racer" | "status" | "moves" | "thinkingMs">;

/** Negative when `a` is ahead. Fewest hops wins, a player beats a racer on a tie, and then time. */
export function compareRuns(a: Placeable, b: Placeable): number {
  const arrived = (run: Placeable): number => Number(run.status === "arrived");
  const isRacer = (run: Placeable): number => Number(run.racer !== undefined);
  if (!arrived(a) || !arrived(b)) return arrived(b) - arrived(a);
  return a.moves - b.moves || isRacer(a) - isRacer(b) || a.thinkingMs - b.thinkingMs;
}

/** The runs in order. Equal runs share a place, and all who did not arrive share the last. */
export function places<Run extends Placeable>(runs: readonly Run[]): (Run & { place: number })[] {
  return placed(runs, compareRuns);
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

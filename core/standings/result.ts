import { compareRuns, places } from "../race/places.ts";
import type { Race } from "../race/race.ts";
import { seenBy } from "../race/sealing.ts";

/** The name that a racer must bear for results against it to count as results against Jev. */
const JEV = "Jev";

const RACER_ROW = "racer:";

export function racerRow(name: string): string {
  return RACER_ROW + name;
}

/** The racer's name, if a row is a racer's. */
export function racerOfRow(row: string): string | undefined {
  return row.startsWith(RACER_ROW) ? row.slice(RACER_ROW.length) : undefined;
}

export const JEV_ROW = racerRow(JEV);

export interface Finish {
  /** A player's id, or a `racerRow`. */
  readonly row: string;
  readonly place: number;
  readonly arrived: boolean;
  readonly hops: number;
  readonly thinkingMs: number;
  /** A player's result against Jev. Absent when Jev did not run, or neither arrived. */
  readonly beatJev: boolean | undefined;
}

export interface Result {
  readonly race: Race;
  readonly rated: boolean;
  readonly finishes: readonly Finish[];
  /** Who gets the season's point. */
  readonly point: "humans" | "jev" | undefined;
}

/** What a race adds to the standings. Practice runs, and those cut off by an outage, are left out. */
export function resultOf(race: Race): Result | undefined {
  if (race.closed?.outcome !== "finished") return undefined;
  const runs = seenBy(race).runs.filter((run) => !run.practice && run.status !== "cut-off");
  if (runs.every((run) => run.racer !== undefined)) return undefined;

  const jev = runs.find((run) => run.racer === JEV);
  const finishes = places(runs).map((run): Finish => {
    const lead = jev && run.racer === undefined ? compareRuns(run, jev) : 0;
    return {
      row: run.racer === undefined ? run.runner : racerRow(run.racer),
      place: run.place,
      arrived: run.status === "arrived",
      hops: run.moves,
      thinkingMs: run.thinkingMs,
      beatJev: lead === 0 ? undefined : lead < 0,
    };
  });
  const duels = finishes.flatMap(({ beatJev }) => beatJev ?? []);
  const winner = duels.includes(true) ? "humans" : "jev";
  const point = race.drawn && duels.length > 0 ? winner : undefined;
  return { race, rated: race.drawn, finishes, point };
}

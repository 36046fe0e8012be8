import { compareRuns, places } from "../games/race/places.ts";
import { isRated, type Race } from "../games/race/race.ts";
import { seenBy } from "../games/race/sealing.ts";
import { isGuest } from "../guest.ts";
import { pointsAmong } from "./points.ts";

const RACER_ROW = "racer:";

/** A racer's row goes by its real name, so no other model's results are ever Jev's. */
export function racerRow(name: string): string {
  return RACER_ROW + name;
}

/** The racer's name, if a row is a racer's. */
export function racerOfRow(row: string): string | undefined {
  return row.startsWith(RACER_ROW) ? row.slice(RACER_ROW.length) : undefined;
}

/** How a player, or all the players together, did against one racer. */
export interface Duel {
  readonly rival: string;
  readonly won: boolean;
}

export interface Finish {
  /** A player's id, or a `racerRow`. */
  readonly row: string;
  readonly place: number;
  readonly arrived: boolean;
  readonly hops: number;
  readonly thinkingMs: number;
  readonly points: number;
  /** A player has one with each racer, unless neither arrived. */
  readonly duels: readonly Duel[];
}

export interface Result {
  readonly race: Race;
  readonly rated: boolean;
  readonly finishes: readonly Finish[];
  /** In a rated race, the players win against a racer if any of them does. */
  readonly season: readonly Duel[];
}

/**
 * What a race adds to the standings. Practice, free passes and runs that an outage ended are left
 * out. A guest takes a place in the race, and gets no row.
 */
export function resultOf(race: Race): Result | undefined {
  if (race.closed?.outcome !== "finished") return undefined;
  const runs = seenBy(race).runs.filter(
    (run) =>
      !run.practice &&
      !run.failure &&
      run.status !== "cut-off" &&
      !race.settled?.passes?.includes(run.runner),
  );
  const racers = runs.filter((run) => run.racer !== undefined);
  if (runs.every((run) => run.racer !== undefined || isGuest(run.runner))) return undefined;

  const pointsOf = pointsAmong(runs);
  const finishes = places(runs)
    .filter(({ runner }) => !isGuest(runner))
    .map(
      (run): Finish => ({
        row: run.racer === undefined ? run.runner : racerRow(run.racer),
        place: run.place,
        arrived: run.status === "arrived",
        hops: run.moves,
        thinkingMs: run.thinkingMs,
        points: pointsOf(run),
        duels: (run.racer === undefined ? racers : []).flatMap((racer) => {
          const lead = compareRuns(run, racer);
          return lead === 0 ? [] : [{ rival: racer.racer ?? "", won: lead < 0 }];
        }),
      }),
    );
  const rated = isRated(race);
  const duels = rated ? finishes.flatMap((finish) => finish.duels) : [];
  const season = [...new Set(duels.map(({ rival }) => rival))].map((rival) => ({
    rival,
    won: duels.some((duel) => duel.rival === rival && duel.won),
  }));
  return { race, rated, finishes, season };
}

import { dateAt } from "../../calendar.ts";
import { isGuest } from "../../guest.ts";
import { spaceOf } from "../../place.ts";
import { type Finish, type Result, racerRow } from "../../standings/result.ts";
import { compareRuns, places } from "./places.ts";
import { pointsAmong } from "./points.ts";
import { isRated, type Race } from "./race.ts";
import { seenBy } from "./sealing.ts";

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
  const { best } = race.settled ?? {};
  return {
    game: race.id,
    space: spaceOf(race.place),
    // A result is filed under its close: when Sunday's daily is counted, its own week is over.
    date: dateAt(race.closed.at, race.timeZone),
    course: race.course,
    par: best?.exact ? best.route.length - 1 : undefined,
    daily: race.daily,
    rated,
    finishes,
    season,
  };
}

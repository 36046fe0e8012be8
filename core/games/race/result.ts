import { dateAt, dateOf } from "../../calendar.ts";
import { isGuest } from "../../guest.ts";
import { spaceOf } from "../../place.ts";
import { type Finish, type Result, racerRow } from "../../standings/result.ts";
import { compareOutright, compareRuns, type PlacedRun, placeRuns } from "./places.ts";
import { type Race, whyForFun } from "./race.ts";
import { seenBy } from "./sealing.ts";

/**
 * What a race adds to the standings. Excluded runs, runs that an outage ended and the former rules' free
 * passes are left out. A guest takes a place in the race, and gets no row.
 */
export function resultOf(race: Race): Result | undefined {
  if (race.closed?.outcome !== "finished") return undefined;
  const runs = seenBy(race).runs.filter(
    (run) =>
      !run.exclusion &&
      !run.failure &&
      run.status !== "cut-off" &&
      !race.settled?.passes?.includes(run.runner),
  );
  const racers = runs.filter((run) => run.racer !== undefined);
  if (runs.every((run) => run.racer !== undefined || isGuest(run.runner))) return undefined;

  const placed = placeRuns(runs, race.rules);
  const ranks = ranksOf(placed, race.rules);
  const finishes = placed
    .filter(({ runner }) => !isGuest(runner))
    .map(
      (run): Finish => ({
        row: run.racer === undefined ? run.runner : racerRow(run.racer),
        place: run.place,
        arrived: run.status === "arrived",
        hops: run.moves,
        thinkingMs: run.thinkingMs,
        points: run.points,
        rank: race.formerScoring ? run.place : ranks.get(run.runner),
        opening: run.opening,
        duels: (run.racer === undefined ? racers : []).flatMap((racer) => {
          const lead = compareRuns(run, racer, race.rules);
          return lead === 0 ? [] : [{ rival: racer.racer ?? "", won: lead < 0 }];
        }),
      }),
    );
  const rated = !whyForFun(race);
  const duels = rated ? finishes.flatMap((finish) => finish.duels) : [];
  const season = [...new Set(duels.map(({ rival }) => rival))].map((rival) => ({
    rival,
    won: duels.some((duel) => duel.rival === rival && duel.won),
  }));
  const { best } = race.settled ?? {};
  const result: Result = {
    game: race.id,
    space: spaceOf(race.place),
    formerScoring: race.formerScoring,
    date: dateOfResult(race, race.closed.at),
    course: { start: race.course.start, target: race.course.target },
    par: best?.exact ? best.route.length - 1 : undefined,
    daily: race.daily,
    rated,
    pointsOnly: race.rules.pointsOnly,
    finishes,
    season,
  };
  return race.rules.jointScore ? { ...result, finishes: [], season: [], together: season } : result;
}

/** For rating, all who took as many hops as a racer draw with it, so that an easy course cannot be farmed. */
function ranksOf(placed: readonly PlacedRun[], rules: Race["rules"]): Map<string, number> {
  const racers = placed.filter(({ racer }) => racer !== undefined);
  return new Map(
    placed.map((run) => {
      const level = racers.find((racer) => compareOutright(run, racer, rules) === 0);
      return [run.runner, (level ?? run).place];
    }),
  );
}

function dateOfResult({ formerScoring, daily, at, timeZone }: Race, closedAt: number): string {
  if (formerScoring) return dateAt(closedAt, timeZone);
  return daily ? dateOf(daily.day) : dateAt(at, timeZone);
}

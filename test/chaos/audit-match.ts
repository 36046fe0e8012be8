import { isDeepStrictEqual } from "node:util";
import type { Match } from "../../core/games/match/match.ts";
import { scoreboardOf, scoresOf } from "../../core/games/match/scoreboard.ts";
import type { Race } from "../../core/games/race/race.ts";

/** Holds a match against the logs of every race that claims to be one of its rounds. */
export function matchFaults(match: Match, races: Race[]) {
  const rounds = races
    .filter(({ round }) => round?.match === match.id)
    // A round that nobody played is opened again.
    .filter(({ closed }) => closed?.cause?.code !== "nobody-played")
    .toSorted((a, b) => a.at - b.at);
  const ids = rounds.map(({ id }) => id);
  const scores = rounds.flatMap((race) => scoresOf(race) ?? []);
  const board = scoreboardOf(match);
  const miscounted = [...board.players, ...board.racers].filter(({ runner, points }) => {
    const own = scores.filter((score) => score.runner === runner);
    return points !== own.reduce((sum, score) => sum + score.points, 0);
  });
  const gatecrashed = match.played.some(({ scores }, i) =>
    scores.some(({ runner, racer }) => {
      const member = match.members.get(runner);
      return !racer && !(member && (member.outIn ?? Infinity) > i);
    }),
  );
  const length = match.format ? match.played.length : match.rounds;
  const numbers = Array.from({ length }, (_, i) => i + 1);
  return [
    !isDeepStrictEqual(
      rounds.map(({ round }) => round?.number),
      numbers,
    ) && "has not one race for each round",
    !isDeepStrictEqual(
      match.played.map(({ race }) => race),
      ids,
    ) && "did not score each of its races once",
    gatecrashed && "let someone score who was out",
    miscounted.length > 0 && "has totals that are not the sum of its rounds",
  ].flatMap((fault) => (fault ? [`The match ${match.id} ${fault}.`] : []));
}

import type { Race } from "../race/race.ts";
import type { Match } from "./match.ts";
import { amongMembers, scoresOf } from "./scoreboard.ts";

/** A closed match as it would have been without some players. `rounds` are its races without them. */
export function matchWithout(
  match: Match,
  players: readonly string[],
  rounds: readonly Race[],
): Match {
  const played = match.played.map((round) => {
    const race = rounds.find(({ id }) => id === round.race);
    const scorers = new Set(round.scores.map(({ runner }) => runner));
    const scores = (race && scoresOf(amongMembers(race, scorers))) ?? round.scores;
    return { ...round, scores: scores.filter(({ runner }) => !players.includes(runner)) };
  });
  const rest = [...match.members.values()].filter(({ player }) => !players.includes(player));
  // A knockout cannot be played again, so with its winner gone, it is theirs who lasted longest.
  const contenders = rest.filter(({ hostOnly, left, outIn }) => outIn || !(hostOnly || left));
  const lastOut = Math.max(...contenders.map(({ outIn = Infinity }) => outIn));
  const members = rest.map((one) => (one.outIn === lastOut ? { ...one, outIn: undefined } : one));
  return { ...match, played, members: new Map(members.map((one) => [one.player, one])) };
}

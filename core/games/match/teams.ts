import { STARTING_RATING } from "../../standings/row.ts";
import { type Match, type Member, presentMembers } from "./match.ts";

type Sides = Pick<Match, "teams" | "members">;

export function teamsOf({ teams = 0 }: Pick<Match, "teams">): number[] {
  return Array.from({ length: teams }, (_, team) => team);
}

/** Undefined in a match with no teams. */
export function smallestTeam(match: Sides): number | undefined {
  const size = (team: number): number =>
    presentMembers(match).filter((one) => one.team === team).length;
  return teamsOf(match).sort((a, b) => size(a) - size(b))[0];
}

/** Gives a side to those who chose none: the strongest first, to the smallest and then weakest team. */
export function dealTeams(match: Sides, ratings: ReadonlyMap<string, number>): Member[] {
  const rating = ({ player }: Member): number => ratings.get(player) ?? STARTING_RATING;
  const members = presentMembers(match).filter(({ hostOnly }) => !hostOnly);
  const sides = teamsOf(match).map((team) => {
    const own = members.filter((one) => one.team === team);
    return { team, size: own.length, strength: own.reduce((sum, one) => sum + rating(one), 0) };
  });
  const waiting = members
    .filter(({ team }) => team === undefined)
    .sort((a, b) => rating(b) - rating(a));
  return waiting.flatMap((member) => {
    const [side] = sides.sort((a, b) => a.size - b.size || a.strength - b.strength);
    if (!side) return [];
    side.size++;
    side.strength += rating(member);
    return [{ ...member, team: side.team }];
  });
}

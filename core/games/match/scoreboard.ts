import { runnerOf } from "../../racers/choice.ts";
import { placed, placesIn } from "../race/places.ts";
import { playersOf, type Race } from "../race/race.ts";
import { seenBy } from "../race/sealing.ts";
import type { Score } from "./events.ts";
import type { Member, Round, SeenMatch } from "./match.ts";
import { teamsOf } from "./teams.ts";

/** A row of a scoreboard: a player, a racer or a team. */
export interface Total {
  /** Absent for a team. */
  readonly runner?: string;
  readonly racer?: string | undefined;
  readonly team?: number | undefined;
  readonly place: number;
  readonly points: number;
  /** Its points in the last round that was counted. */
  readonly gained: number;
  readonly wins: number;
  readonly thinkingMs: number;
  /** The round that put them out. */
  readonly outIn?: number | undefined;
}

export interface Scoreboard {
  /** What the match is won on, best first: its teams or, with none, its players. */
  readonly standings: readonly Total[];
  readonly players: readonly Total[];
  /** Each is a line to beat, and takes no place. */
  readonly racers: readonly Total[];
}

type Scored = Pick<
  SeenMatch,
  "members" | "racers" | "teams" | "played" | "minutes" | "formerScoring"
>;
type Unplaced = Omit<Total, "place">;

/** A round as it would have been without those who were removed from its match. */
export function amongMembers(round: Race, members: Pick<ReadonlySet<string>, "has">): Race {
  const removed = playersOf(round).flatMap(({ runner }) => (members.has(runner) ? [] : runner));
  const runs = [...round.runs].filter(([id]) => !removed.includes(id));
  return { ...round, runs: new Map(runs), leavers: [...round.leavers, ...removed] };
}

/** What a round's race gives its match. Nothing, if it did not finish. */
export function scoresOf(race: Race): Score[] | undefined {
  if (race.closed?.outcome !== "finished") return undefined;
  return placesIn(seenBy(race)).map(
    ({ runner, racer, points, status, place, moves, thinkingMs }) => ({
      runner,
      racer,
      points,
      won: status === "arrived" && place === 1,
      moved: moves > 0 || status === "gave-up",
      thinkingMs,
    }),
  );
}

export function scoreboardOf(match: Scored): Scoreboard {
  const { members, played, formerScoring } = match;
  const scored = new Set(played.flatMap(({ scores }) => scores.map(({ runner }) => runner)));
  // Before the first round everyone is listed. After it, those who have played or gone out.
  const listsAll = formerScoring || played.length === 0;
  const isListed = ({ player, left, hostOnly, outIn }: Member): boolean =>
    scored.has(player) || outIn !== undefined || (listsAll && !left && !hostOnly);
  const players = [...members.values()].filter(isListed).map(({ player, team, outIn }) => ({
    runner: player,
    team,
    outIn,
    ...addUp(match, () => [player]),
  }));
  const teams = teamsOf(match).flatMap((team) => {
    const own = [...members.values()].filter((one) => one.team === team);
    const counted = (round: Round): string[] =>
      own.map(({ player }) => player).filter((id) => countsForTeam(match, round, id));
    const isShown = own.some((one) => formerScoring || isListed(one));
    return isShown ? [{ team, ...addUp(match, counted) }] : [];
  });
  const racers = match.racers.map((racer) => {
    const runner = runnerOf(racer);
    return { runner, racer: racer.name, place: 0, ...addUp(match, () => [runner]) };
  });
  const sides = match.teams ? teams : players;
  if (!formerScoring)
    return { standings: placed(sides, compare), players: placed(players, compare), racers };
  return {
    standings: placed<Unplaced>([...sides, ...racers], compareFormerly),
    players: placed(players, compareFormerly),
    racers: [],
  };
}

/** The rows that share first place, if they scored or are the last one in. */
export function winnersOf({ standings }: Scoreboard): Total[] {
  const stillIn = standings.filter(({ outIn }) => outIn === undefined);
  if (stillIn.length === 1 && standings.length > 1) return stillIn;
  return stillIn.filter(({ place, points }) => place === 1 && points > 0);
}

/** Those who played for a winning side, if it had anyone to beat. */
export function championsOf(match: Scored): Total[] {
  const board = scoreboardOf(match);
  if (board.standings.length + board.racers.length < 2) return [];
  const hasMoved = ({ runner = "" }: Total): boolean =>
    match.played.some((round) => movedIn(round, runner));
  return winnersOf(board)
    .flatMap((side) =>
      side.runner ? side : board.players.filter(({ team }) => team === side.team),
    )
    .filter(hasMoved);
}

/** Whether points are enough to beat a racer's. As in a race, a tie goes to people. */
export function beats(total: Total, racer: Total): boolean {
  return total.points > 0 && comparePoints(total, racer) <= 0;
}

/** Someone who never comes costs their team nothing, and sitting out a round gains it nothing. */
function countsForTeam({ played, formerScoring }: Scored, round: Round, player: string): boolean {
  if (round.scores.some(({ runner }) => runner === player)) return true;
  const before = played.slice(0, played.indexOf(round));
  const hasPlayed = formerScoring || before.some((earlier) => movedIn(earlier, player));
  return hasPlayed && round.awaited.includes(player);
}

function movedIn({ scores }: Round, id: string): boolean {
  return scores.some(({ runner, moved }) => runner === id && moved);
}

/** Each round adds the mean of the runners who count in it. */
function addUp(
  { played, minutes }: Scored,
  counted: (round: Round) => readonly string[],
): Pick<Total, "points" | "gained" | "wins" | "thinkingMs"> {
  const total = { points: 0, gained: 0, wins: 0, thinkingMs: 0 };
  for (const round of played) {
    const runners = counted(round);
    const scores = runners.map((id) => round.scores.find(({ runner }) => runner === id));
    const mean = (part: (score: Score | undefined) => number): number =>
      scores.reduce((sum, score) => sum + part(score), 0) / Math.max(1, runners.length);
    total.gained = mean((score) => score?.points ?? 0);
    total.points += total.gained;
    total.wins += Number(scores.some((score) => score?.won));
    total.thinkingMs += mean((score) => (score?.points ? score.thinkingMs : minutes * 60_000));
  }
  return total;
}

/** Teams' means are thirds and sevenths, whose sums differ in their last bits. */
export function comparePoints(a: Unplaced, b: Unplaced): number {
  return Math.round(b.points * 1e6) - Math.round(a.points * 1e6);
}

/** Whoever stayed in longer is ahead. Equal points are split by rounds won, and then share the place. */
function compare(a: Unplaced, b: Unplaced): number {
  const lasted = ({ outIn = Number.MAX_SAFE_INTEGER }: Unplaced): number => outIn;
  return lasted(b) - lasted(a) || comparePoints(a, b) || b.wins - a.wins;
}

/** Before format 3 racers took places, behind people on equal points, and thinking time split ties. */
function compareFormerly(a: Unplaced, b: Unplaced): number {
  const racers = Number(a.racer !== undefined) - Number(b.racer !== undefined);
  return comparePoints(a, b) || racers || b.wins - a.wins || a.thinkingMs - b.thinkingMs;
}

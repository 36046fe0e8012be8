import { runnerOf } from "../../racers/choice.ts";
import { placed, places } from "../race/places.ts";
import { pointsAmong } from "../race/points.ts";
import type { Race } from "../race/race.ts";
import { isLate } from "../race/race.ts";
import { seenBy } from "../race/sealing.ts";
import type { Score } from "./events.ts";
import type { Round, SeenMatch } from "./match.ts";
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
}

type Scored = Pick<SeenMatch, "members" | "racers" | "teams" | "played" | "minutes">;

/** What a round's race gives its match. Nothing, if it did not finish. */
export function scoresOf(race: Race): Score[] | undefined {
  if (race.closed?.outcome !== "finished") return undefined;
  const runs = seenBy(race).runs.filter((run) => !isLate(run) && !run.failure);
  const pointsOf = pointsAmong(runs);
  return places(runs).map((run) => ({
    runner: run.runner,
    racer: run.racer,
    points: pointsOf(run),
    won: run.status === "arrived" && run.place === 1,
    moved: run.moves > 0 || run.status === "gave-up",
    thinkingMs: run.thinkingMs,
  }));
}

/** Every player and racer, best first. One who left without a round to their name is not listed. */
export function runnerTotals(match: Scored): Total[] {
  const { members, racers, played } = match;
  const scored = new Set(played.flatMap(({ scores }) => scores.map(({ runner }) => runner)));
  const runners = [
    ...[...members.values()]
      .filter(({ player, left }) => !left || scored.has(player))
      .map(({ player, team }) => ({ runner: player, team })),
    ...racers.map((racer) => ({ runner: runnerOf(racer), racer: racer.name })),
  ];
  return ranked(runners.map((who) => ({ ...who, ...addUp(match, () => [who.runner]) })));
}

/** What the match is won on: its teams and racers or, with no teams, its runners. */
export function scoreboardOf(match: Scored): Total[] {
  const runners = runnerTotals(match);
  const teams = teamsOf(match).flatMap((team) => {
    const own = [...match.members.values()].flatMap((one) =>
      one.team === team ? [one.player] : [],
    );
    // One who entered in time counts, though the round did not expect them.
    const counted = ({ awaited, scores }: Round): string[] =>
      own.filter(
        (player) => awaited.includes(player) || scores.some(({ runner }) => runner === player),
      );
    return own.length > 0 ? [{ team, ...addUp(match, counted) }] : [];
  });
  return match.teams
    ? ranked([...teams, ...runners.filter(({ racer }) => racer !== undefined)])
    : runners;
}

/** The players and racers who share first place, if they ran, and had anyone to beat. */
export function championsOf(match: Scored): Total[] {
  const board = scoreboardOf(match);
  const first = board.filter(({ place, points }) => place === 1 && points > 0 && board.length > 1);
  const movers = new Set(
    match.played.flatMap(({ scores }) =>
      scores.flatMap(({ runner, moved }) => (moved ? [runner] : [])),
    ),
  );
  return runnerTotals(match).filter(
    (one) =>
      movers.has(one.runner ?? "") &&
      first.some(({ runner, team }) =>
        runner === undefined ? team === one.team : runner === one.runner,
      ),
  );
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
    // Without an arrival the whole round counts, or staying away would be the quickest way to play.
    total.thinkingMs += mean((score) => (score?.points ? score.thinkingMs : minutes * 60_000));
  }
  return total;
}

/** On equal points people are ahead of a racer, and are split by rounds won, then thinking time. */
function ranked(totals: readonly Omit<Total, "place">[]): Total[] {
  const isRacer = ({ racer }: Omit<Total, "place">): number => Number(racer !== undefined);
  // Teams' means are thirds and sevenths, whose sums differ in their last bits.
  const points = (total: Omit<Total, "place">): number => Math.round(total.points * 1e6);
  return placed(
    totals,
    (a, b) =>
      points(b) - points(a) ||
      isRacer(a) - isRacer(b) ||
      b.wins - a.wins ||
      a.thinkingMs - b.thinkingMs,
  );
}

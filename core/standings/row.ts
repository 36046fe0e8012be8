import { rate, rating } from "openskill";
import type { Period } from "../calendar.ts";
import type { Finish, Result } from "./result.ts";

export interface BestRun {
  readonly start: string;
  readonly target: string;
  readonly hops: number;
  readonly thinkingMs: number;
}

/** One runner's results in a period. */
export interface Row {
  readonly rated: number;
  readonly ratedWins: number;
  readonly friendlies: number;
  readonly friendlyWins: number;
  readonly beatJev: number;
  readonly lostToJev: number;
  /** The rest is kept for all time only. */
  readonly skill?: { readonly mu: number; readonly sigma: number };
  readonly bestRuns?: readonly BestRun[];
  readonly streak?: { readonly days: number; readonly best: number; readonly lastDay: number };
}

export type Rows = ReadonlyMap<string, Row>;

const NO_RESULTS: Row = {
  rated: 0,
  ratedWins: 0,
  friendlies: 0,
  friendlyWins: 0,
  beatJev: 0,
  lostToJev: 0,
};

const BEST_RUNS_KEPT = 3;

/** The rows of a result's runners, with that result added. */
export function addResult(rows: Rows, result: Result, period: Period): Rows {
  const tallied = result.finishes.map((finish) => ({
    finish,
    row: tally(rows.get(finish.row) ?? NO_RESULTS, finish, result.rated),
  }));
  if (period !== "all") return new Map(tallied.map(({ finish, row }) => [finish.row, row]));

  // When nobody arrives there is no win for anyone, and a draw would lift the weaker.
  const moves = result.rated && result.finishes.some((finish) => finish.arrived);
  const skills = moves
    ? rate(
        tallied.map(({ row }) => [row.skill ?? rating()]),
        { rank: result.finishes.map((finish) => finish.place) },
      )
    : [];
  return new Map(
    tallied.map(({ finish, row }, i) => {
      const rated = skills[i]?.[0];
      // Sharing last place with a strong runner is a draw to openskill, and it must lift nobody.
      const most = finish.arrived ? Infinity : (row.skill ?? rating()).mu;
      const skill = rated && { ...rated, mu: Math.min(rated.mu, most) };
      return [finish.row, { ...row, ...(skill && { skill }), ...feats(row, finish, result) }];
    }),
  );
}

function tally(row: Row, finish: Finish, rated: boolean): Row {
  const won = finish.arrived && finish.place === 1;
  return {
    ...row,
    rated: row.rated + Number(rated),
    ratedWins: row.ratedWins + Number(rated && won),
    friendlies: row.friendlies + Number(!rated),
    friendlyWins: row.friendlyWins + Number(!rated && won),
    beatJev: row.beatJev + Number(finish.beatJev === true),
    lostToJev: row.lostToJev + Number(finish.beatJev === false),
  };
}

function feats(row: Row, { arrived, hops, thinkingMs }: Finish, { race }: Result): Partial<Row> {
  if (!arrived) return {};
  const { start, target } = race.course;
  const bestRuns = [...(row.bestRuns ?? []), { start, target, hops, thinkingMs }]
    .sort((a, b) => a.hops - b.hops || a.thinkingMs - b.thinkingMs)
    .slice(0, BEST_RUNS_KEPT);
  if (!race.daily) return { bestRuns };
  const days = streakWith(row, race.daily);
  const best = Math.max(days, row.streak?.best ?? 0);
  return { bestRuns, streak: { days, best, lastDay: race.daily.day } };
}

/** The streak that is still alive on the day after `previousDay`. */
export function streakOf(row: Row | undefined, previousDay: number): number {
  return row?.streak && row.streak.lastDay >= previousDay ? row.streak.days : 0;
}

/** The streak of someone who arrives in a daily, whether or not it has been counted yet. */
export function streakWith(
  row: Row | undefined,
  daily: { readonly day: number; readonly previousDay: number },
): number {
  return streakOf(row, daily.previousDay) + Number((row?.streak?.lastDay ?? 0) < daily.day);
}

/**
 * Everyone starts at 1000. This is openskill's mean and not its ordinal, which can rise after a
 * loss, since any result makes it surer.
 */
export function ratingOf(row: Row | undefined): number | undefined {
  return row?.skill && Math.round(row.skill.mu * 40);
}

/** What a period ranks by: all time by rating, the rest by rated wins, and then friendly wins. */
export function rankScore(row: Row, period: Period): number {
  const unrated = -1e6;
  const first = period === "all" ? (ratingOf(row) ?? unrated) : row.ratedWins;
  return first * 1e6 + row.friendlyWins;
}

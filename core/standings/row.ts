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
  /** A player's record against each racer, by its name. */
  readonly against: Readonly<Record<string, { readonly won: number; readonly lost: number }>>;
  /** For a week or a month: its points. */
  readonly points?: number;
  /** By date, the points of each course that could be among the day's best. */
  readonly courses?: Readonly<Record<string, readonly number[]>>;
  /** By date, how many results scored under the former scoring. Each is one of the day's best. */
  readonly scored?: Readonly<Record<string, number>>;
  /** The rest is kept for all time only. */
  readonly skill?: { readonly mu: number; readonly sigma: number };
  readonly matchWins?: number;
  /** Knockouts won, which are not among the matches. */
  readonly cups?: number;
  /** Over the arrivals whose course had a known par. */
  readonly overPar?: { readonly runs: number; readonly hops: number };
  readonly bestRuns?: readonly BestRun[];
  readonly streak?: { readonly days: number; readonly best: number; readonly lastDay: number };
}

export type Rows = ReadonlyMap<string, Row>;

export const NO_RESULTS: Row = {
  rated: 0,
  ratedWins: 0,
  friendlies: 0,
  friendlyWins: 0,
  against: {},
};

/** Someone who has only played for fun has a record, and is in no table. */
export function isListed(row: Row): boolean {
  return row.rated > 0;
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
  return streakOf(row, daily.previousDay) + Number(row?.streak?.lastDay !== daily.day);
}

/** A voided daily neither adds to a streak nor breaks it. */
export function overVoidedDaily(
  row: Row,
  daily: { readonly day: number; readonly previousDay: number },
): Row {
  const { streak } = row;
  const isAlive = streak && streak.lastDay >= daily.previousDay && streak.lastDay < daily.day;
  return isAlive ? { ...row, streak: { ...streak, lastDay: daily.day } } : row;
}

export const STARTING_RATING = 1000;

/** The same on openskill's scale, in which skills are stored. */
export const STARTING_MU = 25;

/**
 * This is openskill's mean and not its ordinal, which can rise after a
 * loss, since any result makes it surer.
 */
export function ratingOf(row: Row | undefined): number | undefined {
  return row?.skill && Math.round((row.skill.mu / STARTING_MU) * STARTING_RATING);
}

/** Stored scores are multiples of this. Format 2 split ties by wins for fun, in the digits below. */
export const RANK_UNIT = 1e5;

// Each part of a score has digits of its own. A rating stays within a few thousand, and may be negative.
const RATING_ROOM = 1e5;
const RATING_ZERO = 50_000;

/** What a table ranks by: points, which all time has none of, and then rating. */
export function rankScore(row: Row, allTime: Row | undefined): number {
  const rating = ratingOf(allTime);
  const byRating = rating === undefined ? 0 : rating + RATING_ZERO;
  return ((row.points ?? 0) * RATING_ROOM + byRating) * RANK_UNIT;
}

/** The rating in a score: what the runner had after their last result in that table. */
export function ratingInScore(score: number): number | undefined {
  const byRating = Math.floor(score / RANK_UNIT) % RATING_ROOM;
  return byRating === 0 ? undefined : byRating - RATING_ZERO;
}

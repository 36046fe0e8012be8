import type { Cause } from "../cause.ts";
import type { Clock } from "../clock.ts";
import type { Closed, Instant, Settled } from "../events.ts";
import type { Race } from "../race/race.ts";
import type { Planned, RoundCourse, Score } from "./events.ts";

/** Whoever misses this many rounds running is not waited for. */
const MISSES_ALLOWED = 2;

export interface Member {
  readonly player: string;
  readonly team: number | undefined;
  readonly guest: boolean;
  /** Runs the match without playing: no team, no score, and never waited for. */
  readonly hostOnly: boolean;
  /** One who has left keeps their points, and may come back. */
  readonly left: boolean;
  /** Rounds in a row in which they made no move. */
  readonly missed: number;
  /** When they joined, or last came back. */
  readonly since: Instant;
  /** The round that put them out. */
  readonly outIn?: number | undefined;
}

export interface Round {
  readonly race: string;
  readonly awaited: readonly string[];
  readonly scores: readonly Score[];
}

export type Phase = { readonly since: Instant } & (
  | { readonly name: "lobby" | "opening" | "break" }
  | { readonly name: "round"; readonly race: string; readonly awaited: readonly string[] }
);

export interface Match extends Omit<Planned, "type">, Clock {
  readonly type: "match";
  /** In the order in which they joined. */
  readonly members: ReadonlyMap<string, Member>;
  /** The guests and barred players who were taken out. */
  readonly removed: readonly string[];
  readonly phase: Phase;
  /** The rounds that were scored. */
  readonly played: readonly Round[];
  /** Every race that it has opened, void ones too. */
  readonly races: readonly string[];
  readonly voidsInARow: number;
  readonly kept?: RoundCourse | undefined;
  readonly suspended?: { readonly at: Instant; readonly cause?: Cause | undefined } | undefined;
  readonly endCalled?: boolean;
  /** Guests were invited, so it is just for fun. */
  readonly invited?: boolean;
  readonly closed?: Closed;
  readonly settled?: Settled;
}

/** All that a view is given of a match, so that none can show a course before its round. */
export type SeenMatch = Omit<Match, "courses" | "kept"> & { readonly ownCourses: number };

export function seenMatch({ courses, kept: _, ...match }: Match): SeenMatch {
  return { ...match, ownCourses: courses.length };
}

export function presentMembers({ members }: Pick<Match, "members">): Member[] {
  return [...members.values()].filter(({ left }) => !left);
}

/** The starter or, once they have left, whoever has been in it longest. */
export function hostOf(match: Pick<Match, "members" | "starter">): string | undefined {
  if (match.starter === undefined) return undefined;
  return presentMembers(match).find(({ guest }) => !guest)?.player;
}

/** The players whom the next round waits for. */
export function awaitedIn(match: Pick<Match, "members">): string[] {
  return presentMembers(match)
    .filter(isAwaited)
    .map(({ player }) => player);
}

export function isAwaited(member: Member): boolean {
  return isContender(member) && !isAway(member);
}

export function isAway({ missed }: Member): boolean {
  return missed >= MISSES_ALLOWED;
}

/** The members who may play its next round. */
export function contendersIn({ members }: Pick<Match, "members">): Member[] {
  return [...members.values()].filter(isContender);
}

export function isContender({ left, hostOnly, outIn }: Member): boolean {
  return !left && !hostOnly && outIn === undefined;
}

/** Whether any member may go on with it: it paused by itself, or its last host has left. */
export function awaitsAnyone(match: Pick<Match, "suspended" | "members" | "starter">): boolean {
  const { suspended, starter } = match;
  const lostItsHost = starter !== undefined && !hostOf(match);
  return suspended !== undefined && (suspended.cause !== undefined || lostItsHost);
}

/** The next round's course, unless it is to be drawn. The host's may have been seen if its round was void. */
export function nextCourseOf({
  kept,
  courses,
  played,
  voidsInARow,
}: Match): RoundCourse | undefined {
  return kept ?? (voidsInARow === 0 ? courses[played.length] : undefined);
}

/** A round that nobody played keeps its course for the next try. */
export function keptCourseOf({ closed, course, drawn }: Race): RoundCourse | undefined {
  const { start, target } = course;
  return closed?.cause?.code === "nobody-played" ? { start, target, drawn } : undefined;
}

/** The match as it stood when so many rounds had been scored, as far as points and places go. */
export function afterRounds(match: Match, rounds: number): Match {
  const members = [...match.members].map(([id, one]): [string, Member] =>
    (one.outIn ?? 0) > rounds ? [id, { ...one, left: false, outIn: undefined }] : [id, one],
  );
  return { ...match, members: new Map(members), played: match.played.slice(0, rounds) };
}

import type { Cause } from "../cause.ts";
import { type Clock, withPause } from "../clock.ts";
import type { Closed, Instant, Settled } from "../events.ts";
import type { MatchEvent, Planned, RoundCourse, Score } from "./events.ts";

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
  readonly phase: Phase;
  /** The rounds that were scored. */
  readonly played: readonly Round[];
  /** Every race that it has opened, void ones too. */
  readonly races: readonly string[];
  readonly voidsInARow: number;
  readonly kept?: RoundCourse | undefined;
  readonly suspended?: { readonly at: Instant; readonly cause?: Cause | undefined } | undefined;
  readonly endCalled?: boolean;
  readonly friendly?: boolean;
  readonly closed?: Closed;
  readonly settled?: Settled;
}

/** All that a view is given of a match, so that none can show a course before its round. */
export type SeenMatch = Omit<Match, "courses"> & { readonly ownCourses: number };

export function seenMatch({ courses, ...match }: Match): SeenMatch {
  return { ...match, ownCourses: courses.length };
}

export function presentMembers({ members }: Pick<Match, "members">): Member[] {
  return [...members.values()].filter(({ left }) => !left);
}

/** The starter or, once they have left, whoever has been in it longest. */
export function hostOf(match: Pick<Match, "members">): string | undefined {
  return presentMembers(match).find(({ guest }) => !guest)?.player;
}

/** The players whom the next round waits for. */
export function awaitedIn(match: Pick<Match, "members">): string[] {
  return presentMembers(match)
    .filter(isAwaited)
    .map(({ player }) => player);
}

export function isAwaited({ left, hostOnly, missed }: Member): boolean {
  return !left && !hostOnly && missed < MISSES_ALLOWED;
}

/** Whether it stands still because nobody played, so that any member may go on with it. */
export function awaitsAnyone(match: Pick<Match, "suspended" | "members">): boolean {
  const { suspended } = match;
  return suspended !== undefined && (suspended.cause?.code === "nobody-played" || !hostOf(match));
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

export function openMatch(planned: MatchEvent): Match {
  if (planned.type !== "planned") throw new Error("A match must begin by being planned.");
  const { at, starter: player, hostOnly } = planned;
  const match: Match = {
    ...planned,
    type: "match",
    members: new Map(),
    phase: { name: "lobby", since: at },
    played: [],
    races: [],
    voidsInARow: 0,
    pauses: [],
    pausedUntil: at,
  };
  return applyToMatch(match, { type: "entered", at, player, hostOnly });
}

export function applyToMatch(match: Match, event: MatchEvent): Match {
  const since = event.at;
  switch (event.type) {
    case "planned":
      throw new Error("A match is planned once.");
    case "entered": {
      const { player, team, guest = false, hostOnly = false } = event;
      const members = new Map(match.members);
      // One who comes back goes to the end of the line for host.
      if (members.get(player)?.left) members.delete(player);
      return {
        ...match,
        members: members.set(player, { player, team, guest, hostOnly, left: false, missed: 0 }),
      };
    }
    case "left":
      return withMembers(match, (one) =>
        one.player === event.player ? { ...one, left: true } : one,
      );
    case "removed": {
      const members = new Map(match.members);
      members.delete(event.player);
      return { ...match, members };
    }
    case "round-due":
      return { ...match, phase: { name: "opening", since }, suspended: undefined };
    case "round-opened": {
      const { race, awaited } = event;
      return {
        ...match,
        phase: { name: "round", since, race, awaited },
        races: [...match.races, race],
      };
    }
    case "round-scored":
      return afterRound(match, event.scores, since);
    case "round-voided":
      return {
        ...match,
        phase: { name: "break", since },
        voidsInARow: match.voidsInARow + 1,
        kept: event.kept,
      };
    case "suspended": {
      // A round that could not be opened is due no more.
      const phase: Phase = event.cause ? { name: "break", since } : match.phase;
      return { ...match, phase, suspended: event };
    }
    case "end-called":
      return { ...match, endCalled: true };
    case "invited":
      return { ...match, friendly: true };
    case "paused":
      return { ...match, pauses: withPause(match.pauses, event), pausedUntil: event.to };
    case "closed":
      return { ...match, closed: event };
    case "settled":
      return { ...match, settled: event };
  }
}

function afterRound(match: Match, scores: readonly Score[], since: Instant): Match {
  if (match.phase.name !== "round") throw new Error("No round is running.");
  const { race, awaited } = match.phase;
  const movers = new Set(scores.flatMap(({ runner, moved }) => (moved ? [runner] : [])));
  const counted = withMembers(match, (one) => {
    if (movers.has(one.player)) return { ...one, missed: 0 };
    return awaited.includes(one.player) ? { ...one, missed: one.missed + 1 } : one;
  });
  const played = [...match.played, { race, awaited, scores }];
  return { ...counted, phase: { name: "break", since }, played, voidsInARow: 0, kept: undefined };
}

function withMembers(match: Match, change: (member: Member) => Member): Match {
  return { ...match, members: new Map([...match.members].map(([id, one]) => [id, change(one)])) };
}

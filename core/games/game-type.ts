import type { z } from "zod";
import type { Course } from "../course/course.ts";
import type { Listing } from "../standings/listing.ts";
import type { Result } from "../standings/result.ts";
import type { Cause } from "./cause.ts";
import type { Pause } from "./clock.ts";
import type { Closed, Findings, Instant, Opening, Settled } from "./events.ts";

export type { Pause };

/** What the state of every game has. */
export interface GameState extends Opening {
  readonly type: string;
  readonly closed?: Closed;
  readonly settled?: Settled;
}

/** What any game can be told. */
export type CommonAction =
  | { readonly do: "tick" }
  /** The game's first message is up. */
  | { readonly do: "announce" }
  /** The chat refuses the bot's posts in the game's channel. */
  | { readonly do: "shut-out" }
  | { readonly do: "cancel"; readonly by: string; readonly admin: boolean }
  | { readonly do: "void"; readonly cause: Cause }
  | ({ readonly do: "settle" } & Findings);

export type Refusal =
  | "race-over"
  | "joins-closed"
  | "race-full"
  | "not-invited"
  | "not-in-race"
  | "run-over"
  | "stale-move"
  | "no-such-link"
  | "no-way-back"
  | "not-starter"
  | "already-moved"
  | "too-late"
  | "too-late-to-leave"
  | "not-finished"
  | "too-soon"
  | "not-started"
  | "knows-answer"
  | "night-over"
  | "lobby-open"
  | "stale-vote"
  | "crowd-decides"
  | "match-over"
  | "match-full"
  | "not-host"
  | "not-in-match"
  | "host-alone"
  | "entries-closed"
  | "no-players"
  | "too-few-players"
  | "match-begun"
  | "round-begun";

/** The events that an action adds to the log, perhaps none, or why it may not. */
export type Decision<Event> = readonly Event[] | Refusal;

/** One short job that a game calls for. Equal work has equal fields, which make the job's id. */
export type Work = { readonly game: string } & (
  | { readonly do: "race"; readonly runner: string; readonly hop: number }
  | { readonly do: "land"; readonly runner: string; readonly pick: number }
  | { readonly do: "hunt" | "open-round"; readonly after: number }
  | { readonly do: "settle" }
);

/** What an open game keeps from other games in its space. */
export interface Holds {
  readonly channel?: boolean;
  /** The space's daily, or that of one channel. */
  readonly daily?: { readonly channel?: string | undefined } | undefined;
  readonly course?: {
    readonly ends: Pick<Course, "start" | "target" | "lang">;
    /** Whether another race on this course, or to this target, would spoil it. */
    readonly held: boolean;
    readonly targetHeld: boolean;
    /** Whether it may open only on a course that the space has not seen. */
    readonly mustBeFresh: boolean;
    /** Who knows the course by now, so that it no longer counts for them. */
    readonly knownTo: "all" | readonly string[];
  };
}

/** The rules of one type of game: all that the referee, the store and the workers know of it. */
export interface GameType<Game extends GameState, Event extends { type: string }, Action> {
  readonly events: z.ZodType<Event>;
  /** The `type` of a log's first event. */
  readonly opensWith: Event["type"];
  open(first: Event): Game;
  /** The game after more events, which the rules have already allowed. */
  apply(game: Game, events: readonly Event[]): Game;
  decide(game: Game, action: Action, now: Instant, outages: readonly Pause[]): Decision<Event>;
  /** Whether deadlines bear on an action, so that `decide` must be told when the bot was away. */
  runsOnTheClock(action: Action): boolean;
  /** What is to be done while it is open. This follows from the log, so no crash can lose it. */
  work(game: Game): Work[];
  /** How long until time alone changes it, while it is open. */
  nextDeadlineMs(game: Game, now: Instant): number;
  holds(game: Game): Holds;
  /** The players whose names its messages show. */
  people(game: Game): string[];
  /** Those who are playing in it. */
  players?(game: Game): readonly string[];
  /** Those whom its messages notify. */
  mentions?(game: Game): readonly string[];
  /** The id of the game that opened it, such as a round's match. */
  partOf?(game: Game): string | undefined;
  /** The ids of other games whose messages change when this one does. */
  shownIn?(game: Game): readonly string[];
  /** Whether it only stands for a game that is to come, and so is not what a channel is playing. */
  readonly isSchedule?: boolean;
  /** Whether it waits to be told that its first message is up. */
  awaitsAnnouncement?(game: Game): boolean;
  /** What it adds to the standings, once it has closed. */
  result?(game: Game): Result | undefined;
  /** The players whose runs are over, and will count when it closes. */
  awaitedResults?(game: Game): readonly string[];
  /** How it appears in a history. The log of a past game that does is kept. */
  listing?(game: Game): Listing | undefined;
  /** Events that change no message. */
  readonly unseen: readonly Event["type"][];
  /** How much of a space's spending cap games of this type may use, where that is not all. */
  readonly budgetShare?: number;
  /** What logs and metrics call it. */
  label(game: Game): string;
}

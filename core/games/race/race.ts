import { runnerOf } from "../../racers/choice.ts";
import { type Hop, trail } from "../../racers/hop.ts";
import type { Service } from "../../service-error.ts";
import type { Cause } from "../cause.ts";
import type { Closed, Instant, Settled } from "../events.ts";
import type { Pause } from "../game-type.ts";
import type { Bounce, Opened, Practice, Stop } from "./events.ts";

export interface Run {
  /** A racer's id, or a player's. */
  readonly runner: string;
  /** A racer's real name. A player has none in the log. */
  readonly racer: string | undefined;
  readonly status: "running" | "arrived" | Stop;
  readonly failure: Cause | undefined;
  readonly hops: readonly Hop[];
  readonly oneAway: boolean;
  readonly costUsd: number;
  readonly practice: Practice | undefined;
  readonly thinkingMs: number;
  /** When the current page was shown or, until then, when it was ready. */
  readonly pageAt: Instant;
  readonly shown: boolean;
  readonly touchedAt: Instant;
  /** Its panel opened by itself, and nobody has used it yet. */
  readonly unattended: boolean;
  /** How many picks a player has made, hops or not. */
  readonly picks: number;
  /** The pick whose page is loading. */
  readonly picked: { readonly link: string | undefined; readonly at: Instant } | undefined;
  /** The last pick, if it was no hop. */
  readonly bounced: { readonly link: string | undefined; readonly why: Bounce } | undefined;
}

export interface Wait {
  readonly service: Service;
  readonly since: Instant;
  /** A latecomer's does not, since they hold up nothing. */
  readonly stopsClocks: boolean;
}

export interface Race extends Omit<Opened, "type"> {
  readonly type: "race";
  readonly runs: ReadonlyMap<string, Run>;
  /** Whether the time to join is still running. Nothing is revealed until it is over. */
  readonly joinable: boolean;
  /** The players who walked away before moving. */
  readonly leavers: readonly string[];
  readonly declined?: boolean;
  readonly invited?: boolean;
  readonly timeCalledAt?: Instant;
  readonly announcedAt?: Instant;
  /** The runners for whom a service is being retried. */
  readonly waits: ReadonlyMap<string, Wait>;
  /** The waits and outages that are over, in order. */
  readonly pauses: readonly Pause[];
  /** The end of the last outage that the log knows of. */
  readonly pausedUntil: Instant;
  readonly closed?: Closed;
  readonly settled?: Settled;
}

export function playersOf(race: Race): Run[] {
  return [...race.runs.values()].filter((run) => run.racer === undefined);
}

export function racersOf({ racers, runs }: Race): Run[] {
  return racers.flatMap((racer) => runs.get(runnerOf(racer)) ?? []);
}

export function isRunning(run: { readonly status: string }): boolean {
  return run.status === "running";
}

/** Whether a player has done anything that a result could rest on. Giving up is such a move. */
export function hasMoved(run: Run): boolean {
  return run.hops.length > 0 || run.picked !== undefined || !isRunning(run);
}

export function someoneMoved(race: Race): boolean {
  return contendersOf(race).some(hasMoved);
}

/** Whether a run entered after a reveal. It holds up nothing, and changes nobody's points. */
export function isLate(run: Pick<Run, "practice">): boolean {
  return run.practice === "late";
}

/** The players who entered in time. */
export function contendersOf(race: Race): Run[] {
  return playersOf(race).filter((run) => !isLate(run));
}

/** The title of the page that a runner stands on. */
export function standsOn(race: Race, run: Run): string {
  return run.hops.at(-1)?.to ?? race.course.start;
}

/** Where Back leads. Undefined at the start. */
export function cameFrom(start: string, hops: readonly Hop[]): string | undefined {
  return trail(start, hops).at(-2);
}

/** A result moves ratings only on a course that the bot drew, against a racer, with no guests. */
export function isRated({
  drawn,
  racers,
  invited,
}: Pick<Race, "drawn" | "racers" | "invited">): boolean {
  return drawn && racers.length > 0 && !invited;
}

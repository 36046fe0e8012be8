import { runnerOf } from "../../racers/choice.ts";
import { type Hop, trail } from "../../racers/hop.ts";
import type { Service } from "../../service-error.ts";
import type { CourseOpening } from "../../standings/result.ts";
import type { Cause } from "../cause.ts";
import type { Clock } from "../clock.ts";
import type { Closed, Instant, Settled } from "../events.ts";
import type { Bounce, Exclusion, ForFun, Opened, Stop } from "./events.ts";
import type { Poll } from "./modes/together/poll.ts";

export interface Run {
  /** A racer's id, or a player's. */
  readonly runner: string;
  /** A racer's real name. A player has none in the log. */
  readonly racer: string | undefined;
  /** Whether all the players steer it together. Their mode has a `Chooser`. */
  readonly isShared: boolean;
  readonly status: "running" | "arrived" | Stop;
  readonly failure: Cause | undefined;
  readonly hops: readonly Hop[];
  readonly oneAway: boolean;
  readonly costUsd: number;
  readonly exclusion: Exclusion | undefined;
  readonly thinkingMs: number;
  readonly opening: CourseOpening | undefined;
  /** When the current page was ready. */
  readonly pageAt: Instant;
  /** When the run ended. A player arrives when they pick the link, however long it takes to load. */
  readonly endedAt: Instant | undefined;
  readonly touchedAt: Instant;
  /** When a racer that keeps a pace was let take the hop that it is making. */
  readonly pacedAt: Instant | undefined;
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

export interface Race extends Omit<Opened, "type" | "practice">, Clock {
  readonly type: "race";
  /** Set when the course itself keeps every run on it from counting. */
  readonly exclusion?: Exclusion | undefined;
  readonly runs: ReadonlyMap<string, Run>;
  /** Whether the time to join is still running. Nothing is revealed until it is over. */
  readonly joinable: boolean;
  readonly joinsClosedAt?: Instant;
  /** The players who are expected no more. */
  readonly leavers: readonly string[];
  /** The latecomers who took the course in a race of their own. */
  readonly practising: readonly string[];
  /** When a player first made a hop. */
  readonly firstMoveAt?: Instant;
  readonly declined?: boolean;
  readonly invited?: boolean;
  readonly timeCalledAt?: Instant;
  /** Whether a round is old enough for a last call. */
  readonly isMinuteUp?: boolean;
  readonly announcedAt?: Instant;
  /** The runners for whom a service is being retried. */
  readonly waits: ReadonlyMap<string, Wait>;
  /** Set where the players share one run, and vote on its hops. */
  readonly poll?: Poll | undefined;
  readonly closed?: Closed;
  readonly settled?: Settled;
}

export function playersOf(race: Race): Run[] {
  return [...race.runs.values()].filter((run) => run.racer === undefined);
}

/** The people who are in it, whether they run or vote. */
export function entrantsOf(race: Race): string[] {
  return race.poll ? [...race.poll.voters] : playersOf(race).map(({ runner }) => runner);
}

export function racersOf({ racers, runs }: Race): Run[] {
  return racers.flatMap((racer) => runs.get(runnerOf(racer)) ?? []);
}

export function isCountingDown({ rules, joinable }: Pick<Race, "rules" | "joinable">): boolean {
  return rules.countdown === true && joinable;
}

export function startOf(race: Pick<Race, "announcedAt" | "at">): Instant {
  return race.announcedAt ?? race.at;
}

/** The moment from which everyone's time is taken. */
export function startingGunOf(race: Race): Instant {
  return (race.rules.countdown && race.joinsClosedAt) || startOf(race);
}

export function hopLimitOf({ rules, course }: Race, run?: Run): number {
  return run?.racer === undefined ? (rules.playerHops ?? course.hopLimit) : course.hopLimit;
}

export function isRunning(run: { readonly status: string }): boolean {
  return run.status === "running";
}

/** Whether a player has done anything that a result could rest on. */
export function hasMoved(run: Run): boolean {
  return run.hops.length > 0 || run.picked !== undefined || !isRunning(run);
}

export function someoneMoved(race: Race): boolean {
  return contendersOf(race).some(hasMoved);
}

/** Whether a run began after a reveal. It holds up nothing, and changes nobody's points. */
export function isLate(run: Pick<Run, "exclusion">): boolean {
  return run.exclusion === "late";
}

/** The players who entered in time. */
export function contendersOf(race: Race): Run[] {
  return playersOf(race).filter((run) => !isLate(run));
}

/** The players whom a round is waiting for, and who have no panel yet. */
export function absentFrom({ round, runs, leavers }: Race): string[] {
  return round?.awaited.filter((player) => !runs.has(player) && !leavers.includes(player)) ?? [];
}

/** The title of the page that a runner stands on. */
export function standsOn(race: Race, run: Run): string {
  return run.hops.at(-1)?.to ?? race.course.start;
}

/** Where Back leads. Undefined at the start. */
export function cameFrom(start: string, hops: readonly Hop[]): string | undefined {
  return trail(start, hops).at(-2);
}

export function canGoBack({ course }: Pick<Race, "course">, { hops }: Run): boolean {
  return cameFrom(course.start, hops) !== undefined;
}

export type FunReason = Exclusion | ForFun | "own-course" | "no-rival";

/** A race counts only on a fresh course that the bot drew, against the space's rival, with no guests. */
export function whyForFun(
  race: Pick<Race, "exclusion" | "invited" | "drawn" | "racers" | "forFun">,
): FunReason | undefined {
  if (race.exclusion) return race.exclusion;
  if (race.invited) return "guests";
  if (!race.drawn) return "own-course";
  return race.racers.length === 0 ? "no-rival" : race.forFun;
}

/** A challenge's two sides: its host, and whom they named or the one other who took it. */
export function pairOf(race: Race): string[] | undefined {
  const { starter, opponent, rules } = race;
  if (rules.realTime || starter === undefined) return undefined;
  if (opponent !== undefined) return [starter, opponent];
  const players = race.closed ? playersOf(race).map(({ runner }) => runner) : [];
  return players.length === 2 ? players : undefined;
}

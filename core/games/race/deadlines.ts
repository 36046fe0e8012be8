import { hasChannel } from "../../place.ts";
import { elapsedMs, whenElapsed } from "../clock.ts";
import { type Instant, voided } from "../events.ts";
import type { RaceEvent, Stop } from "./events.ts";
import { ROUND_LAPSE_MS } from "./kinds.ts";
import { chooserOf } from "./modes/index.ts";
import { paceDeadlines } from "./pace.ts";
import {
  absentFrom,
  contendersOf,
  hasMoved,
  isRunning,
  playersOf,
  type Race,
  type Run,
  racersOf,
  someoneMoved,
  startOf,
} from "./race.ts";

export const LIVE_RACE_MS = 15 * 60_000;
export const CHALLENGE_MS = 24 * 3_600_000;

/** How long a race must have run before time can be called, and how long its players then have. */
export const CALL_TIME_AFTER_MS = 2 * 60_000;
export const TIME_CALLED_MS = 30_000;

/** How long a round still waits for those who have not begun, once the rest have finished. */
export const LAST_CALL_MS = 20_000;

/** Only a job that keeps failing takes this long, since waits for the wiki stop the clock. */
const LOADING_MS = 5 * 60_000;

/** Clocks stop during an outage, but a live race must not hold its channel for ever. */
const LONGEST_OUTAGE_MS = 6 * 3_600_000;

export interface Deadline {
  /** Zero or less once it has passed. */
  readonly leftMs: number;
  readonly event: RaceEvent;
}

/** The players' time is up when a clock that started at `from` reads `ms`. */
export interface TimeLimit {
  readonly why: "clock" | "time-called" | "last-call";
  readonly from: Instant;
  readonly ms: number;
}

/** What will happen next to a race and to each runner if nobody does anything, soonest first. */
export function deadlines(race: Race, now: Instant, withinMs = Infinity): Deadline[] {
  if (race.closed) return [];
  const { realTime, lapseMs } = race.rules;
  const closesInMs = playersLeftMs(race, now);
  const found: Deadline[] = [];
  const add = (leftMs: number, event: RaceEvent): number => found.push({ leftMs, event });
  if (lapseMs && !someoneMoved(race) && (race.round || race.joinable || playersOf(race).length > 0))
    add(lapseMs - raceClockMs(race, now), voided(now, { code: "nobody-played" }));
  if (race.round && !race.isMinuteUp && haveMoversFinished(race))
    add(ROUND_LAPSE_MS - raceClockMs(race, now), { type: "minute-up", at: now });
  if (realTime) add(race.at + LONGEST_OUTAGE_MS - now, voided(now, { code: "long-outage" }));
  if (race.joinable)
    add(Math.min(joinLeftMs(race, now), closesInMs), { type: "joins-closed", at: now });
  for (const runner of absentFrom(race)) add(closesInMs, { type: "left", at: now, runner });
  for (const run of racersOf(race).filter(isRunning)) found.push(racerDeadline(race, run, now));
  for (const run of race.runs.values()) {
    // In a day-long crowd, most have no deadline but the close, and every click comes through here.
    const mayBeDue = realTime || run.picked !== undefined || closesInMs <= withinMs;
    if (mayBeDue && isRunning(run) && run.racer === undefined) {
      found.push(playerDeadline(race, run, now, closesInMs));
    }
  }
  found.push(...paceDeadlines(race, now));
  found.push(...(chooserOf(race)?.deadlines(race, now) ?? []));
  return found.filter(({ leftMs }) => leftMs <= withinMs).sort((a, b) => a.leftMs - b.leftMs);
}

function joinLeftMs(race: Race, now: Instant): number {
  const { joinMs = Infinity } = race.rules;
  if (waitsForHost(race)) {
    const host = race.runs.get(race.starter ?? "");
    return host && hasMoved(host) ? 0 : Infinity;
  }
  const isUp = race.announcedAt !== undefined || !hasChannel(race);
  return isUp ? joinMs - raceClockMs(race, now) : Infinity;
}

/**
 * The page posts no board, so its host waits for friends until their own first move. One who cannot
 * move yet, and has invited guests, waits for them until pressing Go.
 */
export function waitsForHost(race: Race): boolean {
  const { realTime, countdown, hostWatches } = race.rules;
  if (hasChannel(race) || !realTime) return false;
  return countdown || hostWatches ? race.invited === true : race.runs.has(race.starter ?? "");
}

/** How long a race has run, not counting the time for which its clocks were stopped. */
function raceClockMs(race: Race, now: Instant): number {
  return elapsedMs(race, startOf(race), now);
}

/** The limit that will end a race in real time. A live race has none until its first move. */
export function timeLimitOf(race: Race): TimeLimit | undefined {
  const { round, firstMoveAt, timeCalledAt } = race;
  const limits: TimeLimit[] = [];
  if (round)
    limits.push({ why: "clock", from: startOf(race), ms: round.limitMs }, ...lastCall(race));
  else if (race.rules.realTime && firstMoveAt !== undefined && !race.rules.untimed)
    limits.push({ why: "clock", from: firstMoveAt, ms: LIVE_RACE_MS });
  if (timeCalledAt !== undefined)
    limits.push({ why: "time-called", from: timeCalledAt, ms: TIME_CALLED_MS });
  const endOf = ({ from, ms }: TimeLimit): Instant => whenElapsed(race, from, ms);
  return limits.sort((a, b) => endOf(a) - endOf(b))[0];
}

/** It begins once a round is a minute old and all who played it have finished. A first move lifts it. */
function lastCall(race: Race): TimeLimit[] {
  if (!race.isMinuteUp || !haveMoversFinished(race)) return [];
  const movers = contendersOf(race).filter(hasMoved);
  const minuteOld = whenElapsed(race, startOf(race), ROUND_LAPSE_MS);
  const from = Math.max(minuteOld, ...movers.map(({ endedAt = 0 }) => endedAt));
  return [{ why: "last-call", from, ms: LAST_CALL_MS }];
}

function haveMoversFinished(race: Race): boolean {
  const movers = contendersOf(race).filter(hasMoved);
  return movers.length > 0 && !movers.some(isRunning);
}

export function playersLeftMs(race: Race, now: Instant): number {
  const { closesAt } = race;
  if (closesAt !== undefined) {
    // The next daily is due at its hour, whatever has happened to this one.
    return race.daily ? closesAt - now : closesAt - race.at - raceClockMs(race, now);
  }
  const limit = timeLimitOf(race);
  if (!limit) return Infinity;
  return Math.max(0, limit.from - now) + limit.ms - elapsedMs(race, limit.from, now);
}

/** Nobody idles before the race's first move, so a host can wait for a friend. */
export function idleLeftMs(race: Race, { touchedAt }: Run, now: Instant): number {
  const { firstMoveAt, rules } = race;
  if (rules.idleMs === undefined || firstMoveAt === undefined) return Infinity;
  return rules.idleMs - elapsedMs(race, Math.max(touchedAt, firstMoveAt), now);
}

function racerDeadline(race: Race, { runner }: Run, now: Instant): Deadline {
  const { round, closesAt = Infinity } = race;
  // A round's clock is the same for all. Elsewhere, a racer that takes so long is broken.
  const failure = round ? undefined : ({ code: "racer-too-slow" } as const);
  const waitsMs = race.course.hopLimit * (race.rules.paceMs ?? 0);
  const leftMs = (round?.limitMs ?? LIVE_RACE_MS + waitsMs) - raceClockMs(race, now);
  return {
    leftMs: Math.min(leftMs, race.daily ? closesAt - now : Infinity),
    event: { type: "stopped", at: now, runner, why: "out-of-time", failure },
  };
}

function playerDeadline(race: Race, run: Run, now: Instant, closesInMs: number): Deadline {
  const { runner, picked } = run;
  const stop = (leftMs: number, why: Stop): Deadline => ({
    leftMs,
    // No move, no result.
    event: hasMoved(run)
      ? { type: "stopped", at: now, runner, why }
      : { type: "left", at: now, runner },
  });
  // A pick that was taken in time lands, even after the close.
  if (picked) {
    const leftMs = LOADING_MS - elapsedMs(race, picked.at, now);
    return { leftMs, event: { type: "bounced", at: now, runner, why: "unavailable" } };
  }
  const idleInMs = idleLeftMs(race, run, now);
  if (idleInMs < closesInMs) return stop(idleInMs, "idle");
  return stop(closesInMs, closedInOutage(race) ? "cut-off" : "out-of-time");
}

function closedInOutage({ daily, closesAt = 0, pauses }: Race): boolean {
  return daily !== undefined && pauses.some(({ from, to }) => from < closesAt && closesAt <= to);
}

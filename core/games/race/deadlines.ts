import { hasChannel } from "../../place.ts";
import { elapsedMs } from "../clock.ts";
import type { Instant } from "../events.ts";
import type { RaceEvent, Stop } from "./events.ts";
import { rulesOf } from "./kinds.ts";
import { isRunning, type Race, type Run, racersOf } from "./race.ts";

export const IDLE_MS = 2 * 60_000;
export const LIVE_RACE_MS = 15 * 60_000;
/** How long a race must have run before time can be called, and how long its players then have. */
export const CALL_TIME_AFTER_MS = 2 * 60_000;
export const LAST_CALL_MS = 30_000;
export const CHALLENGE_MS = 24 * 3_600_000;

/** Only a job that keeps failing takes this long, since waits for the wiki stop the clock. */
const LOADING_MS = 5 * 60_000;

/** Clocks stop during an outage, but a live race must not hold its channel for ever. */
const LONGEST_OUTAGE_MS = 6 * 3_600_000;

export interface Deadline {
  /** Zero or less once it has passed. */
  readonly leftMs: number;
  readonly event: RaceEvent;
}

/** What will happen next to a race and to each runner if nobody does anything, soonest first. */
export function deadlines(race: Race, now: Instant, withinMs = Infinity): Deadline[] {
  if (race.closed) return [];
  const { realTime } = rulesOf(race);
  const closesInMs = playersLeftMs(race, now);
  const found: Deadline[] = [];
  for (const run of racersOf(race).filter(isRunning)) found.push(racerDeadline(race, run, now));
  if (realTime) {
    found.push({
      leftMs: race.at + LONGEST_OUTAGE_MS - now,
      event: { type: "closed", at: now, outcome: "void", cause: { code: "long-outage" } },
    });
  }
  if (race.joinable) {
    found.push({
      leftMs: Math.min(joinLeftMs(race, now), closesInMs),
      event: { type: "joins-closed", at: now },
    });
  }
  for (const run of race.runs.values()) {
    // In a day-long crowd, most have no deadline but the close, and every click comes through here.
    const mayBeDue = realTime || run.picked !== undefined || closesInMs <= withinMs;
    if (mayBeDue && isRunning(run) && run.racer === undefined) {
      found.push(playerDeadline(race, run, now, closesInMs));
    }
  }
  return found.filter(({ leftMs }) => leftMs <= withinMs).sort((a, b) => a.leftMs - b.leftMs);
}

function joinLeftMs(race: Race, now: Instant): number {
  const { joinMs = Infinity } = rulesOf(race);
  if (hasChannel(race))
    return race.announcedAt === undefined ? Infinity : joinMs - raceClockMs(race, now);
  // The page posts no board. Its host may wait for friends, for as long as their own run lasts.
  const host = race.runs.get(race.starter ?? "");
  return host && isRunning(host) ? Infinity : joinMs - raceClockMs(race, now);
}

/** How long a race has run, not counting the time for which its clocks were stopped. */
export function raceClockMs(race: Race, now: Instant): number {
  return elapsedMs(race, race.announcedAt ?? race.at, now);
}

/** How long a race that everyone is at may last. */
export function timeLimitMs({ round }: Pick<Race, "round">): number {
  return round?.limitMs ?? LIVE_RACE_MS;
}

/** Calling time shortens this, and never a racer's time. */
export function playersLeftMs(race: Race, now: Instant): number {
  const { timeCalledAt } = race;
  const calledMs =
    timeCalledAt === undefined ? Infinity : LAST_CALL_MS - elapsedMs(race, timeCalledAt, now);
  return Math.min(timeLeftMs(race, now), calledMs);
}

export function idleLeftMs(race: Race, { touchedAt }: Run, now: Instant): number {
  return rulesOf(race).realTime ? IDLE_MS - elapsedMs(race, touchedAt, now) : Infinity;
}

function timeLeftMs(race: Race, now: Instant): number {
  const limitMs = race.closesAt === undefined ? timeLimitMs(race) : race.closesAt - race.at;
  // The next daily is due at its hour, whatever has happened to this one.
  return race.daily ? race.at + limitMs - now : limitMs - raceClockMs(race, now);
}

function racerDeadline(race: Race, { runner }: Run, now: Instant): Deadline {
  // A round's clock is the same for all. Elsewhere, a racer that takes so long is broken.
  const failure = race.round ? undefined : ({ code: "racer-too-slow" } as const);
  return {
    leftMs: Math.min(timeLeftMs(race, now), LIVE_RACE_MS - raceClockMs(race, now)),
    event: { type: "stopped", at: now, runner, why: "out-of-time", failure },
  };
}

function playerDeadline(race: Race, run: Run, now: Instant, closesInMs: number): Deadline {
  const { runner, picked } = run;
  const stop = (leftMs: number, why: Stop): Deadline => ({
    leftMs,
    // One who may never have seen their panel has not opened the round, and loses nothing by it.
    event: run.unattended
      ? { type: "left", at: now, runner }
      : { type: "stopped", at: now, runner, why },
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

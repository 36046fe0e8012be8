import { elapsedMs } from "../clock.ts";
import { type Instant, voided } from "../events.ts";
import type { Decision } from "../game-type.ts";
import type { Join, RaceAction } from "./actions.ts";
import { CALL_TIME_AFTER_MS } from "./deadlines.ts";
import type { RaceEvent } from "./events.ts";
import { isPlayed } from "./kinds.ts";
import {
  absentFrom,
  contendersOf,
  hasMoved,
  isRunning,
  type Race,
  someoneMoved,
  startOf,
} from "./race.ts";
import { hasRevealed } from "./sealing.ts";

// The rules for coming into a race, walking away from it, and cutting it short.

type Doing<Verb> = Extract<RaceAction, { do: Verb }>;

export function join(race: Race, action: Join, at: Instant): Decision<RaceEvent> {
  const { runner, attempted, secondDaily, opening } = action;
  if (race.runs.has(runner)) return [];
  if (race.opponent !== undefined && ![race.starter, race.opponent].includes(runner))
    return "not-invited";
  if (!takesPlayers(race)) return "joins-closed";
  if (race.rules.hostWatches && runner === race.starter) return "knows-answer";
  if (hasRevealed(race)) return "too-late";
  const seats = race.opponent ? 2 : (race.rules.maxPlayers ?? Infinity);
  const room = seats - (race.runs.size - race.racers.length);
  if (room === 0) return "race-full";

  const repeats = attempted ? "second-attempt" : secondDaily ? "second-daily" : undefined;
  const exclusion = race.exclusion ?? repeats;
  const joined: RaceEvent = { type: "joined", at, runner, practice: exclusion, opening };
  // A countdown keeps to the time that it gave.
  const isFull = room === 1 && race.joinable && !race.rules.countdown;
  return isFull ? [joined, { type: "joins-closed", at }] : [joined];
}

/** A race in real time can be joined until the channel has seen a hop, and any other while `joinable`. */
export function takesPlayers(race: Pick<Race, "rules" | "joinable">): boolean {
  return isPlayed(race) && (race.joinable || race.rules.realTime);
}

/** Notes that a latecomer is running the course alone, in a race of their own. */
export function practise(race: Race, runner: string, at: Instant): Decision<RaceEvent> {
  return race.practising.includes(runner) ? [] : [{ type: "practising", at, runner }];
}

export function go(race: Race, runner: string, at: Instant): Decision<RaceEvent> {
  if (runner !== race.starter) return "not-starter";
  return race.rules.joinMs && race.joinable ? [{ type: "joins-closed", at }] : [];
}

export function decline(race: Race, runner: string, at: Instant): Decision<RaceEvent> {
  if (runner !== race.opponent) return "not-invited";
  if (race.declined) return [];
  const run = race.runs.get(runner);
  if (run && hasMoved(run)) return "too-late-to-leave";
  return [
    ...(run ? [{ type: "left", at, runner } as const] : []),
    { type: "declined", at },
    { type: "joins-closed", at },
  ];
}

/** Walking away before a move is free. A race that lasts a day waits for nobody, so it needs no telling. */
export function leave(race: Race, runner: string, at: Instant): Decision<RaceEvent> {
  const run = race.runs.get(runner);
  if (run && hasMoved(run)) return "too-late-to-leave";
  const isExpected = run !== undefined || absentFrom(race).includes(runner);
  return isExpected && race.rules.realTime ? [{ type: "left", at, runner }] : [];
}

/** Takes out a guest or a barred player, and all that they did. */
export function remove(race: Race, runner: string, at: Instant): Decision<RaceEvent> {
  const isHere =
    race.runs.has(runner) || [...absentFrom(race), ...race.practising].includes(runner);
  return isHere ? [{ type: "left", at, runner }] : [];
}

export function cancelRace(
  race: Race,
  { by, admin }: Doing<"cancel">,
  at: Instant,
): Decision<RaceEvent> {
  if (by === race.starter && !someoneMoved(race))
    return [{ type: "closed", at, outcome: "cancelled" }];
  if (admin) return [voided(at, { code: "admin-cancelled" })];
  return by === race.starter ? "already-moved" : "not-starter";
}

export function callTime(
  race: Race,
  { by, admin }: Doing<"call-time">,
  at: Instant,
): Decision<RaceEvent> {
  const own = race.runs.get(by);
  if (!admin && (!own || isRunning(own))) return "not-finished";
  if (race.timeCalledAt !== undefined) return [];
  // The time in which a host waited for a friend does not count.
  const from = race.round ? startOf(race) : (race.firstMoveAt ?? at);
  const ripe = race.rules.realTime && elapsedMs(race, from, at) >= CALL_TIME_AFTER_MS;
  const players = contendersOf(race).map(({ status, hops }) => ({ status, moves: hops.length }));
  return ripe && isHalfDone(players) ? [{ type: "time-called", at }] : "too-soon";
}

/** Whether someone is still running, and half of those who have moved have finished. */
export function isHalfDone(players: readonly { status: string; moves: number }[]): boolean {
  const running = players.filter(isRunning);
  const finished = players.length - running.length;
  return running.length > 0 && finished >= Math.max(1, running.filter(({ moves }) => moves).length);
}

/** A guest could be the host peeking, so a race with guests is for fun. */
export function invite(race: Race, by: string, at: Instant): Decision<RaceEvent> {
  if (by !== race.starter) return "not-starter";
  if (race.invited) return [];
  return someoneMoved(race) ? "already-moved" : [{ type: "invited", at }];
}

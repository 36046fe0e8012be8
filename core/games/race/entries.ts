import { type Instant, voided } from "../events.ts";
import type { Decision } from "../game-type.ts";
import type { RaceAction } from "./actions.ts";
import { CALL_TIME_AFTER_MS, raceClockMs } from "./deadlines.ts";
import type { RaceEvent } from "./events.ts";
import { isPlayed, rulesOf } from "./kinds.ts";
import {
  contendersOf,
  hasMoved,
  isRated,
  isRunning,
  playersOf,
  type Race,
  type Run,
  someoneMoved,
} from "./race.ts";
import { hasRevealed } from "./sealing.ts";

/** The rules for coming into a race, walking away from it, and cutting it short. */

type Doing<Verb> = Extract<RaceAction, { do: Verb }>;

export function join(
  race: Race,
  { runner, attempted, unattended }: Doing<"join">,
  at: Instant,
): Decision<RaceEvent> {
  if (race.runs.has(runner)) return [];
  if (race.opponent !== undefined && ![race.starter, race.opponent].includes(runner))
    return "not-invited";
  const room =
    (race.opponent ? 2 : (rulesOf(race).maxPlayers ?? Infinity)) -
    (race.runs.size - race.racers.length);
  if (room === 0 && isPlayed(race)) return "race-full";
  if (!race.joinable && !takesLatecomers(race)) return "joins-closed";

  const again = attempted || race.leavers.includes(runner) ? "second-attempt" : undefined;
  const practice = hasRevealed(race) ? "late" : (race.practice ?? again);
  const joined: RaceEvent = {
    type: "joined",
    at,
    runner,
    practice,
    unattended: unattended || undefined,
  };
  return room === 1 && race.joinable ? [joined, { type: "joins-closed", at }] : [joined];
}

export function takesLatecomers(race: Pick<Race, "kind" | "timeCalledAt">): boolean {
  return rulesOf(race).joinMs !== undefined && race.timeCalledAt === undefined;
}

export function go(race: Race, runner: string, at: Instant): Decision<RaceEvent> {
  if (runner !== race.starter) return "not-starter";
  if (!rulesOf(race).joinMs || !race.joinable) return "joins-closed";
  return [{ type: "joins-closed", at }];
}

export function decline(race: Race, runner: string, at: Instant): Decision<RaceEvent> {
  if (runner !== race.opponent) return "not-invited";
  if (race.runs.has(runner)) return "already-joined";
  return race.joinable
    ? [
        { type: "declined", at },
        { type: "joins-closed", at },
      ]
    : [];
}

/** Whether walking away now would be a pass, of which a player has one free each day. */
export function wouldPass(race: Race, run: Run | undefined): boolean {
  const untouched = run !== undefined && run.racer === undefined && run.hops.length === 0;
  return untouched && isRated(race) && !race.daily && !run.practice;
}

/** Just watch. A pass that is not free counts as giving up. */
export function leave(race: Race, run: Run, free: boolean, at: Instant): Decision<RaceEvent> {
  const { runner } = run;
  if (!mayJustWatch(race, run)) return "too-late-to-watch";
  return [
    free || !wouldPass(race, run)
      ? { type: "left", at, runner }
      : { type: "stopped", at, runner, why: "gave-up" },
  ];
}

export function mayJustWatch(race: Pick<Race, "kind" | "round">, run: Run): boolean {
  return rulesOf(race).realTime && !race.round && !hasMoved(run);
}

export function cancelRace(
  race: Race,
  { by, admin, free = true }: Doing<"cancel">,
  at: Instant,
): Decision<RaceEvent> {
  if (by !== race.starter || someoneMoved(race)) {
    if (admin) return [voided(at, { code: "admin-cancelled" })];
    return by === race.starter ? "already-moved" : "not-starter";
  }
  if (free || !wouldPass(race, race.runs.get(by)))
    return [{ type: "closed", at, outcome: "cancelled" }];
  // The host loses to the racers. Nobody else has moved, so for them it never was.
  return [
    ...playersOf(race).map(
      ({ runner }): RaceEvent =>
        runner === by
          ? { type: "stopped", at, runner, why: "gave-up" }
          : { type: "left", at, runner },
    ),
    { type: "joins-closed", at },
    ...(takesLatecomers(race) ? [{ type: "time-called", at } as const] : []),
  ];
}

export function callTime(
  race: Race,
  { by, admin }: Doing<"call-time">,
  at: Instant,
): Decision<RaceEvent> {
  const own = race.runs.get(by);
  if (!admin && (!own || isRunning(own))) return "not-finished";
  if (race.timeCalledAt !== undefined) return [];
  const ripe = rulesOf(race).realTime && raceClockMs(race, at) >= CALL_TIME_AFTER_MS;
  return ripe && isHalfDone(contendersOf(race)) ? [{ type: "time-called", at }] : "too-soon";
}

/** Whether half of these players have finished, and some have not. */
export function isHalfDone(players: readonly { readonly status: string }[]): boolean {
  const running = players.filter(isRunning).length;
  return running > 0 && running * 2 <= players.length;
}

/** A guest could be the host peeking, so a race with guests is a friendly. */
export function invite(race: Race, by: string, at: Instant): Decision<RaceEvent> {
  if (by !== race.starter) return "not-starter";
  if (race.invited) return [];
  return someoneMoved(race) ? "already-moved" : [{ type: "invited", at }];
}

import { elapsedMs } from "../clock.ts";
import type { Instant } from "../events.ts";
import type { Deadline } from "./deadlines.ts";
import {
  absentFrom,
  contendersOf,
  isCountingDown,
  isRunning,
  type Race,
  type Run,
  racersOf,
  startingGunOf,
} from "./race.ts";

// A racer's wait before each hop is a deadline of the race, so it holds no worker and stops with the clocks.

/** Whether a racer is waiting for its next hop's time. It stops waiting once the players have finished. */
export function isHeldBack(race: Race, { pacedAt }: Run): boolean {
  if (race.rules.paceMs === undefined || pacedAt !== undefined) return false;
  return isCountingDown(race) || absentFrom(race).length > 0 || contendersOf(race).some(isRunning);
}

/** How long a run took. A racer that stopped waiting is given the time that its pace would have taken. */
export function timeTakenMs(race: Race, { racer, hops, endedAt = 0 }: Run): number {
  const pacedMs = racer === undefined ? 0 : hops.length * (race.rules.paceMs ?? 0);
  return Math.max(pacedMs, elapsedMs(race, startingGunOf(race), endedAt));
}

/** Hop k is due k paces after the start, so a slow model costs a racer nothing. */
export function paceDeadlines(race: Race, now: Instant): Deadline[] {
  const { paceMs } = race.rules;
  if (paceMs === undefined || isCountingDown(race)) return [];
  return racersOf(race)
    .filter((run) => isRunning(run) && isHeldBack(race, run))
    .map(({ runner, hops }) => ({
      leftMs: (hops.length + 1) * paceMs - elapsedMs(race, startingGunOf(race), now),
      event: { type: "paced", at: now, runner },
    }));
}

import type { Instant } from "../opening.ts";
import { elapsedMs } from "./clock.ts";
import type { RaceEvent } from "./events.ts";
import { isRunning, lastsADay, playersOf, type Race, racersOf } from "./race.ts";

export const JOIN_MS = 15_000;
export const IDLE_MS = 2 * 60_000;
export const LIVE_RACE_MS = 15 * 60_000;
export const CHALLENGE_MS = 24 * 3_600_000;

/** Clocks stop during an outage, but a live race must not hold its channel for ever. */
const LONGEST_OUTAGE_MS = 6 * 3_600_000;

export interface Deadline {
  /** Zero or less once it has passed. */
  readonly leftMs: number;
  readonly event: RaceEvent;
}

/** Everything that will happen to a race if nobody does anything, soonest first. */
export function deadlines(race: Race, now: Instant): Deadline[] {
  if (race.closed) return [];
  const left = (limitMs: number, from: Instant): number => limitMs - elapsedMs(race, from, now);
  const began = race.announcedAt ?? race.at;
  const closesInMs = race.closesAt === undefined ? left(LIVE_RACE_MS, began) : race.closesAt - now;
  const found: Deadline[] = [];
  const voidIn = (leftMs: number, why: string): void => {
    found.push({ leftMs, event: { type: "closed", at: now, outcome: "void", why } });
  };

  if (racersOf(race).some(isRunning)) {
    voidIn(Math.min(closesInMs, left(LIVE_RACE_MS, began)), "The racer could not finish in time.");
  }
  if (!lastsADay(race)) {
    voidIn(race.at + LONGEST_OUTAGE_MS - now, "The bot was away for too long.");
  }
  if (race.joinable) {
    const counting = race.kind === "live" && race.announcedAt !== undefined;
    const leftMs = counting ? left(JOIN_MS, began) : closesInMs;
    found.push({ leftMs, event: { type: "joins-closed", at: now } });
  }
  // A pick that was taken in time always lands.
  for (const run of playersOf(race).filter((player) => isRunning(player) && !player.picked)) {
    const stop = { type: "stopped", at: now, runner: run.runner } as const;
    const idlesInMs = lastsADay(race) ? Infinity : left(IDLE_MS, run.touchedAt);
    found.push(
      idlesInMs < closesInMs
        ? { leftMs: idlesInMs, event: { ...stop, why: "idle" } }
        : { leftMs: closesInMs, event: { ...stop, why: "out-of-time" } },
    );
  }
  return found.sort((a, b) => a.leftMs - b.leftMs);
}

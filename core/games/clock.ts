import { z } from "zod";
import { Instant } from "./events.ts";

/** A stretch of time that counts on nobody's clock. */
export interface Pause {
  readonly from: Instant;
  readonly to: Instant;
}

/** The bot, or every worker, was away from `from` to `to`. */
export const Paused = z.object({
  type: z.literal("paused"),
  at: Instant,
  from: Instant,
  to: Instant,
});
export type Paused = z.infer<typeof Paused>;

/** What a game keeps so that its clocks can stop. */
export interface Clock {
  /** The waits and outages that are over, in order. */
  readonly pauses: readonly Pause[];
  /** The end of the last outage that the log knows of. */
  readonly pausedUntil: Instant;
  /** The waits for a service that are still going on. */
  readonly waits?: ReadonlyMap<string, { readonly since: Instant; readonly stopsClocks: boolean }>;
}

/** The events that tell a log of the outages that it does not know yet. */
export function newPauses(
  { pausedUntil }: Clock,
  outages: readonly Pause[],
  at: Instant,
): Paused[] {
  return outages
    .filter(({ to }) => to > pausedUntil)
    .map(({ from, to }) => ({ type: "paused", at, from, to }));
}

/** The time from `from` to `now`, less every wait for a service or for a restart. */
export function elapsedMs({ pauses, waits }: Clock, from: Instant, now: Instant): number {
  // A wait that goes on stopped the clock when it began.
  let until = now;
  for (const { since, stopsClocks } of waits?.values() ?? [])
    if (stopsClocks) until = Math.min(until, since);
  return pauses.reduce(
    (elapsed, pause) =>
      elapsed - Math.max(0, Math.min(pause.to, until) - Math.max(pause.from, from)),
    Math.max(0, until - from),
  );
}

/** Adds a pause, so that the list stays in order and none overlaps another. */
export function withPause(pauses: readonly Pause[], { from, to }: Pause): readonly Pause[] {
  const met = pauses.filter((pause) => pause.from <= to && pause.to >= from);
  return [
    ...pauses.filter((pause) => pause.to < from),
    { from: Math.min(from, met[0]?.from ?? from), to: Math.max(to, met.at(-1)?.to ?? to) },
    ...pauses.filter((pause) => pause.from > to),
  ];
}

/** When a clock that started at `from` will read `ms`, if it is not stopped again. */
export function whenElapsed({ pauses }: Pick<Clock, "pauses">, from: Instant, ms: number): Instant {
  return pauses.reduce(
    (at, pause) => (pause.from < at ? at + Math.max(0, pause.to - Math.max(pause.from, from)) : at),
    from + ms,
  );
}

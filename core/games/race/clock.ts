import type { Instant } from "../events.ts";
import type { Pause } from "../game-type.ts";
import type { Race } from "./race.ts";

/** The time from `from` to `now`, less every wait for a service or for a restart. */
export function elapsedMs(
  { pauses, waits }: Pick<Race, "pauses" | "waits">,
  from: Instant,
  now: Instant,
): number {
  // A wait that goes on stopped the clock when it began.
  let until = now;
  for (const { since, stopsClocks } of waits.values())
    if (stopsClocks) until = Math.min(until, since);
  let elapsed = Math.max(0, until - from);
  for (
    let i = pauses.length - 1, pause = pauses[i];
    pause && pause.to > from;
    pause = pauses[--i]
  ) {
    elapsed -= Math.max(0, Math.min(pause.to, until) - Math.max(pause.from, from));
  }
  return elapsed;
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
export function whenElapsed({ pauses }: Pick<Race, "pauses">, from: Instant, ms: number): Instant {
  return pauses.reduce(
    (at, pause) => (pause.from < at ? at + Math.max(0, pause.to - Math.max(pause.from, from)) : at),
    from + ms,
  );
}

import { setTimeout as sleep } from "node:timers/promises";
import { nextDeadlineMs } from "../../core/games/index.ts";
import { idleLeftMs, playersLeftMs, timeLimitOf } from "../../core/games/race/deadlines.ts";
import { isRunning, type Race } from "../../core/games/race/race.ts";
import { loadRace } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";

/** How long before the idle limit a panel warns of it. */
const WARN_MS = 30_000;
const LOOK_EVERY_MS = 1000;

/** When a player will be put out for idling, if that is near enough to warn of. */
export function idleAt(race: Race, player: string, now: number): number | undefined {
  const run = race.runs.get(player);
  const leftMs = run ? idleLeftMs(race, run, now) : Infinity;
  return leftMs <= WARN_MS && leftMs < playersLeftMs(race, now) ? now + leftMs : undefined;
}

/**
 * Waits while a player leaves their panel alone, until it has something new to say: the idle limit
 * is near, their time is cut short, or their run is over. Undefined once they have a newer panel.
 */
export async function awaitWarning(
  rt: Runtime,
  shown: Race,
  player: string,
  gone?: AbortSignal,
): Promise<Race | undefined> {
  const stateOf = (race: Race): string => {
    const { why = "clock" } = timeLimitOf(race) ?? {};
    return `${idleAt(race, player, rt.now()) !== undefined} ${why}`;
  };
  const was = { run: shown.runs.get(player), state: stateOf(shown) };
  for (;;) {
    await sleep(LOOK_EVERY_MS, undefined, { ref: false });
    // This process sees every click, so Redis is asked only when a deadline is near.
    const known = rt.logs.recall(shown.id)?.game;
    if (known?.type !== "race" || gone?.aborted || rt.retry.signal?.aborted) return undefined;
    const isNear = nextDeadlineMs(known, rt.now()) <= WARN_MS;
    const race = isNear ? await loadRace(rt, shown.id) : known;
    const run = race?.runs.get(player);
    if (!race || !run) return race;
    if (
      run.picks !== was.run?.picks ||
      run.touchedAt !== was.run.touchedAt ||
      run.status === "gave-up"
    )
      return undefined;
    if (race.closed || !isRunning(run) || stateOf(race) !== was.state) return race;
  }
}

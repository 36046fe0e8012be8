import { setTimeout as sleep } from "node:timers/promises";
import { idleLeftMs, playersLeftMs } from "../../core/games/race/deadlines.ts";
import { isRunning, type Race } from "../../core/games/race/race.ts";
import { isOfType, loadRace } from "../../jobs/games/referee.ts";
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
 * is near, time is called, or their run is over. Undefined once they have a newer panel.
 */
export async function awaitWarning(
  rt: Runtime,
  shown: Race,
  player: string,
): Promise<Race | undefined> {
  // This process sees every click, so Redis is asked only when a deadline is near.
  const recall = (): Race | undefined => {
    const game = rt.logs.recall(shown.id)?.game;
    return game && isOfType("race")(game) ? game : undefined;
  };
  const stateOf = (race: Race): string =>
    `${idleAt(race, player, rt.now()) !== undefined} ${race.timeCalledAt}`;
  const was = { run: recall()?.runs.get(player), state: stateOf(shown) };
  for (;;) {
    await sleep(LOOK_EVERY_MS, undefined, { ref: false });
    const known = recall();
    if (!known || !was.run || rt.retry.signal?.aborted) return undefined;
    const nearMs = Math.min(
      idleLeftMs(known, was.run, rt.now()) - WARN_MS,
      playersLeftMs(known, rt.now()),
    );
    const race = nearMs > 0 ? known : await loadRace(rt, shown.id);
    const run = race?.runs.get(player);
    if (
      !race ||
      !run ||
      run.picks !== was.run.picks ||
      run.touchedAt !== was.run.touchedAt ||
      run.status === "gave-up"
    )
      return undefined;
    if (race.closed || !isRunning(run) || stateOf(race) !== was.state) return race;
  }
}

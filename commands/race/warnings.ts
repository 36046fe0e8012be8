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
  const isIdling = (race: Race): boolean => idleAt(race, player, rt.now()) !== undefined;
  const was = {
    run: shown.runs.get(player),
    idling: isIdling(shown),
    hurry: hurryIn(shown, rt.now()),
  };
  for (;;) {
    await sleep(LOOK_EVERY_MS, undefined, { ref: false });
    // This process sees every click, so Redis is asked only when a deadline is near.
    const known = rt.logs.recall(shown.id)?.game;
    if (known?.type !== "race" || gone?.aborted || rt.retry.signal?.aborted) return undefined;
    const isNear = nextDeadlineMs(known, rt.now()) <= WARN_MS;
    // A moment without Redis is only a longer wait.
    const race = isNear ? await loadRace(rt, shown.id).catch(() => known) : known;
    const run = race?.runs.get(player);
    if (!race || !run) return race;
    if (
      run.picks !== was.run?.picks ||
      run.touchedAt !== was.run.touchedAt ||
      run.status === "gave-up"
    )
      return undefined;
    // Each latecomer's first move lifts a last call, and a redraw for that would use up Slack's rate.
    const hurry = hurryIn(race, rt.now()) ?? was.hurry;
    const hasNews = isIdling(race) !== was.idling || hurry !== was.hurry;
    if (race.closed || !isRunning(run) || hasNews) return race;
  }
}

/** What has begun to cut the players' time short, if anything has. */
function hurryIn(race: Race, now: number): string | undefined {
  const limit = timeLimitOf(race);
  return limit && limit.why !== "clock" && limit.from <= now ? limit.why : undefined;
}

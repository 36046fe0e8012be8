import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { runOf } from "../../core/games/race/modes/index.ts";
import { entrantsOf, isRunning, type Race } from "../../core/games/race/race.ts";
import { awaitChange } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";

/** Panels follow one after another, all 500 in 3 s, so that the hop's card does not wait behind them. */
const PANEL_GAP_MS = 6;

/** The wait of each voter's newest panel. One process takes all the clicks, so it knows which that is. */
const waits = new LRUCache<string, AbortController>({
  max: 20_000,
  dispose: (wait) => wait.abort("A newer panel has taken its place."),
});

/**
 * Waits until a voter's panel has a new page to show, or a result. Undefined once they have a newer
 * panel. Other people's votes redraw nothing, since that would shut a list that is being read.
 */
export async function awaitNextPage(
  rt: Runtime,
  shown: Race,
  voter: string,
  gone?: AbortSignal,
): Promise<Race | undefined> {
  const wait = new AbortController();
  waits.set(`${shown.id} ${voter}`, wait);
  const until = gone ? AbortSignal.any([gone, wait.signal]) : wait.signal;
  const picks = runOf(shown, voter)?.picks;
  const hasMovedOn = (race: Race): boolean => {
    const run = runOf(race, voter);
    // Slack allows few redraws, so the last waits until it can say how the race ended.
    if (race.closed) return race.settled !== undefined;
    return !run || !isRunning(run) || (run.picks !== picks && !run.picked);
  };
  const race = await awaitChange(rt, shown, until, hasMovedOn);
  if (!hasMovedOn(race)) return undefined;
  await sleep(PANEL_GAP_MS * (entrantsOf(race).indexOf(voter) + 1), undefined, { ref: false });
  return until.aborted ? undefined : race;
}

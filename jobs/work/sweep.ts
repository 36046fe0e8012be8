import { setTimeout as sleep } from "node:timers/promises";
import type { SpaceSettings } from "../../core/games/space-settings.ts";
import { type Place, placeIn, spaceOf } from "../../core/place.ts";
import { english } from "../../core/words/text.ts";
import { jobsOf } from "../games/index.ts";
import { postStandings, scheduleMorning, todaysDaily } from "../games/race/daily.ts";
import { recount } from "../games/recount.ts";
import { act, dispatch, isAllQueued, loadGame } from "../games/referee.ts";
import type { Runtime } from "../runtime.ts";
import { type Agenda, RECHECK_MS } from "../store/agenda.ts";
import { clearErasures } from "./clear-erasures.ts";

const GAMES_EVERY_MS = 100;
const SPACES_EVERY_MS = 1000;

/** How long a morning post that failed waits before it is tried again. */
const SPACE_LEASE_MS = 60_000;

/** Does whatever comes due, until `signal` aborts. Every fit worker sweeps; each entry goes to one. */
export async function sweep(rt: Runtime, signal: AbortSignal, isFit: () => boolean): Promise<void> {
  async function keep(
    agenda: Agenda,
    everyMs: number,
    leaseMs: number,
    check: typeof checkGame,
  ): Promise<void> {
    while (!signal.aborted) {
      // While Redis is away nothing is due, and its return is reported elsewhere.
      const due = isFit() ? await agenda.due(rt.now(), leaseMs).catch(() => []) : [];
      await Promise.all(
        due.map((entry) =>
          check(rt, entry).catch((err) => rt.log.warn({ entry, err }, "will try again")),
        ),
      );
      await sleep(everyMs);
    }
  }
  await Promise.all([
    keep(rt.agenda, GAMES_EVERY_MS, RECHECK_MS, checkGame),
    keep(rt.mornings, SPACES_EVERY_MS, SPACE_LEASE_MS, postMorning),
    keep(rt.removals, SPACES_EVERY_MS, SPACE_LEASE_MS, purge),
    keep(rt.recounts, SPACES_EVERY_MS, SPACE_LEASE_MS, recount),
    clearErasures(rt, signal),
  ]);
}

/** Lets deadlines pass, and queues again any work that was lost. */
async function checkGame(rt: Runtime, id: string): Promise<void> {
  const game = await loadGame(rt, id);
  if (!game) return rt.agenda.set(id, Infinity);
  if (!game.closed) await jobsOf(game).mend?.(rt, game);
  const { game: ticked } = await act(rt, game, { do: "tick" });
  if (!(await isAllQueued(rt, ticked))) await dispatch(rt, ticked);
}

async function postMorning(rt: Runtime, space: string): Promise<void> {
  const settings = await rt.spaces.settings(space);
  if (settings.dailyChannel !== undefined) {
    const channels = new Set([
      settings.dailyChannel,
      ...Object.keys(settings.channelLanguages ?? {}),
    ]);
    const failures: unknown[] = [];
    // One wiki that is down must not keep the other channels from their dailies.
    for (const channel of channels) {
      await postDaily(rt, placeIn(space, channel), settings).catch((err) => failures.push(err));
    }
    if (failures.length > 0) throw failures[0];
  } else await postStandings(rt, space, settings);
  await scheduleMorning(rt, space, settings);
}

async function postDaily(rt: Runtime, place: Place, settings: SpaceSettings): Promise<void> {
  const daily = await todaysDaily(rt, { place }, settings);
  if ("broken" in daily)
    rt.log.warn({ space: spaceOf(place), why: english(daily.broken) }, "no daily today");
}

async function purge(rt: Runtime, space: string): Promise<void> {
  await rt.spaces.purge(space);
  await rt.erasures.note();
  await rt.removals.set(space, Infinity);
  rt.log.info({ space }, "erased the data of a space that removed the bot");
}

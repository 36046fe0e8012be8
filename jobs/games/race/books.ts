import { dateAt } from "../../../core/calendar.ts";
import type { Findings } from "../../../core/games/events.ts";
import { bestRoute } from "../../../core/games/race/best-route.ts";
import { wouldPass } from "../../../core/games/race/entries.ts";
import { MAX_LIVE_PLAYERS } from "../../../core/games/race/kinds.ts";
import { places } from "../../../core/games/race/places.ts";
import { playersOf, type Race } from "../../../core/games/race/race.ts";
import { resultOf } from "../../../core/games/race/result.ts";
import { seenBy } from "../../../core/games/race/sealing.ts";
import { spaceOf } from "../../../core/place.ts";
import type { Runtime } from "../../runtime.ts";
import type { FreePass } from "../../store/passes.ts";
import type { GameJobs } from "../game-jobs.ts";
import { analyse } from "./analysis.ts";
import { runHop } from "./hops.ts";

export const RACE_JOBS: GameJobs<Race> = {
  work: { lang: ({ course }) => course.lang, run: runHop },

  async findings(rt, race) {
    if (race.closed?.outcome !== "finished") return {};
    const [routes, passes] = await Promise.all([
      findRoutes(rt, race),
      spendPasses(rt, race, race.closed.at),
    ]);
    return { ...routes, ...(passes.length > 0 && { passes }) };
  },

  hasResult: (race) => resultOf(race) !== undefined,

  async count({ standings }, race) {
    const result = resultOf(race);
    if (result) await standings.count(result);
  },

  close: closeDaily,
};

export function freePassOf({ place, timeZone }: Race, player: string, at: number): FreePass {
  return { space: spaceOf(place), date: dateAt(at, timeZone), player };
}

/** The players who idled out without a move, and still had the day's free pass. */
async function spendPasses(rt: Runtime, race: Race, at: number): Promise<string[]> {
  const idlers = playersOf(race).filter((run) => run.status === "idle" && wouldPass(race, run));
  const free = await Promise.all(
    idlers.map(({ runner }) => rt.passes.spend(freePassOf(race, runner, at), race.id)),
  );
  return idlers.filter((_, i) => free[i]).map(({ runner }) => runner);
}

/** The log keeps the reviews that a result or a replay has room for. A panel works out its own. */
async function findRoutes(rt: Runtime, race: Race): Promise<Findings> {
  const kept = places(seenBy(race).runs).filter(
    (run, i) => run.racer !== undefined || i < MAX_LIVE_PLAYERS + race.racers.length,
  );
  const { route: exact, reviews } = (await analyse(rt, race, kept)) ?? {};
  if (exact) return { best: { route: [...exact], exact: true }, reviews };
  const route = bestRoute(race.course, await rt.pins.all(race.id));
  return { best: route && { route, exact: false } };
}

async function closeDaily(rt: Runtime, race: Race): Promise<void> {
  if (!race.daily) return;
  const space = spaceOf(race.place);
  const finished = race.closed?.outcome === "finished";
  const cutOff = playersOf(race).some(({ status }) => status === "cut-off");
  if (finished) await rt.spaces.setLastDaily(space, race.daily.day, race.id);
  if (!finished || cutOff) await rt.spaces.forgive(space, [race.daily.day]);
}

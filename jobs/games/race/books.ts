import type { Findings } from "../../../core/games/events.ts";
import { bestRoute } from "../../../core/games/race/best-route.ts";
import { MAX_LIVE_PLAYERS } from "../../../core/games/race/kinds.ts";
import { placesIn } from "../../../core/games/race/places.ts";
import { playersOf, type Race } from "../../../core/games/race/race.ts";
import { resultOf } from "../../../core/games/race/result.ts";
import { seenBy } from "../../../core/games/race/sealing.ts";
import { spaceOf } from "../../../core/place.ts";
import type { Runtime } from "../../runtime.ts";
import type { GameJobs } from "../game-jobs.ts";
import { analyse } from "./analysis.ts";
import { runHop } from "./hops.ts";

export const RACE_JOBS: GameJobs<Race> = {
  work: { lang: ({ course }) => course.lang, run: runHop },

  async findings(rt, race) {
    if (race.closed?.outcome !== "finished") return {};
    return findRoutes(rt, race);
  },

  credit: resultOf,

  without: (race, players) => ({
    ...race,
    runs: new Map([...race.runs].filter(([runner]) => !players.includes(runner))),
    leavers: [...race.leavers, ...players],
  }),

  async close(rt, race) {
    await Promise.all([
      closeDaily(rt, race),
      rt.people.dropErasedFrom(spaceOf(race.place), race.id),
    ]);
  },
};

/** The log keeps the reviews that a result or a replay has room for. A panel works out its own. */
async function findRoutes(rt: Runtime, race: Race): Promise<Findings> {
  const kept = placesIn(seenBy(race)).filter(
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
  if (finished) await rt.spaces.setLastDaily(space, race.daily.day, race.id, race.daily.channel);
  // A channel that has been deleted would otherwise excuse every day, for the whole space.
  if (race.daily.channel !== undefined && race.closed?.cause?.code === "cannot-post") return;
  if (!finished || cutOff) await rt.spaces.forgive(space, [race.daily.day]);
}

import { raceOf, shortest } from "./drawn.ts";
import type { Person, Seen } from "./platform.ts";
import { giveUp, walk } from "./table.ts";
import type { World } from "./world.ts";

/** Makes one hop, so that the run is an attempt, and gives up. */
export async function fallShort(world: World, person: Person, panel: Seen) {
  const race = await raceOf(world, panel);
  const [start, next] = shortest(world, race);
  const link = world.bot.runtime.wikis(race.course.lang).graph.linkBetween(start, next);
  return giveUp(person, await walk(person, panel, link));
}

import { workFor } from "../../core/games/index.ts";
import type { Race } from "../../core/games/race/race.ts";
import { loadRace } from "../../jobs/games/referee.ts";
import type { Person, Seen } from "./platform.ts";
import { eventually, walk } from "./table.ts";
import type { World } from "./world.ts";

/** Settings for the practice wiki, from which courses can be drawn. */
export const PRACTICE = { WIKI_URL: "", WIKI_CONTACT: "" };

export function gameOf(seen: Seen) {
  const clicks = Object.values(seen.buttons).map((click) => click.split(".")[1]);
  return clicks.find(Boolean) as string;
}

/** The log of the race that a message or a panel belongs to, once nothing in it is under way. */
export function raceOf(world: World, seen: Seen) {
  return eventually(
    async () => {
      const race = await loadRace(world.bot.runtime, gameOf(seen));
      return race && (race.closed || isQuiet(race)) ? race : undefined;
    },
    () => "The race never came to rest.",
  );
}

function isQuiet(race: Race) {
  const up = race.kind !== "live" || race.announcedAt !== undefined;
  return up && workFor(race).length === 0;
}

export function shortest(world: World, { course }: Race) {
  const wiki = world.bot.runtime.wikis(course.lang);
  return wiki.graph?.route(course.start, course.target, course.banned) as string[];
}

/** Plays a drawn course perfectly, so that no racer can do better. */
export async function ace(world: World, person: Person, panel: Seen) {
  const race = await raceOf(world, panel);
  const { graph } = world.bot.runtime.wikis(race.course.lang);
  const route = shortest(world, race);
  return walk(person, panel, ...route.slice(1).map((to, at) => graph.linkBetween(route[at], to)));
}

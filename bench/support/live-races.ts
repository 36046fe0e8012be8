import { setTimeout as sleep } from "node:timers/promises";
import { QUEUE_PREFIX } from "../../jobs/queues.ts";
import type { Space } from "../../test/support/platform.ts";
import { timed, times } from "./figures.ts";
import { pastLoading, type RigOptions, screenShowing, startRig, until } from "./rig.ts";
import { articlesOf, endsOf, routeOf } from "./routes.ts";

export const HOPS = 8;
const LINKS = 700;

const routes = times(10, (i) => routeOf(`Route ${i}`, HOPS));

export type LiveRaces = Awaited<ReturnType<typeof openLiveRaces>>;

/** Races on a rig of their own, in each of which Jev has finished and one player is yet to move. */
export async function openLiveRaces(platform: RigOptions["platform"], races: number) {
  const wiki = { articles: articlesOf(routes, LINKS) };
  const rig = await startRig({ platform, wiki, workers: 1 });
  for (const route of routes) rig.models.route(...route);
  const spaces = await rig.spaces(Math.ceil(races / routes.length));
  const players = [];
  for (const space of spaces) {
    players.push(...(await Promise.all(routes.map((route, i) => join(space, route, i)))));
  }
  // Two hundred races that began in the same second are not what is measured, so Jev finishes first.
  await until(async () => (await rig.redis.llen(`${QUEUE_PREFIX}:racers:active`)) === 0, 1000);
  return { rig, spaces, players };
}

async function join(space: Space, route: string[], i: number) {
  const person = space.person(`P${i}`);
  await person.command(space.channel(), "race", endsOf(route));
  let panel = await screenShowing(person, "· hop 1");
  const ahead = route.slice(1);
  return {
    /** Picks the route's next link, and gives the time from that click to the next panel. */
    async hop(): Promise<number> {
      const title = ahead.shift() ?? "";
      // Slack lists a select's options when it opens, which is before the click.
      const listed = await person.search(panel, "");
      await sleep(500);
      const ms = await timed(async () => {
        panel = await pastLoading(person, person.pick(listed, title));
      });
      if (!panel.text.includes(title)) throw new Error(`Not the next panel: ${panel.text}`);
      return ms;
    },
  };
}

import { expect } from "vitest";
import { loadGame, loadRace } from "../../jobs/games/referee.ts";
import { clickOf, visit } from "./client.ts";
import type { Site } from "./site.ts";

/** Someone who plays over plain HTTP, as the page's script would. */
function playing(visitor: ReturnType<typeof visit>) {
  const view = (game?: string) => visitor.json(`/api/games/${game}/view`);
  const raceIn = async (game?: string) => {
    const shown = await view(game);
    return shown.round ?? shown;
  };
  const player = {
    ...visitor,
    view,
    listed: async (game?: string) =>
      (await visitor.json("/api/home")).open.find((one) => one.game === game),
    /** Picks a link, or votes for it, in a race or in a match's round. Gives the hop's number. */
    async choose(game: string | undefined, title: string) {
      const { hop, game: race } = await raceIn(game);
      const { links } = await visitor.json(`/api/games/${race}/articles/${hop.number}`);
      await visitor.post("/api/moves", { click: hop.pick, link: links.indexOf(title) });
      return hop.number;
    },
    async hop(game: string | undefined, ...titles: string[]) {
      for (const title of titles) {
        const number = await player.choose(game, title);
        await expect.poll(async () => (await raceIn(game)).hop?.number).not.toBe(number);
      }
    },
    async enterRound(match: string | undefined) {
      const wayIn = ({ play, round }) => play ?? round?.hop?.stay;
      await expect.poll(async () => wayIn(await view(match))).toBeDefined();
      await visitor.click(wayIn(await view(match)));
    },
    /** Presses a button on a match's card, or under a race. */
    async press(game: string | undefined, label: string) {
      const { card, buttons } = await view(game);
      const blocks = card?.blocks ?? [{ type: "buttons", buttons }];
      return visitor.click(clickOf({ card: { summary: "", blocks } }, label));
    },
    async invite(game: string) {
      await visitor.request({ name: "invite", game });
      return (await view(game)).guests.link as string;
    },
    done: (game?: string) => expect.poll(async () => (await view(game)).done).toBe(true),
  };
  return player;
}

export async function namedPlayer(site: Site, name: string) {
  const visitor = visit(site.url);
  await visitor.send("/api/home");
  const shown = JSON.parse((await visitor.post("/api/name", { name })).body);
  return { ...playing(visitor), shown };
}

function partsOf(site: Site, link: string) {
  const { origin, pathname, hash } = new URL(link, site.url);
  return { visitor: visit(origin + pathname), secret: hash.slice(1), path: pathname };
}

export async function seated(site: Site, link: string) {
  const { visitor, secret, path } = partsOf(site, link);
  await visitor.post("/enter", { secret });
  return { ...playing(visitor), player: path.split("/")[3] };
}

export async function guest(site: Site, invite: string, name: string) {
  const { visitor, secret } = partsOf(site, invite);
  return seated(site, JSON.parse((await visitor.post("/join", { secret, name })).body));
}

/** The titles on a shortest route of a race, or of a match's latest round, after its start. */
export async function bestRoute({ bot: { runtime } }: Site, game = "") {
  const { races } = await loadGame(runtime, game);
  const { course } = await loadRace(runtime, races?.at(-1) ?? game);
  const { graph } = runtime.wikis(course.lang);
  const route = graph.route(course.start, course.target, course.banned);
  return route.slice(1).map((to, at) => graph.linkBetween(route[at], to)) as string[];
}

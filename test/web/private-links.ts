import { afterAll, beforeAll, expect } from "vitest";
import { PRACTICE } from "../support/drawn.ts";
import { startWorld, type World } from "../support/world.ts";
import { visit } from "./client.ts";

export const PUBLIC_URL = "https://race.example.org/play";
export const WEB_TOKEN = "only-for-the-operator";
export const MOON = { start: "Cheese", target: "Moon" };

/** For a suite: a bot whose page needs a token, and the ways to open its links, which need none. */
export function usePrivateLinks() {
  let world: World;
  beforeAll(async () => {
    world = await startWorld("discord", { env: { ...PRACTICE, PUBLIC_URL, WEB_TOKEN } });
    world.models.route("Cheese", "Bacteria", "Earth", "Moon");
  });
  afterAll(() => world.close());

  const root = () => world.bot.url.replace("localhost", "127.0.0.1");

  /** A browser at a private link, whose routes are all under that link's own path. */
  function at(link: string) {
    const [path, secret] = link.replace(PUBLIC_URL, "").split("#");
    const browser = visit(root() + path);
    const game = path.split("/")[2];
    const view = (id = game) => browser.json(`/api/games/${id}/view`);
    return {
      ...browser,
      secret,
      game,
      player: path.split("/")[3],
      view,
      async follow(title: string) {
        const shown = await view();
        const { hop, game: race } = shown.round ?? shown;
        const { links } = await browser.json(`/api/games/${race}/articles/${hop.number}`);
        const move = { click: hop.pick, link: links.indexOf(title) };
        return JSON.parse((await browser.post("/api/moves", move)).body);
      },
    };
  }

  async function sit(link: string) {
    const seat = at(link);
    const { headers } = await seat.post("/enter", { secret: seat.secret });
    // With no Path, a browser keeps it for this seat's address alone.
    expect(headers["set-cookie"]).toEqual([
      expect.stringMatching(/^wikirace-seat=[\w-]+; Max-Age=\d+; HttpOnly; SameSite=Strict$/),
    ]);
    return seat;
  }

  return { world: () => world, root, at, sit };
}

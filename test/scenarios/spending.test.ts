import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { racersOf } from "../../core/games/race/race.ts";
import { JEV_USD_PER_TOKEN } from "../../core/models/decide.ts";
import { openDaily } from "../../jobs/games/race/daily.ts";
import { believing } from "../hunt/believing.ts";
import { type Models, startModels } from "../stand-ins/models.ts";
import { COFFEE } from "../support/atlas.ts";
import { hold } from "../support/hold.ts";
import { manyLinks } from "../support/hops.ts";
import { shownIn } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const crowd = manyLinks(300);
const wiki = {
  articles: {
    ...Object.fromEntries(crowd.map((title) => [title, { links: ["Moon"] }])),
    Crowd: { links: crowd },
    Moon: { links: ["Crowd"], paragraphs: ["The Moon is 384,400 km from the Earth."] },
  },
};

onBothPlatforms(
  (world) => {
    test.each([
      ["a hop", "race", { start: "Crowd", target: "Moon", watch: true }],
      ["a hunt's page", "ask", { question: "How far is the Moon?", site: "Moon" }],
    ])("a call is booked even if %s then fails", async (_, command, options) => {
      const { ann, channel, space, shown } = await world.table();
      world.models.scorer = believing({ passages: { km: 0.97 } });
      const answered: number[] = [];
      world.models.fault = ({ tokens }) =>
        answered.length > 0 ? "no-credit" : void answered.push(tokens);
      await ann.command(channel, command, options);
      await shown(/no credit/);
      await expect.poll(() => world.booked(space)).toBeCloseTo(answered[0] * JEV_USD_PER_TOKEN, 8);
    });
  },
  { wiki },
);

describe("with a server whose list is down, and whose calls are dear", () => {
  let server: Models;
  async function env() {
    server = await startModels();
    Object.assign(server, { listed: 503, bill: () => 0.3 });
    return { ...server.routerEnv, CHAT_MODELS: "acme/races,acme/daily" };
  }

  onBothPlatforms(
    (world) => {
      afterAll(() => server.close());
      beforeEach(() => {
        server.requests.length = 0;
        // An answer that is no choice is asked for again, so each race wants two calls.
        server.say = (title) => `Not ${title}`;
      });

      const spent = async (space) => {
        await expect.poll(() => world.booked(space)).toBeCloseTo(0.9);
        expect(server.requests).toHaveLength(3);
      };

      test("races that start at once stop at the cap, and the next is told what it needs", async () => {
        const { ann, space } = await world.table();
        const { held, release } = hold();
        server.fault = () => held;
        const race = { ...COFFEE, watch: true, rival: "acme/races" };
        const channels = Array.from({ length: 4 }, () => space.channel());
        for (const channel of channels) await ann.command(channel, "race", race);
        release();
        for (const channel of channels) await shownIn(channel, /Nobody arrived/);
        await spent(space);
        expect((await ann.command(space.channel(), "race", race)).text).toMatch(
          /needs \$3\.60 .* raise DAILY_BUDGET_USD/,
        );
      });

      test("the daily opens for its players, and its model stops at the cap", async () => {
        const { ann, admin, channel, space } = await world.table();
        await admin.command(channel, "settings", { rival: "acme/daily" });
        Object.assign(world.bot.runtime.caps, { spaceUsd: 0.5 });
        expect((await ann.command(channel, "daily")).text).toContain("Hop 1");
        await expect.poll(() => world.booked(space)).toBeCloseTo(0.3);
        const [platform] = Object.keys(world.bot.runtime.chats);
        const daily = () => openDaily(world.bot.runtime, `${platform}:${space.id}`);
        await expect
          .poll(async () => racersOf(await daily())[0].failure)
          .toMatchObject({ fault: { code: "overspent" } });
        expect(server.requests).toHaveLength(1);
      });
    },
    { env },
  );
});

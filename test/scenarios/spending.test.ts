import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { racersOf } from "../../core/games/race/race.ts";
import { JEV_USD_PER_TOKEN } from "../../core/models/decide.ts";
import { openDaily } from "../../jobs/games/race/daily.ts";
import { believing } from "../hunt/believing.ts";
import { type Models, startModels } from "../stand-ins/models.ts";
import { COFFEE } from "../support/atlas.ts";
import { hold } from "../support/hold.ts";
import { manyLinks } from "../support/hops.ts";
import { openNight } from "../support/night.ts";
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

    test("a hunt stops at its half of the cap when Jev costs more than its price", async () => {
      const { ann, channel, space, shown } = await world.table();
      world.models.scorer = () => 0.3;
      world.models.bill = () => 0.2;
      await ann.command(channel, "ask", { question: "Who made the cheese?", site: "Moon" });
      await shown(/too little of the day’s model budget/);
      await expect.poll(() => world.booked(space)).toBeCloseTo(0.4);
    });
  },
  { wiki },
);

describe("with a server whose list is down, and whose calls are dear", () => {
  let server: Models;
  async function env() {
    server = await startModels();
    Object.assign(server, { listed: 503, bill: () => 0.3 });
    return { ...server.routerEnv, CHAT_MODELS: "acme/races,acme/match,acme/daily" };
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
        for (const channel of channels)
          await shownIn(channel, /failed to name a link|too little of the day/);
        await spent(space);
        expect((await ann.command(space.channel(), "race", race)).text).toMatch(
          /needs \$3\.60 .* raise DAILY_BUDGET_USD/,
        );
      });

      test("a match's round stops at the cap, and a match that no day can pay for is refused", async () => {
        const table = await world.table();
        const { ann, space, shown } = table;
        Object.assign(world.bot.runtime.caps, { spaceUsd: 0.5 });
        const night = await openNight(world, table, [ann], {
          rival: "acme/match",
          courses: "Coffee -> Napoleon",
        });
        await ann.press(night.lobby, "Start");
        await shown(/too little of the day’s model budget/);
        expect(server.requests).toHaveLength(1);
        expect((await ann.command(space.channel(), "match", { rival: "acme/match" })).text).toMatch(
          /needs \$3\.60 .* raise DAILY_BUDGET_USD/,
        );
      });

      test("the daily stays open for its players when its model stops at the cap", async () => {
        const { ann, admin, channel, space } = await world.table();
        await admin.command(channel, "settings", { rival: "acme/daily" });
        // From a page with one link, the model would not be asked.
        for (const ban of ["Atlantis", "Mercury (element)", "Mercury (planet)"])
          await admin.command(channel, "settings", { ban });
        Object.assign(world.bot.runtime.caps, { spaceUsd: 0.5 });
        expect((await ann.command(channel, "daily")).text).toMatch(/hop 1/i);
        await expect.poll(() => world.booked(space)).toBeCloseTo(0.3);
        const [platform] = Object.keys(world.bot.runtime.chats);
        await world.idle();
        const daily = await openDaily(world.bot.runtime, `${platform}:${space.id}`);
        expect(daily?.closed).toBeUndefined();
        expect(racersOf(daily)[0].failure).toMatchObject({ fault: { code: "overspent" } });
        expect(server.requests).toHaveLength(1);
      });
    },
    { env },
  );
});

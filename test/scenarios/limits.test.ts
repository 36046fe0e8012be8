import { describe, expect, test } from "vitest";
import { COFFEE } from "../support/atlas.ts";
import { PRACTICE } from "../support/drawn.ts";
import { hold } from "../support/hold.ts";
import { shownIn } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const WATCH = { ...COFFEE, watch: true };

onBothPlatforms(
  (world) => {
    const caps = (spaceUsd: number, totalUsd = 1000) =>
      Object.assign(world.bot.runtime.caps, { spaceUsd, totalUsd });
    const raceUsd = () => 12 * (world.bot.runtime.racers.racer("jev", "full")?.reserveUsd ?? 0);

    test("a race is admitted only if it could finish within the space's cap", async () => {
      caps(raceUsd() * 1.5);
      const { ann, space } = await world.table();
      const { held, release } = hold();
      world.models.fault = () => held;
      const channels = [space.channel(), space.channel(), space.channel()];
      const replies = await Promise.all(
        channels.map((channel, i) => space.person(`P${i}`).command(channel, "race", WATCH)),
      );
      const refused = replies.filter(({ text }) =>
        /model budget.*Try again in \d+ (h|min|s)/.test(text),
      );
      expect(refused).toHaveLength(2);

      release();
      await shownIn(channels[replies.findIndex(({ text }) => text.includes("is on"))], /arrived/);
      expect((await ann.command(space.channel(), "race", WATCH)).text).toContain("is on");
    });

    test("with the overall cap reached, Scout still runs and the daily still opens", async () => {
      caps(1, 0);
      const { ann, channel } = await world.table();
      expect((await ann.command(channel, "race", WATCH)).text).toMatch(
        /needs \$0\.0\d+ .* raise TOTAL_DAILY_BUDGET_USD/,
      );
      expect((await ann.command(channel, "race", { ...WATCH, rival: "scout" })).text).toContain(
        "is on",
      );
      expect((await ann.command(channel, "daily")).text).toMatch(/hop 1/i);
    });

    test("one person can start only so many races a minute", async () => {
      caps(1);
      const { ann, bob, channel } = await world.table();
      const scout = { rival: "scout" };
      for (let i = 0; i < 10; i++) await ann.command(channel, "challenge", scout);
      expect((await ann.command(channel, "race", WATCH)).text).toMatch(
        /a lot of races.*Try again in \d+ (s|min)/,
      );
      expect((await bob.command(channel, "race", WATCH)).text).toContain("is on");
    });

    test("refusals have a limit of their own, which is looser", async () => {
      const { ann, channel, space } = await world.table();
      const misspell = () => ann.command(channel, "race", { start: "Coffee", target: "Xyzzy" });
      for (let i = 0; i < 8; i++) await misspell();
      for (let i = 0; i < 4; i++) await ann.command(channel, "ask", { question: "?" });
      expect((await ann.command(space.channel(), "race", WATCH)).text).toContain("is on");
      for (let i = 0; i < 17; i++) expect((await misspell()).text).toContain("No article");
      expect((await misspell()).text).toMatch(/a lot of tries.*Try again in/);
    });

    test("one person can have only so many challenges open, and can still race", async () => {
      const { ann, channel } = await world.table();
      for (let i = 0; i < 20; i++) {
        expect((await ann.command(channel, "challenge", { rival: "scout" })).text).toContain(
          "· hop 1",
        );
        await world.forgetRates();
      }
      expect((await ann.command(channel, "challenge")).text).toMatch(
        /20 challenges open. Try again in 24 h/,
      );
      expect((await ann.command(channel, "race", { rival: "scout" })).text).toContain("is on");
    });

    test("a live race takes its host and 19 more", async () => {
      const { ann, channel, space, shown } = await world.table();
      await ann.command(channel, "race", COFFEE);
      const board = await shown("Press Join");
      const panels = await Promise.all(
        Array.from({ length: 21 }, (_, i) => space.person(`P${i}`).press(board, "Join")),
      );
      expect(panels.filter(({ text }) => text.includes("· hop 1"))).toHaveLength(19);
      expect(panels.filter(({ text }) => text.includes("is full"))).toHaveLength(2);
    });

    test("a pack has one language, and says so", async () => {
      const { ann, channel } = await world.table();
      expect((await ann.command(channel, "race", { lang: "de" })).text).toContain("only in “en”");
    });
  },
  { env: PRACTICE },
);

describe("with no key", () =>
  onBothPlatforms(
    (world) => {
      test("Scout is the rival under its own name, and never stands in for Jev", async () => {
        const { ann, channel, shown, transcript } = await world.table();
        expect((await ann.command(channel, "race", { ...WATCH, rival: "jev" })).text).toContain(
          "Jev needs AI_GATEWAY_API_KEY",
        );
        await ann.command(channel, "race", WATCH);
        await shown(/Scout arrived in \d hops[\s\S]*on the practice wiki/);
        expect(transcript()).not.toMatch(/Jev|%/);
      });
    },
    { env: { ...PRACTICE, AI_GATEWAY_API_KEY: "" } },
  ));

describe("with the wiki's allowance half used", () =>
  onBothPlatforms(
    (world) => {
      test("a busy space is asked to wait, and a quiet one is not", async () => {
        const [busy, quiet] = [await world.table(), await world.table()];
        for (let i = 0; i < 4; i++) await busy.ann.command(busy.space.channel(), "race", WATCH);
        const minute = { name: "wiki:minute", limit: 50, windowMs: 60_000 };
        while ((await world.bot.runtime.limiter.take([minute])) === 0);
        expect((await busy.bob.command(busy.channel, "race", WATCH)).text).toMatch(
          /no room for another race. Try again in/,
        );
        expect((await quiet.bob.command(quiet.channel, "race", WATCH)).text).toContain("is on");
      });
    },
    { env: { WIKI_REQUESTS_PER_MINUTE: "100" } },
  ));

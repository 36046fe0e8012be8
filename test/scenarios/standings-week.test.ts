import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { dateAt } from "../../core/calendar.ts";
import { ace, gameOf, PRACTICE } from "../support/drawn.ts";
import { fallShort } from "../support/fall-short.ts";
import { openNight } from "../support/night.ts";
import type { Table } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

onBothPlatforms(
  (world) => {
    const spaceOf = ({ space }: Table) => `${world.chat.name}:${space.id}`;
    const week = async ({ ann, channel }: Table) =>
      (await ann.command(channel, "leaderboard", { period: "week" })).text;
    const skipToNext = (weekday: number) => {
      const today = DateTime.fromMillis(world.now(), { zone: "UTC" });
      return world.wait(
        +today.plus({ weeks: 1 }).set({ weekday, hour: 12, minute: 0 }) - world.now(),
      );
    };

    test("all five rounds of a match reach the week, so its winner leads it", async () => {
      const table = await world.table();
      const { ann, bob } = table;
      const night = await openNight(world, table, [bob]);
      await ann.press(night.lobby, "Start");
      for (let n = 1; n <= 5; n++) {
        const round = await night.round(n);
        await round.play(ann);
        await (n <= 3
          ? round.play(bob)
          : fallShort(world, bob, await bob.press(round.board, "Play")));
        await expect.poll(async () => (await night.state()).played.length).toBe(n);
        await world.wait(21_000);
      }
      expect(await week(table)).toMatch(/1\. Ann \(you\) · 65 points[\s\S]*Bob · 39 points/);
    });

    test("a night on the host's own courses puts nobody on the leaderboard", async () => {
      const table = await world.table();
      const night = await openNight(world, table, [table.ann, table.bob], {
        courses: "Coffee -> Moon",
      });
      await table.ann.press(night.lobby, "Start");
      const round = await night.round(1);
      for (const player of [table.ann, table.bob]) await round.play(player);
      await expect.poll(async () => (await night.state()).settled).toBeDefined();
      expect(await week(table)).not.toMatch(/Ann|Bob|Jev|0 points/);
    });

    test("a finished daily is said to be waiting, and then earns its points", async () => {
      await skipToNext(2);
      const table = await world.table();
      const { ann, bob, channel, shown } = table;
      const panel = await ann.command(channel, "daily");
      expect(await week(table)).toContain("no result here yet");
      await ace(world, ann, panel);
      expect(await week(table)).toMatch(
        /Your result in Daily .* is waiting for that game to close/,
      );
      expect(await week(table)).not.toContain("no result");
      expect((await bob.command(channel, "leaderboard")).text).not.toContain("waiting");

      await world.wait(DAY);
      await shown("Ann wins");
      expect(await week(table)).toContain("1. Ann (you) · 13 points");
      expect(await week(table)).not.toContain("waiting");
      const { standings, people } = world.bot.runtime;
      const player = await people.find(spaceOf(table), ann.id);
      const today = dateAt(world.now(), "UTC");
      expect(await standings.earned(spaceOf(table), gameOf(panel), player, today)).toMatchObject({
        date: dateAt(world.now() - DAY, "UTC"),
        points: 13,
        added: 13,
        place: 1,
      });
    });

    test("looking at ten courses uses up a day, and the next day has ten more", async () => {
      await skipToNext(2);
      const table = await world.table();
      const { ann, channel } = table;
      for (let i = 0; i < 10; i++) {
        await ann.command(channel, "race");
        await ann.command(channel, "cancel");
        await world.idle();
        await world.forgetRates();
      }
      const win = async () => {
        const { board, panels } = await table.race([ann], {});
        await ace(world, ann, panels[0]);
        await expect
          .poll(() => world.bot.runtime.standings.ledger(spaceOf(table)))
          .toContain(gameOf(board));
        return week(table);
      };
      expect(await win()).toContain("Ann (you) · 0 points");
      await world.wait(DAY);
      expect(await win()).toContain("Ann (you) · 13 points");
    });

    test.each(["the clock", "a player"])(
      "Monday's posts keep their order when the first is held up, and %s opens the daily",
      async (opener) => {
        await skipToNext(7);
        const { ann, admin, channel, space, shown } = await world.table();
        await admin.command(channel, "settings", { "daily-channel": `<#${channel.id}>` });
        await ace(world, ann, await ann.command(channel, "daily"));
        await world.idle();
        const before = channel.messages().length;
        let refused = 0;
        world.chat.fault = (kind) => (kind === "post" && refused++ < 2 ? "429" : undefined);
        if (opener === "a player")
          await world.bot.runtime.mornings.set(`${world.chat.name}:${space.id}`, Infinity);
        await world.wait(22 * HOUR);
        if (opener === "a player") await ann.command(channel, "daily");

        await shown("Yesterday");
        const posts = channel
          .messages()
          .slice(before)
          // This Monday may be the 1st.
          .filter(({ inThread, text }) => !inThread && !text.includes("is the champion of"));
        expect(posts.map(({ text }) => text)).toEqual([
          expect.stringMatching(/^Daily .*\nAnn wins/),
          expect.stringMatching(/Ann won the week[\s\S]*Ann · 13 points/),
          expect.stringMatching(/^Daily [\s\S]*Yesterday/),
        ]);
        expect(refused).toBeGreaterThan(2);
        await admin.command(channel, "settings", { "daily-channel": "off" });
      },
    );

    test("Monday names no winner while a challenge of Sunday's can still change the week", async () => {
      await skipToNext(7);
      const { ann, bob, admin, channel, shown } = await world.table();
      await admin.command(channel, "settings", { "daily-channel": `<#${channel.id}>` });
      await ace(world, ann, await ann.command(channel, "daily"));
      await ace(world, bob, await bob.command(channel, "challenge"));
      await world.wait(22 * HOUR);
      await shown("Ann leads last week, with a challenge still to close.");
      await admin.command(channel, "settings", { "daily-channel": "off" });
    });
  },
  { env: PRACTICE },
);

import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { ace, gameOf, PRACTICE, raceOf } from "../support/drawn.ts";
import { fallShort } from "../support/fall-short.ts";
import { onBothPlatforms } from "../support/world.ts";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

onBothPlatforms(
  (world) => {
    const skipTo = (time: DateTime) => world.wait(time.toMillis() - world.now());
    const skipToNoon = () =>
      skipTo(DateTime.fromMillis(world.now() + DAY, { zone: "UTC" }).set({ hour: 12 }));

    test("everyone gets one course, which cannot be previewed, and a line to share", async () => {
      await skipToNoon();
      const { ann, bob, channel, space } = await world.table();
      const [anns, bobs] = await Promise.all([
        ann.command(channel, "daily"),
        bob.command(space.channel(), "daily"),
      ]);
      expect(gameOf(bobs)).toBe(gameOf(anns));
      expect(anns.text).toContain("Counts");

      const { start, target } = (await raceOf(world, anns)).course;
      for (const name of ["race", "challenge"]) {
        const options = name === "race" ? { start, target, watch: true } : { start, target };
        expect((await space.person("Sly").command(channel, name, options)).text).toContain(
          "would spoil it",
        );
      }
      const [link] = await ann.links(anns);
      const fromFurtherOn = { start: link, target, watch: true };
      expect((await ann.command(channel, "race", fromFurtherOn)).text).toContain("would spoil it");
      const line = (await ace(world, ann, anns)).text.match(/^wikirace .*$/m)?.[0];
      expect(line).toMatch(/^wikirace \d{4}-\d\d-\d\d (🟩)+🏁 · \d hops · Jev \S+ · streak 1$/u);
      expect((await ann.command(channel, "daily")).text).toContain("You arrived");
    });

    test("a streak grows, survives a broken daily, and ends with a missed one", async () => {
      await skipToNoon();
      const { ann, channel, shown } = await world.table();
      const play = async () => (await ace(world, ann, await ann.command(channel, "daily"))).text;
      expect(await play()).toContain("streak 1");
      await world.wait(DAY);
      expect(await play()).toContain("streak 2");

      await world.wait(DAY);
      world.models.fault = () => "bad-key";
      await ann.command(channel, "daily");
      await shown("It costs nobody a result or a streak.");
      world.models.fault = undefined;
      await world.wait(DAY);
      expect(await play()).toContain("streak 3");

      await world.wait(2 * DAY);
      await expect
        .poll(async () => (await ann.command(channel, "stats")).text)
        .toContain("Daily streak · 0 days, best 3");
      expect(await play()).toContain("streak 1");
    });

    test("a day when the bot was away costs no streak", async () => {
      await skipToNoon();
      const { ann, channel, space, shown } = await world.table();
      await ace(world, ann, await ann.command(channel, "daily"));
      await world.restart(() => world.outage(2 * DAY));
      await shown("Ann wins");
      const stored = await world.stored(space);
      expect((await ann.command(channel, "stats")).text).toContain("Daily streak · 1 day");
      expect(await world.stored(space)).toBe(stored);
      expect((await ace(world, ann, await ann.command(channel, "daily"))).text).toContain(
        "streak 2",
      );
    });

    test("on the night the clocks change there is one daily, at the space's own hour", async () => {
      const zone = "Europe/Berlin";
      const october = DateTime.fromObject(
        { year: DateTime.fromMillis(world.now()).year + 1, month: 10, day: 31 },
        { zone },
      );
      const sunday = october.minus({ days: october.weekday % 7 });
      const { ann, admin, channel, shown } = await world.table();
      const boards = () =>
        channel.messages().filter(({ text }) => text.startsWith("Daily") && text.includes("🎯"));
      await skipTo(sunday.minus({ days: 1 }).set({ hour: 1 }));
      await admin.command(channel, "settings", {
        "daily-channel": `<#${channel.id}>`,
        "time-zone": "berlin",
        "daily-hour": "2 am",
      });
      expect(boards()).toEqual([]);

      await world.wait(HOUR);
      const saturday = await shown(`Daily ${sunday.minus({ days: 1 }).toISODate()}`);
      await ace(world, ann, await ann.press(saturday, "Join"));

      // 02:00 comes twice on this night.
      await world.wait(DAY);
      const board = await shown(`Daily ${sunday.toISODate()}`);
      expect(board.text).toMatch(/Yesterday: .* · 1 player · Ann in \d hops/);
      expect((await raceOf(world, board)).closesAt).toBe(
        sunday.plus({ days: 1 }).set({ hour: 2 }).toMillis(),
      );
      await world.wait(HOUR);
      expect(gameOf(await ann.command(channel, "daily"))).toBe(gameOf(board));
      await world.wait(23 * HOUR + 60_000);
      expect(gameOf(await ann.command(channel, "daily"))).toBe(gameOf(board));
      await world.wait(HOUR);
      await shown(`Daily ${sunday.plus({ days: 1 }).toISODate()}`);
      expect(boards()).toHaveLength(3);
      await admin.command(channel, "settings", { "daily-channel": "off" });
    });

    test("moving the hour earlier skips no morning post, and costs no streak", async () => {
      await skipToNoon();
      const { ann, admin, channel, shown } = await world.table();
      await admin.command(channel, "settings", {
        "daily-hour": "11",
        "daily-channel": `<#${channel.id}>`,
      });
      const today = DateTime.fromMillis(world.now(), { zone: "UTC" });
      await ace(world, ann, await ann.command(channel, "daily"));
      await world.wait(22 * HOUR);
      await admin.command(channel, "settings", { "daily-hour": "9" });
      await world.wait(HOUR);
      await shown(`Daily ${today.plus({ days: 1 }).toISODate()}`);
      await admin.command(channel, "settings", { "daily-channel": "off" });
      await world.wait(DAY);
      expect((await ace(world, ann, await ann.command(channel, "daily"))).text).toContain(
        "streak 2",
      );
    });

    test("Sunday's daily scores for Sunday's week, though it closes on Monday", async () => {
      await skipTo(
        DateTime.fromMillis(world.now(), { zone: "UTC" })
          .plus({ weeks: 1 })
          .set({ weekday: 7, hour: 12 }),
      );
      const { ann, channel, space, shown } = await world.table();
      await ace(world, ann, await ann.command(channel, "daily"));
      await world.wait(DAY);
      await shown("Ann wins");
      expect((await ann.command(channel, "leaderboard", { period: "week" })).text).not.toContain(
        "Ann",
      );
      const sunday = { now: world.now() - DAY, timeZone: "UTC", rival: "Jev" };
      const { standings } = world.bot.runtime;
      const week = await standings.table(
        `${world.chat.name}:${space.id}`,
        "week",
        undefined,
        sunday,
      );
      expect(week.standings[0].row.points).toBe(13);
    });

    test("an admin is asked before the daily is cancelled, and nobody else can confirm", async () => {
      await skipToNoon();
      const { ann, admin, channel, shown } = await world.table();
      await ann.command(channel, "daily");
      const question = await admin.command(channel, "cancel");
      expect(question.text).toMatch(/^Cancel Daily .*\? It ends for everyone in it/);
      expect((await ann.forge(await shown("Daily"), question.buttons["Cancel it"])).text).toContain(
        "Only the person",
      );
      await admin.press(question, "Cancel it");
      await shown("An admin cancelled it.");
    });

    test("moving the hour does not give a second daily for the same day", async () => {
      await skipToNoon();
      const { ann, admin, channel, shown } = await world.table();
      const panel = await ann.command(channel, "daily");
      await fallShort(world, ann, panel);
      await admin.command(channel, "settings", { "daily-hour": "20" });
      await world.wait(DAY);
      await shown("Ann · gave up");
      expect((await ann.command(channel, "daily")).text).toMatch(
        /Today’s daily is over. Try again in \d h/,
      );
    });
  },
  { env: PRACTICE },
);

import { writeFileSync } from "node:fs";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { dateOf } from "../../core/calendar.ts";
import { openNights } from "../../jobs/games/night/nights.ts";
import { openDailies } from "../../jobs/games/referee.ts";
import { sweep } from "../../jobs/work/sweep.ts";
import { ace, gameOf, PRACTICE } from "../support/drawn.ts";
import { openNight } from "../support/night.ts";
import type { Person } from "../support/platform.ts";
import { HOUR, moderate, monthName, settled } from "../support/season.ts";
import { createTable, eventually, onScreen } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const ZONE = "Europe/Berlin";
const DAYS = 42;

onBothPlatforms(
  (world) => {
    const waitUntil = async (at: DateTime) => {
      await world.idle();
      world.skip(+at - world.now());
    };

    /** One more worker looks at what is due, since the bot's own looks at mornings only each second. */
    function sweepOnce(): void {
      const stop = new AbortController();
      void sweep(world.bot.runtime, stop.signal, () => true);
      stop.abort();
    }

    /** The next Tuesday in March that comes 26 days before the clocks go forward. */
    function firstDay(year = new Date(world.now()).getUTCFullYear() + 1): DateTime {
      const last = DateTime.fromObject({ year, month: 3, day: 31 }, { zone: ZONE, locale: "en" });
      const first = last.minus({ days: (last.weekday % 7) + 26 });
      return first.month === 3 ? first : firstDay(year + 1);
    }

    test("a community plays for six weeks, across a clock change and a month's end", async () => {
      const first = firstDay();
      await waitUntil(first.minus({ hours: 6 }));
      const newcomer = await world.chat.newcomer();
      const table = createTable({ ...newcomer.space, channel: () => newcomer.channel });
      const { ann, bob, admin, space, channel, shown } = table;
      const spaceName = `${world.chat.name}:${space.id}`;
      const mal = space.person("Mal");
      const role = space.role("Racers");
      const posts = () => channel.messages().filter(({ inThread }) => !inThread);
      const postsWith = (words: RegExp) => posts().filter(({ text }) => words.test(text));
      const month = async (period = "month") =>
        (await bob.command(channel, "leaderboard", { period })).text;

      const welcome = await shown("Welcome to wikirace");
      await admin.command(channel, "settings", { "time-zone": ZONE, hosts: `<@${bob.id}>` });
      await admin.press(welcome, "Put hop cards in threads");
      await admin.press(welcome, "Post the daily here");
      await bob.command(channel, "match", {
        at: "Friday 20:00",
        repeat: "weekly",
        ping: role.mention,
        rounds: 1,
      });

      /** The night of this day, once it has been announced. A night looks at its match every few seconds. */
      const nightOf = (day: DateTime) =>
        eventually(
          async () => {
            await world.wait(5000);
            const nights = await openNights(world.bot.runtime, spaceName);
            const startsAt = +day.set({ hour: 20 });
            return nights.find((night) => night.announced && night.startsAt === startsAt);
          },
          () => `No night on ${day.toISODate()}:\n${table.transcript()}`,
        );

      /** Reading weeks of messages is slow, so it waits for the bot first. */
      async function dailyOf(day: DateTime) {
        sweepOnce();
        await eventually(
          async () =>
            (await openDailies(world.bot.runtime, spaceName)).find(
              ({ daily }) => dateOf(daily.day) === day.toISODate(),
            ),
          () => `No daily on ${day.toISODate()}.`,
        );
        await world.idle();
        await shown(`Daily ${day.toISODate()}`);
      }

      async function gather(day: DateTime, players: Person[]) {
        const lobbies = postsWith(/Press Join to play/).map(({ id }) => id);
        for (const one of players) await one.press(postsWith(/Game night/).at(-1), "I’m in");
        await waitUntil(day.set({ hour: 19, minute: 50 }));
        const lobby = await eventually(
          () => postsWith(/Press Join to play/).find(({ id }) => !lobbies.includes(id)),
          () => `No lobby on ${day.toISODate()}:\n${table.transcript()}`,
        );
        expect(lobby.pinged.toSorted()).toEqual([role, ...players].map(({ id }) => id).toSorted());
        for (const one of players) await one.press(lobby, "Join");
        await waitUntil(day.set({ hour: 20, minute: players.length > 0 ? 0 : 6 }));
        for (const one of players) await ace(world, one, await onScreen(one, "· hop 1"));
        await settled(world, gameOf(lobby));
      }

      async function knockout() {
        const crowd = Array.from({ length: 30 }, (_, i) => space.person(`Player ${i + 1}`));
        const night = await openNight(world, table, [bob, ...crowd], { format: "knockout" });
        await ann.press(night.lobby, "Start");
        let round = await night.round(1);
        for (const size of [32, 16, 8, 4, 2, 2]) {
          expect(round.race.round.awaited).toHaveLength(size);
          expect((await mal.press(round.board, "Play")).text).toContain("barred you");
          const [second, first, ...rest] = [ann, bob, ...crowd].slice(0, size);
          // The better half arrive first, and all at once.
          await round.play(first);
          await round.play(second);
          for (const half of [rest.slice(0, size / 2 - 2), rest.slice(size / 2 - 2)]) {
            await Promise.all(half.map((one) => round.play(one)));
          }
          if (round.race.round.number < 6) round = await night.roundAfter(round);
        }
        await shown("🏆 Bob wins the knockout");
      }

      const cheated: string[] = [];
      async function catchTheCheat() {
        expect(await month()).toContain("1. Mal");
        for (const game of cheated) await moderate(table, admin, "void", { game, user: mal });
        await moderate(table, admin, "bar", { user: mal });
        expect(await month()).not.toContain("Mal");
        expect((await mal.command(channel, "daily")).text).toContain("barred you");
      }

      const events = {
        1: async () => {
          for (let i = 0; i < 2; i++) {
            cheated.push(gameOf(await ace(world, mal, await mal.command(channel, "challenge"))));
          }
        },
        3: (day) => gather(day, [ann, bob, mal]),
        6: catchTheCheat,
        10: (day) => gather(day, []),
        17: async (day) => {
          await waitUntil(day.set({ hour: 19 }));
          await world.idle();
          await world.restart(() => world.outage(2 * HOUR));
          await shown("The bot was down");
        },
        24: (day) => gather(day, [ann, bob]),
        31: (day) => gather(day, [bob, ann]),
        38: (day) => gather(day, [ann]),
        // It comes last, since it uses up Slack's redraws for a minute of the real clock.
        39: knockout,
      };
      for (let n = 0; n < DAYS; n++) {
        const day = first.plus({ days: n });
        await waitUntil(day.set({ hour: 9 }));
        await dailyOf(day);
        // Ann plays on Tuesdays, and on every day from the clock change to the month's end.
        if (day.weekday === 2 || (n >= 25 && day.month === 3)) {
          await ace(world, ann, await ann.command(channel, "daily"));
        }
        await events[n]?.(day);
        if (day.weekday === 5) await nightOf(day.plus({ weeks: 1 }));
      }
      await world.idle();
      // TRANSCRIPT=FILE keeps the channel, to be read as a member would.
      if (process.env.TRANSCRIPT) {
        const read = posts().map(({ text, buttons }) => `${text}\n[${Object.keys(buttons)}]`);
        writeFileSync(`${process.env.TRANSCRIPT}.${world.chat.name}`, read.join("\n\n"));
      }

      const counts = [
        /^Welcome/,
        /^🏆 .* is the champion/,
        /^Last week’s standings/,
        /Game night/,
        /so it was skipped/,
        /The bot was down/,
      ].map((words) => postsWith(words).length);
      expect(counts).toEqual([1, 1, 6, 7, 1, 1]);
      const texts = posts().map(({ text }) => text);
      const crowning = texts.findIndex((text) => text.includes("is the champion of"));
      expect(texts[crowning]).toContain(`🏆 Ann is the champion of ${monthName(first)}`);
      expect(texts[crowning]).not.toContain("Mal");
      expect(texts[crowning + 1]).toContain(`Daily ${first.year}-04-01`);
      expect(await month("champions")).toContain("🏆 Ann");
      expect((await bob.command(channel, "stats")).text).toContain("Cups · 1");
      const lastDays = first.endOf("month").day - first.plus({ days: 25 }).day + 1;
      expect((await ann.command(channel, "stats")).text).toMatch(
        new RegExp(`Daily streak · .*, best ${lastDays}`),
      );
      expect(
        (await admin.command(channel, "admin log")).text.match(/Admin (voided|barred) Mal/g),
      ).toHaveLength(3);
    }, 900_000);
  },
  { env: PRACTICE },
);

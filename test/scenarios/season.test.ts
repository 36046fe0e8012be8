import { expect, test } from "vitest";
import { ace, gameOf, PRACTICE, raceOf, shortest } from "../support/drawn.ts";
import {
  counted,
  DAY,
  HOUR,
  moderate,
  monthName,
  settled,
  skipToMonthsEnd,
} from "../support/season.ts";
import { giveUp, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

onBothPlatforms(
  (world) => {
    test("the 1st brings yesterday's result, then the champion, then today's daily", async () => {
      const month = await skipToMonthsEnd(world);
      const table = await world.table();
      const { ann, bob, admin, channel, shown } = table;
      const board = async (period: string) =>
        (await bob.command(channel, "leaderboard", { period })).text;
      await admin.command(channel, "settings", { "daily-channel": `<#${channel.id}>` });
      await counted(world, table, [ann]);
      for (const one of [ann, bob]) await ace(world, one, await one.command(channel, "daily"));
      await world.idle();
      const before = channel.messages().length;

      await world.wait(14 * HOUR);
      expect(await board("champions")).toContain("Nobody has won a season yet");
      await world.wait(8 * HOUR);
      await shown("Yesterday");
      const posts = channel
        .messages()
        .slice(before)
        .filter(({ inThread, text }) => !inThread && !text.startsWith("Last week"));
      expect(posts.map(({ text }) => text)).toEqual([
        expect.stringMatching(/^Daily /),
        expect.stringContaining(
          `🏆 Ann is the champion of ${monthName(month)}\n🥇 Ann · 26 points\n🥈 Bob · 13 points`,
        ),
        expect.stringMatching(/^Daily [\s\S]*Yesterday/),
      ]);

      const whole = (await bob.press(posts[1], "Whole table")).text;
      expect(whole).toContain(`Leaderboard · ${monthName(month)}\n1. Ann · 26 points`);
      for (const typed of ["Last month", month.toFormat("MMMM"), month.toFormat("yyyy-MM")]) {
        expect(await board(typed)).toBe(whole);
      }
      expect(await board("month")).not.toContain("Ann");
      expect(await board("champions")).toContain(`🏆 Ann\n\u2003${monthName(month)} · 26 points`);
      expect(await board("2099-01")).toBe("January 2099 has not begun.");
      expect(await board("Smarch")).toContain("is not a period");

      await world.restart();
      await world.wait(DAY);
      await shown(`Daily ${month.plus({ days: 2 }).toISODate()}`);
      expect(table.transcript().match(/is the champion of/g)).toHaveLength(1);
      await admin.command(channel, "settings", { "daily-channel": "off" });
    });

    test("with no daily channel it is posted where the space last played, and says why a tie fell", async () => {
      const table = await world.table();
      const { ann, bob, admin, channel, shown } = table;
      // Where Jev makes par too, all three draw, so their ratings are parted the month before.
      const { board, panels } = await table.race([ann, bob], {});
      await ace(world, ann, panels[0]);
      const [, first] = shortest(world, await raceOf(world, board));
      await giveUp(bob, await walk(bob, panels[1], first));
      await settled(world, gameOf(board));
      const month = await skipToMonthsEnd(world);
      const game = await counted(world, table, [ann, bob]);
      await world.wait(22 * HOUR);
      const { text } = await shown(`Ann is the champion of ${monthName(month)}`);
      const [, anns, bobs] =
        /The tie on 13 points went by rating: Ann had (\d+) and Bob had (\d+)\./.exec(text) ?? [];
      expect(Number(anns)).toBeGreaterThan(Number(bobs));

      // Ratings move on, and a season that has closed does not.
      for (let i = 0; i < 2; i++) await counted(world, table, [bob, ann]);
      const champions = async () =>
        (await bob.command(channel, "leaderboard", { period: "champions" })).text;
      expect(await champions()).toContain(`🏆 Ann\n\u2003${monthName(month)}`);

      const reply = await moderate(table, admin, "void", { game, user: ann });
      expect(reply.text).toContain(`The champion of ${monthName(month)} is now Bob.`);
      expect(await champions()).toContain("🏆 Bob");
    });

    test("a challenge that is still open holds the champion back until the next morning", async () => {
      const month = await skipToMonthsEnd(world);
      const table = await world.table();
      const { ann, bob, channel, shown } = table;
      await counted(world, table, [ann]);
      for (let i = 0; i < 2; i++) await ace(world, bob, await bob.command(channel, "challenge"));
      await world.wait(22 * HOUR);
      await shown(`Ann leads ${monthName(month)}`);
      expect((await bob.command(channel, "leaderboard", { period: "champions" })).text).toContain(
        "Nobody has won",
      );
      await world.wait(4 * HOUR);
      const { standings } = world.bot.runtime;
      await expect
        .poll(() => standings.ledger(`${world.chat.name}:${table.space.id}`))
        .toHaveLength(3);
      await world.wait(20 * HOUR);
      await shown(`Bob is the champion of ${monthName(month)}`);
    });

    test("so does a challenge that was opened on the last day, and is played after the close", async () => {
      const month = await skipToMonthsEnd(world);
      const table = await world.table();
      const { ann, bob, channel, shown } = table;
      await counted(world, table, [ann, bob]);
      await bob.command(channel, "challenge");
      await world.wait(22 * HOUR);
      await shown("the champion is named tomorrow");
      const panel = await bob.press(await bob.command(channel, "history"), "My panel");
      await ace(world, bob, panel);
      await world.wait(4 * HOUR);
      await settled(world, gameOf(panel));
      await world.wait(20 * HOUR);
      await shown(`Bob is the champion of ${monthName(month)}`);
    });

    test("a season with no result that counts crowns nobody", async () => {
      const month = await skipToMonthsEnd(world);
      const { admin, channel, shown, transcript } = await world.table();
      await admin.command(channel, "settings", { "daily-channel": `<#${channel.id}>` });
      await world.wait(22 * HOUR);
      await shown(`Daily ${month.plus({ days: 1 }).toISODate()}`);
      expect(transcript()).not.toContain("🏆");
    });
  },
  { env: PRACTICE },
);

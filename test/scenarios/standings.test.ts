import { expect, test } from "vitest";
import { ace, gameOf, PRACTICE, raceOf, shortest } from "../support/drawn.ts";
import { fallShort } from "../support/fall-short.ts";
import type { Options } from "../support/platform.ts";
import { settled } from "../support/season.ts";
import type { Table } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

onBothPlatforms(
  (world) => {
    /** Ann plays perfectly, and Bob gives up. */
    async function annWins(table: Table, options: Options) {
      const { board, panels } = await table.race([table.ann, table.bob], options);
      await ace(world, table.ann, panels[0]);
      await fallShort(world, table.bob, panels[1]);
      await settled(world, gameOf(board));
      const race = await raceOf(world, board);
      return {
        race,
        result: await table.shown(/Ann wins[\s\S]*🥇/),
      };
    }

    test("a drawn course counts, and gives the season a point", async () => {
      const table = await world.table();
      const { ann, bob, cyd, channel } = table;
      const { race, result } = await annWins(table, {});
      expect(result.text).toContain(`par ${shortest(world, race).length - 1}`);
      expect(result.text).toContain("Counts · on the practice wiki");

      const month = await ann.command(channel, "leaderboard");
      expect(month.text).toMatch(/This month\n1\. Ann \(you\) · 13 points/);
      const all = await ann.press(month, "All time");
      expect(all.text).toContain("someone here beat Jev in 1 of 1 race that counts");
      expect(all.text).toMatch(/1\. Ann \(you\) · rating 1[01]\d\d\n.1 win · 1–0 v Jev/);
      expect(all.text).toMatch(/Jev 🤖 · rating \d+/);
      expect(all.text).toMatch(/Bob · rating [89]\d\d/);
      expect((await ann.press(all, "This week")).text).toMatch(/This week[\s\S]*1\. Ann/);
      expect((await cyd.command(channel, "leaderboard", { period: "month" })).text).toContain(
        "You have no result here yet",
      );
      expect((await bob.command(channel, "stats", { user: ann })).text).toMatch(
        /Ann’s record[\s\S]*Races that count · 1 win in 1 race[\s\S]*Best runs/,
      );

      const elsewhere = await world.table();
      expect((await elsewhere.ann.command(elsewhere.channel, "leaderboard")).text).toMatch(
        /^Leaderboard · [^\n]*\nYou have no result here yet/,
      );
      await world.wait(32 * 86_400_000);
      expect((await ann.command(channel, "leaderboard", { period: "week" })).text).toMatch(
        /^Leaderboard · [^\n]*\nYou have no result here yet/,
      );
      expect((await ann.command(channel, "leaderboard", { period: "all" })).text).toContain(
        "1. Ann",
      );
    });

    test.each([
      ["both ends", { start: "Coffee", target: "Napoleon" }],
      ["one end", { target: "Moon" }],
    ])("choosing %s is just for fun, and puts nobody in a table", async (_, options) => {
      const table = await world.table();
      await annWins(table, options);
      for (const period of ["week", "month", "all"]) {
        const { text } = await table.ann.command(table.channel, "leaderboard", { period });
        expect(text).not.toMatch(/Ann|Bob|Jev/);
      }
      expect((await table.ann.command(table.channel, "stats")).text).toMatch(
        /no rating yet[\s\S]*Just for fun · 1 win in 1 race/,
      );
    });

    test.each(["scout", "chat"])("a result against %s is never one against Jev", async (rival) => {
      const table = await world.table();
      await table.admin.command(table.channel, "settings", { rival });
      await annWins(table, {});
      const { text } = await table.ann.command(table.channel, "leaderboard");
      expect(text).toContain("1 win");
      expect(text).not.toContain("Jev");
    });

    test("a player can erase their data, which leaves others' results whole", async () => {
      const table = await world.table();
      const { ann, bob, channel } = table;
      await annWins(table, {});
      const before = (await bob.command(channel, "stats")).text;
      expect(
        (await ann.press(await ann.command(channel, "forget"), "Erase my data")).text,
      ).toContain("erased");

      expect((await bob.command(channel, "leaderboard")).text).toContain("1. A former player");
      expect((await bob.command(channel, "stats")).text).toBe(before);
      expect((await ann.command(channel, "stats")).text).toContain("no result");
      expect(await world.stored(table.space)).not.toMatch(new RegExp(`"Ann"|${ann.id}`));
      expect(await world.stored(table.space)).toContain(bob.id);

      await bob.command(channel, "challenge");
      await bob.press(await bob.command(channel, "forget"), "Erase my data");
      expect(await world.stored(table.space)).not.toContain(bob.id);
    });

    test("a space's data goes 30 days after the bot is removed, and no other's", async () => {
      const [leaving, staying] = await Promise.all([world.table(), world.table()]);
      const { race } = await annWins(leaving, {});
      await annWins(staying, {});
      await leaving.space.removeBot();
      const { removals, logs } = world.bot.runtime;
      const space = `${world.chat.name}:${leaving.space.id}`;
      await expect.poll(() => removals.at(space)).toBeGreaterThan(world.now() + 29 * 86_400_000);
      expect(await world.stored(leaving.space)).toContain("Ann");

      await world.wait(30 * 86_400_000);
      await expect.poll(() => world.stored(leaving.space)).toBe("[]");
      expect(await logs.load(race.id)).toBeUndefined();
      const kept = await staying.ann.command(staying.channel, "leaderboard", { period: "all" });
      expect(kept.text).toContain("1. Ann");
    });
  },
  { env: PRACTICE },
);

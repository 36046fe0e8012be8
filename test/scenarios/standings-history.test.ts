import { expect, test } from "vitest";
import { ace, PRACTICE, raceOf } from "../support/drawn.ts";
import { fallShort } from "../support/fall-short.ts";
import { openNight } from "../support/night.ts";
import type { Options } from "../support/platform.ts";
import type { Table } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

onBothPlatforms(
  (world) => {
    /** Ann plays perfectly, and Bob gives up. */
    async function annWins(table: Table, options: Options) {
      const { board, panels } = await table.race([table.ann, table.bob], options);
      await ace(world, table.ann, panels[0]);
      await fallShort(world, table.bob, panels[1]);
      await expect.poll(async () => (await raceOf(world, board)).settled).toBeDefined();
      await world.forgetRates();
      return raceOf(world, board);
    }

    test("it lists open challenges, and then races and matches with their results", async () => {
      const table = await world.table();
      const { ann, bob, cyd, admin, channel } = table;
      expect((await ann.command(channel, "history")).text).toContain("No game has been finished");
      const { course } = await annWins(table, {});
      const night = await openNight(world, table, [ann, bob], { courses: "Tea -> Moon" });
      await ann.press(night.lobby, "Start");
      const round = await night.round(1);
      await round.play(bob);
      await fallShort(world, ann, await ann.press(round.board, "Play"));
      await expect.poll(async () => (await night.state()).settled).toBeDefined();
      await ann.command(channel, "challenge", { opponent: cyd, start: "Coffee", target: "Mars" });

      const all = await bob.command(channel, "history");
      expect(all.text.split("\n").map((line) => line.trim())).toEqual([
        "Games here",
        "Challenge · Coffee → Mars",
        expect.stringMatching(/^Ann challenges Cyd · closes /),
        "Match of 1 round",
        "Bob won · You: 1st, with 13 points",
        expect.stringMatching(/2 players · Just for fun$/),
        `${course.start} → ${course.target}`,
        expect.stringMatching(/^Ann won in \d hops · You: did not arrive$/),
        expect.stringMatching(/2 players$/),
      ]);
      expect(Object.keys(all.buttons)).toEqual(["My games"]);
      expect((await bob.press(all, "My games")).text).toMatch(/^Your games\nMatch of 1 round/);
      expect((await bob.command(channel, "history", { user: ann })).text).toMatch(
        /^Ann’s games[\s\S]*Ann: 1st, in \d hops/,
      );
      expect((await bob.command(channel, "history", { user: admin })).text).toBe(
        "Admin has not played here yet.",
      );
      const panel = await cyd.press(await cyd.command(channel, "history"), "Play");
      expect(await cyd.links(panel)).not.toEqual([]);

      const elsewhere = await world.table();
      expect((await elsewhere.ann.command(elsewhere.channel, "history")).text).toContain("No game");
    });

    test("it says a race's mode", async () => {
      const { ann, channel } = await world.table();
      await ace(world, ann, await ann.command(channel, "challenge", { mode: "riddle" }));
      const history = async () => (await ann.command(channel, "history")).text;
      expect(await history()).toMatch(/Challenge · Riddle · .*\s+Ann challenges anyone/);
      await world.wait(86_400_000);
      await expect.poll(history).toMatch(/Challenge · Riddle · .*\s+Ann won/);
    });

    test("it pages through every game once, and keeps one that gave no result", async () => {
      const table = await world.table();
      const { ann, channel } = table;
      await ann.command(channel, "challenge", { start: "Tea", target: "Moon" });
      // From the second on, the course is known, and so these are in no standings.
      let last: { id: string };
      for (let i = 0; i < 8; i++)
        last = await annWins(table, { start: "Coffee", target: "Napoleon" });
      const first = await ann.command(channel, "history");
      const second = await ann.press(first, "Older");
      expect([first, second].map(({ text }) => text.match(/ → /g).length)).toEqual([8, 1]);
      expect(second.text).toContain("page 2 of 2");
      expect((await ann.press(second, "Newer")).text).toContain("page 1 of 2");

      await table.space.removeBot();
      const { removals, logs } = world.bot.runtime;
      await expect.poll(() => removals.at(`${world.chat.name}:${table.space.id}`)).toBeDefined();
      await world.wait(30 * 86_400_000);
      await expect.poll(() => logs.load(last.id)).toBeUndefined();
    });

    test("someone who erases their data has no history, and is named in nobody's", async () => {
      const table = await world.table();
      const { ann, bob, channel } = table;
      await annWins(table, {});
      await ann.press(await ann.command(channel, "forget"), "Erase my data");
      const { text } = await bob.command(channel, "history");
      expect(text).toContain("A former player won");
      expect(text).not.toContain("Ann");
      expect((await ann.command(channel, "history")).text).not.toContain("You:");
      expect((await bob.command(channel, "history", { user: ann })).text).toContain(
        "has not played",
      );
    });
  },
  { env: PRACTICE },
);

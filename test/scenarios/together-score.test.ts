import { expect, test } from "vitest";
import { PRACTICE, raceOf, shortest } from "../support/drawn.ts";
import { moderate } from "../support/season.ts";
import { onScreen } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

onBothPlatforms(
  (world) => {
    test("the result names who voted best, and the leaderboard keeps the crowd's score and no points", async () => {
      const table = await world.table();
      const { ann, bob, cyd, admin, channel, shown } = table;
      await ann.command(channel, "race", { mode: "together" });
      const board = await shown("Counts for the crowd’s score");
      const race = await raceOf(world, board);
      const route = shortest(world, race);
      const { graph } = world.bot.runtime.wikis(race.course.lang);
      for (const person of [bob, cyd]) await person.press(board, "Vote");
      for (let hop = 1; hop < route.length; hop++) {
        for (const person of hop === 1 ? [ann] : [ann, bob]) {
          const panel = await onScreen(person, `· hop ${hop}`);
          await person.pick(panel, graph.linkBetween(route[hop - 1], route[hop]));
        }
        await world.wait(30_000);
      }
      const hops = route.length - 1;
      expect((await shown("The crowd wins")).text).toContain(
        `2 people voted. Ann voted for a shortest route most often: on ${hops} of ${hops} hops.`,
      );
      await onScreen(bob, `You voted for a shortest route on ${hops - 1} of your ${hops - 1} vote`);
      expect((await onScreen(cyd, "The crowd arrived")).text).not.toContain("You voted");

      const { text } = await ann.command(channel, "leaderboard");
      expect(text).toContain("Voting together, the crowd has beaten Jev in 1 of 1 race.");
      expect(text).not.toMatch(/Ann|\d points/);
      expect((await bob.command(channel, "history")).text).toContain("The crowd won");

      // A bar has the standings counted again from the logs.
      await moderate(table, admin, "bar", { user: cyd });
      expect((await ann.command(channel, "leaderboard")).text).toContain("Jev in 1 of 1 race.");
    });

    test("someone who is barred loses their vote, and casts no other", async () => {
      const table = await world.table();
      const { ann, bob, admin, channel, shown, now } = table;
      await ann.command(channel, "race", { mode: "together" });
      const board = await shown("to choose hop 1");
      const panel = await bob.pick(await bob.press(board, "Vote"), 0);
      await shown("1 person has voted.");
      await moderate(table, admin, "bar", { user: bob });
      await onScreen(bob, "You are just watching.");
      for (const reply of [await bob.pick(panel, 0), await bob.press(now(board), "Vote")])
        expect(reply.text).toContain("barred you");
      await shown("Voting closes 30 s after the first vote.");
    });
  },
  { env: PRACTICE },
);

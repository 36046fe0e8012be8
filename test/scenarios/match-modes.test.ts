import { expect, test } from "vitest";
import { loadRace } from "../../jobs/games/referee.ts";
import { PRACTICE, shortest } from "../support/drawn.ts";
import { openNight, pointsOn } from "../support/night.ts";
import { onScreen, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

onBothPlatforms(
  (world) => {
    test("a mix plays classic, speed and riddle in turn, through a restart, and again", async () => {
      const table = await world.table();
      const { ann, bob, shown } = table;
      const night = await openNight(world, table, [bob], { mode: "Mix", rounds: 3 });
      expect(night.lobby.text).toContain("classic, speed and riddle in turn");
      await night.next(ann, night.lobby, "Start");
      const classic = await night.round(1);
      await classic.play(bob, 1);
      await classic.play(ann);
      expect((await classic.result()).text).toMatch(
        /Ann 13\s🥈 Bob[\s\S]*Speed race\. First to arrive/,
      );

      await world.wait(20_000);
      const board = await shown(/^Round 2 of 3 · Speed race[\s\S]*a hop every 25 s/);
      const race = await loadRace(world.bot.runtime, (await night.state()).races[1]);
      const route = shortest(world, race).slice(1);
      await walk(bob, await onScreen(bob, "· hop 1"), route[0], "Back", ...route);
      await world.restart();
      await walk(ann, await ann.press(board, "Play"), ...route);
      await shown(/^Round 2 of 3[\s\S]*🥇 Bob 13\s🥈 Ann 11[\s\S]*Riddle\. Nobody is told/);

      await world.wait(20_000);
      const riddle = await night.round(3);
      const { target } = riddle.race.course;
      await riddle.play(ann);
      await world.idle();
      const panel = await bob.press(riddle.board, "Play");
      for (const { text } of [table.now(riddle.board), panel]) {
        expect(text).toContain("🧩");
        expect(text).not.toMatch(new RegExp(`(→|🎯) ${target}`));
      }
      await riddle.quit(bob);
      expect((await riddle.result()).text).toContain(`→ ${target}`);
      const podium = await shown("Ann wins the match");
      expect(pointsOn(podium, "Ann")).toEqual([37]);

      await bob.press(podium, "Play again");
      await shown(/in turn[\s\S]*Bob \(host\), Ann/);
    });

    test("a riddle that nobody played keeps its answer secret for the next try", async () => {
      const table = await world.table();
      const { ann, bob, shown, transcript } = table;
      const night = await openNight(world, table, [bob], {
        mode: "riddle",
        courses: "Coffee -> Napoleon",
      });
      await ann.press(night.lobby, "Start");
      await night.round(1);
      await world.wait(60_000);
      const paused = await shown("Paused.");
      await onScreen(bob, "Paused.");
      expect(transcript() + bob.screen()?.text).not.toContain("Napoleon");
      await night.next(bob, paused);
      await (await night.round(1)).play(bob);
      await shown("Bob wins the match");
      await shown("Coffee → Napoleon");
    });

    test("a mode that a match does not have is refused with those that it has", async () => {
      const { ann, channel } = await world.table();
      const { text } = await ann.command(channel, "match", { mode: "together" });
      expect(text).toContain("Choose one of: classic, speed, riddle, mix.");
    });
  },
  { env: PRACTICE },
);

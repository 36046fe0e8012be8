import { expect, test } from "vitest";
import { loadRace } from "../../jobs/games/referee.ts";
import { ace, gameOf, PRACTICE, raceOf, shortest } from "../support/drawn.ts";
import { hold } from "../support/hold.ts";
import { onScreen } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const HOUR = 3_600_000;

onBothPlatforms(
  (world) => {
    test.each([
      [{}, "Counts"],
      [{ level: "hard" }, "Counts"],
      [{ level: "easy" }, "Just for fun: the level is easy"],
      [{ rival: "scout" }, "Just for fun: this is not the usual rival here"],
      [{ rival: "none" }, "Just for fun: there is no rival to beat"],
      [{ start: "Coffee" }, "Just for fun: the course was chosen, not drawn"],
    ])("/race %o says “%s” on the panel and the board", async (options, stake) => {
      const { ann, channel, shown } = await world.table();
      expect((await ann.command(channel, "race", options)).text).toContain(`${stake} · `);
      expect((await shown("Press Join")).text).toContain(`${stake} · `);
    });

    test("a finisher is told their place so far, and then what it earned", async () => {
      const { ann, bob, race } = await world.table();
      const { panels } = await race([ann, bob], {});
      expect((await ace(world, ann, panels[0])).text).toContain(
        "You are 1st of 3 so far, counting Jev.",
      );
      await ace(world, bob, panels[1]);
      const { text } = await onScreen(ann, "this month");
      expect(text).toMatch(
        /You came 1st of 3, counting Jev\.\n\+13 points · 1st this month · rating [\d,]+ \(/,
      );
      expect((await onScreen(bob, "this month")).text).toContain("by arriving first");
    });

    test("equal hops with the rival win the points, and are a draw for rating", async () => {
      const { ann, channel, race, shown } = await world.table();
      const { held, release } = hold();
      world.models.fault = () => held;
      const { board, panels } = await race([ann], {});
      const log = await loadRace(world.bot.runtime, gameOf(board));
      world.models.route(...shortest(world, log));
      release();
      await ace(world, ann, panels[0]);
      await shown("a tie goes to the player.");
      expect((await onScreen(ann, "this month")).text).toContain("+13 points");
      const { text } = await ann.command(channel, "leaderboard", { period: "all" });
      const ratingOf = (name: string) => text.match(new RegExp(`${name}\\D*(\\d[\\d,]{2,})`))?.[1];
      expect(ratingOf("Ann")).toBeDefined();
      expect(ratingOf("Ann")).toBe(ratingOf("Jev"));
    });

    test("walking away is free every time, shows no route, and is no attempt", async () => {
      const { ann, bob, channel, race, shown } = await world.table();
      const { board, panels } = await race([ann, bob], {});
      const { runs } = await raceOf(world, board);
      let panel = panels[1];
      for (let i = 0; i < 3; i++) {
        const away = await bob.press(panel, "Just watch");
        expect(away.text).toContain("this costs you nothing");
        expect(away.text).not.toContain(runs.get("jev")?.hops[0].to);
        panel = await bob.press(away, "Join");
        expect(panel.text).toContain("Counts");
      }
      await bob.press(panel, "Just watch");
      await ace(world, ann, panels[0]);
      expect((await shown("Ann wins")).text).not.toContain("Bob");
      expect((await bob.command(channel, "stats")).text).toContain("no result");
    });

    test("a challenge's Rematch is the same opponent on a new course, for both who press it", async () => {
      const { ann, bob, cyd, channel, shown } = await world.table();
      const first = await ann.command(channel, "challenge", { opponent: bob });
      await ace(world, ann, first);
      await ace(world, bob, await bob.press(await shown("Bob can take"), "Join"));
      const result = await shown(" tie at ");
      const bobs = await bob.press(result, "Rematch");
      expect(bobs.text).toContain("Counts");
      expect((await cyd.press(await shown("Ann can take"), "Join")).text).toContain("someone else");
      expect(gameOf(await ann.press(result, "Rematch"))).toBe(gameOf(bobs));
      expect((await raceOf(world, bobs)).course).not.toEqual((await raceOf(world, first)).course);
    });

    test("in the daily, studying the course first gains nothing, and its result has no Rematch", async () => {
      const { ann, bob, channel, shown } = await world.table();
      const panel = await ann.command(channel, "daily");
      await world.wait(60_000);
      await ace(world, ann, panel);
      await world.wait(5 * HOUR);
      await ace(world, bob, await bob.command(channel, "daily"));
      await world.wait(24 * HOUR);
      const { buttons } = await shown("Ann and Bob tie at");
      expect(Object.keys(buttons)).toEqual(["New course", "Details", "More ways to race"]);
    });
  },
  { env: PRACTICE },
);

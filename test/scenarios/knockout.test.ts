import { expect, test } from "vitest";
import { PRACTICE } from "../support/drawn.ts";
import { openNight } from "../support/night.ts";
import { onScreen } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const KNOCKOUT = { format: "knockout" };

onBothPlatforms(
  (world) => {
    test("five play down to a final and a cup, and neither the beaten nor an outsider get back in", async () => {
      const table = await world.table();
      const { ann, bob, cyd, space, channel, shown } = table;
      const [dee, eve, oz] = ["Dee", "Eve", "Oz"].map((name) => space.person(name));
      const night = await openNight(world, table, [], KNOCKOUT);
      expect(night.lobby.text).toMatch(/^Knockout · rounds of 3 min\n.*the better half go on/);
      expect((await ann.press(night.lobby, "Start")).text).toContain("at least two players");
      for (const one of [bob, cyd, dee, eve]) await one.press(night.lobby, "Join");
      await night.next(ann, night.lobby, "Start");

      const first = await night.round(1);
      expect(first.board.text).toMatch(/^Round 1 · [\s\S]*5 players are in, and the best 3/);
      for (const one of [bob, cyd, dee, ann]) await first.play(one);
      await night.lastCall();
      expect((await first.result()).text).toContain(
        "Through: Bob, Cyd and Dee\n❌ Out: Ann and Eve",
      );
      for (const one of [ann, eve]) await onScreen(one, "You went out in round 1.");
      expect(eve.screen()?.text).not.toContain("costs you nothing");

      await world.restart();
      const second = await night.roundAfter(first);
      const outsider = await oz.press(second.board, "Play");
      expect([outsider.text, outsider.buttons]).toEqual([
        expect.stringContaining("Entries closed"),
        {},
      ]);
      const beaten = await ann.press(second.board, "Play");
      expect(beaten.text).toContain("You went out in round 1.");
      expect(Object.keys(beaten.buttons)).toContain("End match");
      await second.play(cyd);
      await second.play(dee, 1);
      await second.play(bob, 2);
      expect((await second.result()).text).toContain(
        "first to 2 rounds: Cyd 0, Dee 0.\n❌ Out: Bob",
      );

      let round = second;
      for (const order of [
        [dee, cyd],
        [cyd, dee],
        [dee, cyd],
      ]) {
        round = await night.roundAfter(round);
        expect(round.board.text).toContain("The final");
        for (const one of order) await round.play(one);
      }
      const podium = await shown("🏆 Dee wins the knockout");
      expect(podium.text).toMatch(
        /🥇 Dee.*\n🥈 Cyd.*out in round 5\n🥉 Bob.*out in round 2\n4\. Ann.*out in round 1\n5\. Eve · 0 · out in round 1/,
      );
      expect(podium.text).toContain("Dee 2, Cyd 1");
      const record = (await dee.command(channel, "stats")).text;
      expect(record).toContain("Cups · 1");
      expect(record).not.toMatch(/Matches won · [1-9]/);
      expect((await dee.command(channel, "history")).text).toContain("Knockout of 5 rounds");

      expect((await bob.press(podium, "Play again")).text).toContain(
        "Knockout · rounds of 3 min is open",
      );
      await shown("5 players · Bob (host), Ann, Cyd, Dee, Eve");
    });

    test("leaving is for good, so it is asked about, and the last one in is champion", async () => {
      const table = await world.table();
      const { ann, bob, cyd, space, shown } = table;
      const dee = space.person("Dee");
      const night = await openNight(world, table, [bob, cyd, dee], { ...KNOCKOUT, rival: "none" });
      await night.next(ann, night.lobby, "Start");
      const round = await night.round(1);
      const open = await dee.press(round.board, "Play");
      const question = await dee.press(night.lobby, "Leave");
      expect((await dee.press(question, "Leave for good")).text).toContain("You have left");
      expect((await dee.press(round.board, "Play")).text).toContain("Entries closed");
      const old = await dee.press(open, "Just watch");
      expect([old.text, old.buttons]).toEqual([expect.not.stringContaining("Press Play"), {}]);
      for (const one of [ann, bob, cyd]) await round.play(one);

      const last = await ann.press(await onScreen(ann, "You are still in."), "Leave");
      await ann.press(last, "Leave and end it");
      expect((await shown("Bob wins the knockout")).text).toMatch(/Ann.*out in round 2/);
    });
  },
  { env: PRACTICE },
);

import { expect, test } from "vitest";
import { act, loadRace } from "../../jobs/games/referee.ts";
import { settle } from "../../jobs/games/settle.ts";
import { ace, PRACTICE, shortest } from "../support/drawn.ts";
import { openNight } from "../support/night.ts";
import { moderate, settled } from "../support/season.ts";
import { onScreen, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const NO_RIVAL = { rival: "none" };

onBothPlatforms(
  (world) => {
    test("the last round promises no other, to a finisher or a latecomer", async () => {
      const table = await world.table();
      const { ann, bob, cyd } = table;
      const night = await openNight(world, table, [bob], { rounds: 1, ...NO_RIVAL });
      await night.next(ann, night.lobby, "Start");
      const round = await night.round(1);
      const finish = await round.play(ann);
      expect(finish.text).toContain("This is the last round.");
      expect(finish.buttons).not.toHaveProperty("Play");

      await walk(bob, await bob.press(round.board, "Play"), shortest(world, round.race)[1]);
      const late = await cyd.press(round.board, "Play");
      expect(late.text).toContain("too late to score in it. This is the last round.");
      expect(late.buttons).not.toHaveProperty("Play");
    });

    test("Play again takes every member's panel into the new match, whoever pressed it", async () => {
      const table = await world.table();
      const { ann, bob, cyd, shown } = table;
      const night = await openNight(world, table, [bob, cyd], { rounds: 1, ...NO_RIVAL });
      await night.next(ann, night.lobby, "Start");
      const round = await night.round(1);
      for (const one of [ann, bob]) await round.play(one);
      await night.lastCall();
      for (const one of [ann, cyd]) await onScreen(one, "Ann wins the match");

      const lobby = await bob.press(await onScreen(bob, "Ann wins the match"), "Play again");
      for (const one of [ann, cyd]) await onScreen(one, "Round 1 begins when the host");
      await bob.press(lobby, "Start");
      for (const one of [cyd, bob, ann]) await ace(world, one, await onScreen(one, "· hop 1"));
      await shown("Cyd wins the match");
    });

    test("someone who is knocked out gets the podium, and is taken into the next knockout", async () => {
      const table = await world.table();
      const { ann, bob, cyd } = table;
      const night = await openNight(world, table, [bob, cyd], { format: "knockout", ...NO_RIVAL });
      await night.next(ann, night.lobby, "Start");
      let round = await night.round(1);
      for (const one of [ann, bob, cyd]) await round.play(one);
      await onScreen(cyd, "You went out in round 1.");
      for (const _ of [2, 3]) {
        round = await night.roundAfter(round);
        for (const one of [ann, bob]) await round.play(one);
      }
      await expect.poll(() => cyd.screen()?.buttons).toHaveProperty("Play again");
      expect(cyd.screen()?.text).toContain("Ann wins the knockout");

      await settled(world, (await night.state()).id);
      const lobby = await ann.press(await onScreen(ann, "Ann wins the knockout"), "Play again");
      await ann.press(lobby, "Start");
      await onScreen(cyd, "· hop 1");
    });

    test("a match that was stopped is in the history with no champion, and its rounds can be voided", async () => {
      const table = await world.table();
      const { ann, admin, channel } = table;
      const night = await openNight(world, table, [], { mode: "mix" });
      await night.next(ann, night.lobby, "Start");
      const round = await night.round(1);
      await round.play(ann);
      await round.result();
      const match = await night.state();
      await act(world.bot.runtime, match, { do: "void", cause: { code: "wiki-changed" } });
      await settled(world, match.id);
      const said = async (name: string) => (await ann.command(channel, name)).text;
      expect(await said("history")).toMatch(/Match of 1 round · Mixed modes\s+No champion/);
      expect(await said("stats")).toContain("in 1 race");

      await moderate(table, admin, "void", { game: "match" });
      expect(await said("stats")).toContain("no result");
    });

    test("a round that finishes just as an admin cancels is voided with its match", async () => {
      const table = await world.table();
      const { ann, bob, admin, channel } = table;
      const night = await openNight(world, table, [bob]);
      await night.next(ann, night.lobby, "Start");
      const first = await night.round(1);
      await first.play(ann);
      await first.quit(bob);
      const second = await night.roundAfter(first);
      await second.play(bob);
      await walk(ann, await ann.press(second.board, "Play"), shortest(world, second.race)[1]);
      await world.idle();

      // Written straight to the log, the close queues no job, so the match has not heard of it.
      const { runtime } = world.bot;
      const runner = await night.host();
      await runtime.logs.append(
        await runtime.logs.load(second.race.id),
        [
          { type: "stopped", at: world.now(), runner, why: "gave-up" },
          { type: "closed", at: world.now(), outcome: "finished" },
        ],
        world.now(),
      );
      await act(runtime, await night.state(), { do: "cancel", by: "", admin: true });
      await settle(runtime, await loadRace(runtime, second.race.id));
      await settled(world, (await night.state()).id);
      expect((await bob.command(channel, "stats")).text).toContain("in 2 races");

      await moderate(table, admin, "void", { game: "match" });
      expect((await bob.command(channel, "stats")).text).toContain("no result");
    });

    test("a click on the last round's panel, just as the next round opens, leads on to that", async () => {
      const table = await world.table();
      const { ann, bob } = table;
      const night = await openNight(world, table, [bob], NO_RIVAL);
      await night.next(ann, night.lobby, "Start");
      const round = await night.round(1);
      const old = await walk(bob, await onScreen(bob, "· hop 1"), shortest(world, round.race)[1]);
      await world.wait(3 * 60_000);
      await night.roundAfter(round);
      await onScreen(bob, "· hop 1");
      await bob.press(old, "Back");
      await onScreen(bob, "· hop 1");
    });

    test("a match that an admin cancels keeps its rounds, and is voided by its title", async () => {
      const table = await world.table();
      const { ann, admin, channel } = table;
      const night = await openNight(world, table, []);
      await night.next(ann, night.lobby, "Start");
      const round = await night.round(1);
      await round.play(ann);
      await night.roundAfter(round);
      await admin.press(await admin.command(channel, "cancel"), "Cancel it");
      await settled(world, (await night.state()).id);
      expect((await ann.command(channel, "stats")).text).toContain("in 1 race");

      await moderate(table, admin, "void", { game: "match" });
      expect((await ann.command(channel, "stats")).text).toContain("no result");
    });
  },
  { env: PRACTICE },
);

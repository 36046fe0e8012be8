import { expect, test } from "vitest";
import { PRACTICE, shortest } from "../support/drawn.ts";
import { openNight, pointsOn } from "../support/night.ts";
import { onScreen, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const NO_RIVAL = { rival: "none" };

onBothPlatforms(
  (world) => {
    test("teammates who never play cost a team nothing, and Jev is only a line to beat", async () => {
      const table = await world.table();
      const { ann, bob, cyd, space, shown } = table;
      const dee = space.person("Dee");
      world.models.route(...world.bot.runtime.wikis("en").graph.route("Coffee", "Napoleon", []));
      const night = await openNight(world, table, [], { teams: 2, courses: "Coffee -> Napoleon" });
      for (const one of [ann, cyd]) await one.press(night.lobby, "🔴 Red");
      for (const one of [bob, dee]) await one.press(night.lobby, "🔵 Blue");
      await night.next(ann, night.lobby, "Start");
      const round = await night.round(1);
      await round.play(ann);
      await round.play(bob);
      await night.lastCall();

      const podium = await shown("🔴 Red wins the match");
      expect(pointsOn(podium, "Red", "Blue")).toEqual([13, 13]);
      expect(podium.text).toContain("🤖 Jev · 10 · beaten by 🔴 Red and 🔵 Blue");

      await bob.press(podium, "Play again");
      await shown("🔴 Red · Ann, Cyd\n🔵 Blue · Bob (host), Dee");
      expect((await ann.press(podium, "Play again")).text).toContain("You are in, for 🔴 Red");
    });

    test("a player with fewer points than Jev is still the champion", async () => {
      const table = await world.table();
      const { ann, bob, channel, shown } = table;
      world.models.route(...world.bot.runtime.wikis("en").graph.route("Cheese", "Moon", []));
      const night = await openNight(world, table, [bob], { courses: "Cheese -> Moon" });
      await ann.press(night.lobby, "Start");
      await (await night.round(1)).play(bob, 1);
      expect((await shown("Bob wins the match")).text).toContain("🤖 Jev · 13 · nobody beat it");
      // It was on the host's own course.
      expect((await bob.command(channel, "leaderboard")).text).not.toMatch(/Bob|Ann|0 points/);
    });

    test("being late costs only time, and the channel sees no hop until the last has made it", async () => {
      const table = await world.table();
      const { ann, bob, channel, shown, transcript } = table;
      const night = await openNight(world, table, [bob], { rounds: 1 });
      await night.next(ann, night.lobby, "Start");
      const round = await night.round(1);
      await world.wait(22_000);
      await round.play(ann);
      await shown("Waiting for Bob to make hop 1");
      expect((await bob.press(round.board, "Play")).text).not.toContain("Last call");
      await world.idle();
      expect(transcript()).not.toContain("Last call");
      await world.wait(40_000);
      await shown("Last call for Bob");
      await onScreen(bob, "Last call");
      expect(transcript()).not.toContain("Hop 1 ·");

      const route = shortest(world, round.race).slice(1);
      const panel = await walk(bob, await bob.press(round.board, "Play"), route[0]);
      await shown("Hop 1 · Jev");
      // His move has lifted the last call.
      await world.wait(90_000);
      await walk(bob, panel, ...route.slice(1));
      expect(pointsOn(await shown("Ann wins the match"), "Ann", "Bob")).toEqual([13, 13]);
      expect((await bob.command(channel, "stats")).text).toContain("in 1 race");
    });

    test("someone who was not waited for, and comes after a hop was shown, scores from the next round", async () => {
      const table = await world.table();
      const { ann, cyd, shown } = table;
      const night = await openNight(world, table, [], { rounds: 2, ...NO_RIVAL });
      const panel = await night.next(ann, night.lobby, "Start");
      const first = await night.round(1);
      const [, hop, ...rest] = shortest(world, first.race);
      const moved = await walk(ann, panel, hop);
      expect((await cyd.press(first.board, "Play")).text).toContain("you score from the next one");
      await walk(ann, moved, ...rest);

      const second = await night.roundAfter(first);
      await walk(cyd, await onScreen(cyd, "· hop 1"), ...shortest(world, second.race).slice(1));
      await second.play(ann);
      expect(pointsOn(await shown("wins the match"), "Ann", "Cyd")).toEqual([20, 10]);
    });

    test("Join is enough: a member's panel becomes each round, and one that is left alone has no result", async () => {
      const table = await world.table();
      const { ann, bob, cyd, channel, shown } = table;
      const night = await openNight(world, table, [bob, cyd], { rounds: 2 });
      await night.next(ann, night.lobby, "Start");
      let round = await night.round(1);
      for (const n of [1, 2]) {
        if (n === 2) round = await night.roundAfter(round);
        const route = shortest(world, round.race);
        for (const one of [bob, ann])
          await walk(one, await onScreen(one, `${route[0]} · hop 1`), ...route.slice(1));
        await onScreen(cyd, `${route[0]} · hop 1`);
        await night.lastCall();
      }
      const podium = await shown("Bob wins the match");
      expect(podium.text).not.toContain("Cyd");
      expect((await onScreen(bob, "You have 26 points")).buttons).toHaveProperty("Play again");
      await onScreen(cyd, "Bob wins the match");
      expect((await cyd.command(channel, "stats")).text).toContain("no result");
      expect((await cyd.press(podium, "Details")).text).toMatch(/1\. Bob · 26\n2\. Ann · 26/);
    });

    test("a round that nobody plays is not scored, and any member goes on with the same course", async () => {
      const table = await world.table();
      const { ann, bob, shown } = table;
      const night = await openNight(world, table, [bob], { rounds: 1 });
      await night.next(ann, night.lobby, "Start");
      const unplayed = await night.round(1);
      await world.wait(60_000);
      const paused = await shown("Nobody made a move, so round 1 was not scored");
      expect(table.transcript()).not.toMatch(/Hop 1 ·|Jev \d/);

      await night.next(bob, paused);
      const round = await night.round(1);
      expect(round.race).toMatchObject({ course: unplayed.race.course, drawn: true });
      expect(round.board.text).toContain("Counts");
      await round.play(bob);
      await round.play(ann, 1);
      await shown("Bob wins the match");
    });

    test("one who only hosts is on no team, is never waited for, and has every control", async () => {
      const table = await world.table();
      const { ann, bob, cyd, shown } = table;
      const night = await openNight(world, table, [], { rounds: 2, teams: 2, ...NO_RIVAL });
      expect((await bob.press(night.lobby, "Host only")).text).toContain(
        "Only the match’s host can",
      );
      await ann.press(night.lobby, "Host only");
      expect((await ann.press(night.lobby, "Start")).text).toContain("Nobody has joined");
      await bob.press(night.lobby, "🔴 Red");
      await cyd.press(night.lobby, "🔵 Blue");
      await shown("Ann is hosting, and not playing.");
      await ann.press(night.lobby, "Start");
      const first = await night.round(1);
      await first.play(bob);
      await first.play(cyd, 1);

      const controls = await onScreen(ann, "Round 2 begins");
      expect(Object.keys(controls.buttons)).toEqual(
        expect.arrayContaining(["Next round", "Pause", "End match"]),
      );
      await ann.press(controls, "Next round");
      const second = await night.round(2);
      expect((await ann.press(second.board, "Play")).text).toContain("You are hosting");
      await second.play(bob);
      await second.play(cyd);
      const podium = await shown("🔴 Red wins the match");
      expect(pointsOn(podium, "Red", "Blue")).toEqual([20, 16]);
      expect(podium.text).not.toContain("Ann");
    });

    test("sitting out a round gains a team nothing, and a host who never moves costs it nothing", async () => {
      const table = await world.table();
      const { ann, bob, cyd, space, shown } = table;
      const dee = space.person("Dee");
      const night = await openNight(world, table, [], { rounds: 2, teams: 2, ...NO_RIVAL });
      for (const one of [ann, bob]) await one.press(night.lobby, "🔴 Red");
      for (const one of [cyd, dee]) await one.press(night.lobby, "🔵 Blue");
      await night.next(ann, night.lobby, "Start");
      const first = await night.round(1);
      for (const one of [bob, cyd, dee]) await first.play(one);
      await night.lastCall();
      const second = await night.roundAfter(first);
      for (const one of [bob, cyd]) await second.play(one);
      await night.lastCall();
      expect(pointsOn(await shown("🔴 Red wins the match"), "Red", "Blue")).toEqual([20, 15]);
    });

    test("all five rounds of a usual match count for the week", async () => {
      const table = await world.table();
      const { ann, bob, channel, shown } = table;
      const night = await openNight(world, table, [bob]);
      await night.next(ann, night.lobby, "Start");
      let round = await night.round(1);
      for (const n of [1, 2, 3, 4, 5]) {
        if (n > 1) round = await night.roundAfter(round);
        await round.play(ann);
        await (n <= 3 ? round.play(bob) : round.quit(bob));
      }
      expect(pointsOn(await shown("Ann wins the match"), "Ann", "Bob")).toEqual([65, 39]);
      const week = await ann.command(channel, "leaderboard", { period: "week" });
      expect(week.text).toMatch(/Ann.* 65 points.*\n(.*\n)?.*Bob.* 39 points/);
    });

    test("35 minutes down cost a lobby and a paused match nothing", async () => {
      const [waiting, table] = [await world.table(), await world.table()];
      const { ann, bob, shown } = table;
      const lobby = await openNight(world, waiting, [waiting.bob], NO_RIVAL);
      const night = await openNight(world, table, [bob], { rounds: 2, ...NO_RIVAL });
      await night.next(ann, night.lobby, "Start");
      const first = await night.round(1);
      await first.play(bob);
      await first.play(ann, 1);
      await ann.press(await first.result(), "Pause");
      const paused = await shown("Paused.");

      await world.restart(() => world.outage(35 * 60_000));
      for (const one of [lobby, night])
        await expect.poll(async () => (await one.state()).pauses).not.toEqual([]);
      await lobby.next(waiting.ann, lobby.lobby, "Start");
      await night.next(ann, paused);
      const second = await night.round(2);
      await second.play(ann);
      await second.quit(bob);
      await shown("Ann wins the match");
    });

    test("a press that is early, late or repeated says where things stand, and offers what is next", async () => {
      const table = await world.table();
      const { ann, bob, cyd, shown } = table;
      const night = await openNight(world, table, [bob], { rounds: 2, ...NO_RIVAL });
      expect((await bob.press(night.lobby, "Join")).text).toContain("when the host presses Start");
      const stranger = await cyd.press(night.lobby, "Leave");
      expect([stranger.text, Object.keys(stranger.buttons)]).toEqual([
        "You are not in that match.",
        ["Join"],
      ]);
      await night.next(ann, night.lobby, "Start");
      const first = await night.round(1);
      expect((await ann.press(night.lobby, "Start")).text).toContain("· hop 1");
      expect((await ann.press(night.lobby, "Host only")).text).toMatch(/has begun[\s\S]*· hop 1/);
      await first.play(ann);
      expect((await ann.press(first.board, "Play")).text).toContain("Round 2 follows this one");
      await first.play(bob);
      await first.result();
      expect((await bob.press(first.board, "Play")).text).toMatch(/10 points[\s\S]*Round 2 begins/);

      const question = await ann.press(await ann.press(first.board, "Play"), "End match");
      await ann.press(question, "End it");
      await shown("Ann wins the match");
      const late = await bob.press(first.board, "Play");
      expect(late.text).toMatch(/That match is over[\s\S]*Ann wins the match/);
      expect(late.buttons).toHaveProperty("Play again");
    });

    test("the last player is asked before their leaving ends the match for its host", async () => {
      const table = await world.table();
      const { ann, bob, shown } = table;
      const night = await openNight(world, table, [bob], NO_RIVAL);
      await ann.press(night.lobby, "Host only");
      await ann.press(night.lobby, "Start");
      await night.round(1);
      const question = await bob.press(night.lobby, "Leave");
      expect(question.text).toContain("the match ends for everyone");
      await bob.press(question, "Leave and end it");
      await shown("It ended before any round was played.");
    });
  },
  { env: PRACTICE },
);

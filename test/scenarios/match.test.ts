import { expect, test } from "vitest";
import { act } from "../../jobs/games/referee.ts";
import { PRACTICE, raceOf, shortest } from "../support/drawn.ts";
import { openNight, pointsOn } from "../support/night.ts";
import { onScreen, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

onBothPlatforms(
  (world) => {
    test("five rounds, with a latecomer, a leaver, an idler and a tie", async () => {
      const table = await world.table();
      const { ann, bob, cyd, space, channel, shown } = table;
      const [dee, eve] = [space.person("Dee"), space.person("Eve")];
      const night = await openNight(world, table, [bob, cyd, dee], { rival: "none" });
      expect((await bob.press(night.lobby, "Start")).text).toContain("Only the match’s host");
      await night.next(ann, night.lobby, "Start");

      // Dee never plays, so rounds one and two end with a last call.
      const first = await night.round(1);
      await first.play(ann);
      await first.play(bob, 1);
      await first.play(cyd);
      await night.lastCall();
      expect((await first.result()).text).toMatch(/🥇 Ann 10\s🥈 Cyd 10\s🥉 Bob 6\n/);

      const second = await night.roundAfter(first);
      expect((await onScreen(cyd, "· hop 1")).text).toContain(second.race.course.target);
      for (const player of [bob, cyd, eve]) await second.play(player);
      await second.play(ann, 1);
      await night.lastCall();
      const left = await cyd.press(await onScreen(cyd, "Round 3 begins"), "Leave");
      expect(left.text).toContain("Your points stay");
      await expect.poll(() => Object.keys(table.now(first.board).buttons)).toEqual(["Details"]);

      for (const n of [3, 4, 5]) {
        await night.next(ann, await ann.press(await shown(`Round ${n} begins`), "Play"));
        const round = await night.round(n);
        expect(round.race.round?.awaited).toHaveLength(3);
        for (const player of n === 3 ? [ann, bob] : [bob, ann]) await round.play(player);
        await round.play(eve, 1);
      }

      const podium = await shown("Bob wins the match");
      expect(pointsOn(podium, "Bob", "Ann", "Eve", "Cyd")).toEqual([46, 46, 28, 20]);
      expect(podium.text).toMatch(/3 rounds won[\s\S]*Equal points are split by rounds won/);
      expect(podium.text).toContain("Cyd · 20 · left");
      expect(podium.text).not.toContain("Dee");
      expect(night.inChannel()).toHaveLength(7);
      expect(channel.messages().flatMap(({ pinged }) => pinged)).toEqual([]);
      expect((await bob.command(channel, "stats")).text).toContain("Matches won · 1");
      expect((await dee.command(channel, "stats")).text).toContain("no result");
      expect((await eve.press(podium, "Play again")).text).toContain("5 rounds of 3 min is open");
      await shown("3 players · Eve (host), Ann, Bob\n");
    });

    test("teams score their mean, Jev is on the scoreboard, and hop cards go in the threads", async () => {
      const table = await world.table();
      const { ann, bob, cyd, channel, shown } = table;
      const night = await openNight(world, table, [cyd], { rounds: 1, teams: 2 });
      await ann.press(night.lobby, "🔴 Red");
      expect((await bob.press(night.lobby, "🔴 Red")).text).toContain("You are in, for 🔴 Red");
      await night.next(ann, night.lobby, "Start");
      const round = await night.round(1);
      await round.play(ann);
      expect((await bob.press(round.board, "Play")).text).not.toContain(
        `→ ${shortest(world, round.race)[1]} →`,
      );
      await round.quit(bob);
      await round.play(cyd);

      const podium = await shown("🔵 Blue wins the match");
      expect((await round.result()).text).toMatch(/🥇 Ann 13\s🥈 Cyd 13\s✖️ Bob 0\n/);
      expect(pointsOn(podium, "Blue", "Red")).toEqual([13, 6.5]);
      expect(podium.text).toMatch(/Ann 13 and Bob 0\n🤖 Jev · \d+ · beaten by 🔵 Blue/);
      expect((await shown("Hop 1 · Jev")).inThread).toBe(true);
      expect(night.inChannel()).toHaveLength(3);
      expect((await cyd.command(channel, "stats")).text).toMatch(
        /Races that count · \d wins? in 1 race[\s\S]*Matches won · 1/,
      );
    });

    test("the host's own courses stay secret until their round, through restarts", async () => {
      const table = await world.table();
      const { ann, bob, shown, transcript } = table;
      const night = await openNight(world, table, [bob], {
        courses: "coffee -> napoleon; Cheese → Moon",
      });
      expect(night.lobby.text).toContain("2 rounds");
      expect(transcript()).not.toMatch(/Coffee|Cheese/);
      await ann.press(night.lobby, "Join");
      await night.next(ann, night.lobby, "Start");
      const first = await night.round(1);
      expect(first.board.text).toContain("Coffee → Napoleon");
      await first.play(ann);
      const bobs = await bob.press(first.board, "Play");
      await world.restart(() => world.outage(600_000));
      await walk(bob, bobs, ...shortest(world, first.race).slice(1));
      await ann.press(await first.result(), "Pause");
      await shown("Paused.");
      expect(transcript()).not.toContain("Cheese");

      await world.restart(() => world.outage(60_000));
      const paused = table.now(first.board);
      await Promise.all([ann, table.admin].map((one) => one.press(paused, "Next round")));
      const second = await night.round(2);
      expect((await night.state()).races).toHaveLength(2);
      expect(second.board.text).toMatch(/Cheese → Moon[\s\S]*Just for fun/);
      await second.play(bob);
      await second.play(ann, 1);
      await shown("Bob wins the match");
      expect(night.inChannel()).toHaveLength(4);
    });

    test("a void round is drawn again, and a spent budget pauses the match until any player goes on", async () => {
      const table = await world.table();
      const { ann, bob, shown } = table;
      const night = await openNight(world, table, [], { rounds: 2, level: "hard" });
      world.models.fault = () => "no-credit";
      await ann.press(night.lobby, "Start");
      const voided = await shown(/Round 1 of 2[\s\S]*Stopped\..*no credit[\s\S]*Round 1 begins/);
      world.models.fault = undefined;
      await world.wait(20_000);
      const round = await night.round(1);
      expect(round.board.id).not.toBe(voided.id);
      await round.play(ann);

      const { caps } = world.bot.runtime;
      const { spaceUsd } = caps;
      Object.assign(caps, { spaceUsd: 0 });
      await round.result();
      await world.wait(20_000);
      const paused = await shown(/Paused\. Too little of today’s model budget/);
      Object.assign(caps, { spaceUsd });
      expect(paused.text).toContain("Any player can press Next round");
      await bob.press(paused, "Play");
      const second = await night.round(2);
      for (const one of [ann, bob]) await second.play(one);
      await shown("Ann wins the match");
    });

    test("when the host leaves, another player runs the match, and ending it plays the round out", async () => {
      const table = await world.table();
      const { ann, bob, cyd, channel, shown } = table;
      const night = await openNight(world, table, [bob, cyd], { rival: "scout" });
      expect((await cyd.command(channel, "race")).text).toContain(
        "A game is already on in this channel",
      );
      await ann.press(night.lobby, "Leave");
      await shown("Bob (host)");
      await night.next(bob, night.lobby, "Start");
      const round = await night.round(1);
      const route = shortest(world, round.race).slice(1);
      await walk(bob, await bob.press(round.board, "Play"), route[0]);
      expect((await bob.press(night.lobby, "Leave")).text).toContain("Finish your run or give up");
      const finish = await walk(bob, await bob.press(round.board, "Play"), ...route.slice(1));
      expect((await cyd.forge(round.board, finish.buttons["End match"])).text).toContain(
        "Only the match’s host",
      );
      const question = await bob.press(finish, "End match");
      expect([question.text, (await night.state()).endCalled]).toEqual([
        expect.stringContaining("End the match for everyone"),
        undefined,
      ]);
      expect((await bob.press(question, "End it")).text).toContain("ends after this round");
      await round.play(cyd, 1);
      expect((await shown("Bob wins the match")).text).toContain("after 1 of 5 rounds");
    });

    test("a course that would spoil the daily is refused, and a round whose log is lost is drawn again", async () => {
      const table = await world.table();
      const { ann, bob, channel } = table;
      const { target } = (await raceOf(world, await bob.command(channel, "daily"))).course;
      const courses = `${target === "Tea" ? "Coffee" : "Tea"} -> ${target}`;
      expect((await ann.command(channel, "match", { courses })).text).toContain("would spoil it");

      const night = await openNight(world, table, [], { rival: "scout" });
      await night.next(ann, night.lobby, "Start");
      await world.bot.runtime.logs.expire((await night.round(1)).race.id, 0);
      const races = async () => {
        await world.wait(20_000);
        return (await night.state()).races.length;
      };
      await expect.poll(races, { interval: 200 }).toBeGreaterThan(1);
    });

    test("in a crowd, a finisher's panel is kept for the next round, and not redrawn at the close", async () => {
      const table = await world.table();
      const { ann, space } = table;
      const night = await openNight(world, table, [], { rival: "none" });
      const rt = world.bot.runtime;
      for (let i = 0; i < 30; i++) {
        const person = { user: `U${i}`, name: `Player ${i}` };
        const player = await rt.people.enrol(`${world.chat.name}:${space.id}`, person);
        await act(rt, await night.state(), { do: "enter", player });
      }
      await night.next(ann, night.lobby, "Start");
      const first = await night.round(1);
      await first.play(ann);
      await night.lastCall();
      await first.result();
      await world.idle();
      expect(ann.screen()?.text).toContain("Round 2 follows this one");
      const second = await night.roundAfter(first);
      await onScreen(ann, `${second.race.course.start} · hop 1`);
    });

    test("one of the space's hosts runs anyone's match, without being in it", async () => {
      const table = await world.table();
      const { ann, cyd, admin, space, channel, shown } = table;
      const hosts = space.role("Hosts");
      const hal = space.person("Hal", { roles: [hosts] });
      await admin.command(channel, "settings", { hosts: hosts.mention });
      const night = await openNight(world, table, [], { rival: "none" });
      expect((await cyd.press(night.lobby, "Start")).text).toContain("Only the match’s host");
      await hal.press(night.lobby, "Start");
      const round = await night.round(1);
      await hal.press(round.board, "Pause");
      await round.play(ann);
      await shown("Paused.");
      expect((await night.state()).members.size).toBe(1);
    });

    test("a match is erased with its space", async () => {
      const table = await world.table();
      const night = await openNight(world, table, [], { rounds: 1, rival: "scout" });
      await night.next(table.ann, night.lobby, "Start");
      await (await night.round(1)).play(table.ann);
      await table.shown("Ann wins the match");
      const { id, races } = await night.state();
      const { logs, removals } = world.bot.runtime;
      await table.space.removeBot();
      await expect.poll(() => removals.at(`${world.chat.name}:${table.space.id}`)).toBeDefined();
      await world.wait(30 * 86_400_000);
      await expect.poll(() => world.stored(table.space)).toBe("[]");
      expect(await Promise.all([id, ...races].map(logs.load))).toEqual([undefined, undefined]);
    });

    test("a lobby lapses, and a match that nobody plays ends", async () => {
      const table = await world.table();
      const { bob, admin, shown } = table;
      await openNight(world, table, [bob]);
      await world.wait(15 * 60_000);
      await shown("Nobody started it in time.");
      await expect
        .poll(() => world.bot.runtime.claims.openGames(`${world.chat.name}:${table.space.id}`))
        .toEqual([]);

      const night = await openNight(world, table, [], { rival: "scout" });
      await admin.press(night.lobby, "Start");
      await night.round(1);
      await world.wait(60_000);
      await shown("Paused.");
      await world.wait(30 * 60_000);
      await shown("It ended before any round was played.");
      expect((await night.state()).races).toHaveLength(1);
    });

    test.each([
      [{ rounds: 21 }, "“21” will not do for rounds. Give a whole number from 1 to 20."],
      [{ minutes: 0 }, "“0” will not do for minutes"],
      [{ teams: 9 }, "“9” will not do for teams"],
      [{ format: "league" }, "“league” is not a format. Choose points or knockout."],
      [{ format: "knockout", rounds: 3 }, "Leave rounds out."],
      [{ format: "knockout", teams: 2 }, "Leave teams out."],
      [{ level: "brutal" }, "“brutal” is not a level"],
      [{ courses: "Coffee -> Moon; Tea" }, "Course 1 is followed by “Tea”, which is not a course"],
      [{ courses: "Coffee -> Moon; Tea ->" }, "Course 2, “Tea ->”, needs one start and one target"],
      [
        { courses: "Cofee -> Moon; Tea -> Mars; Tea -> Xyzzy" },
        /Course 1: No article called “Cofee”.*Course 3: .*Xyzzy/,
      ],
      [{ courses: "Tea -> Mars; tea -> mars" }, "Course 2 is in the list twice"],
      [{ rounds: 1, courses: "Coffee -> Moon; Tea -> Mars" }, "2 courses for 1 round"],
    ])("%j gets a private reply that names it, and nothing is posted", async (options, words) => {
      const { ann, channel, space } = await world.table();
      expect((await ann.command(channel, "match", options)).text).toMatch(words);
      expect(await world.bot.runtime.claims.openGames(`${world.chat.name}:${space.id}`)).toEqual(
        [],
      );
    });
  },
  { env: PRACTICE },
);

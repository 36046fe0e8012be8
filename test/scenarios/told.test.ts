import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { ace, gameOf, PRACTICE, raceOf, shortest } from "../support/drawn.ts";
import { fallShort } from "../support/fall-short.ts";
import { settled } from "../support/season.ts";
import { walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const DAY = 86_400_000;

onBothPlatforms(
  (world) => {
    const pings = ({ channel }) => channel.messages().flatMap(({ pinged }) => pinged);

    test("a challenge mentions its opponent once, who can decline it", async () => {
      const table = await world.table();
      const { ann, bob, cyd, channel, shown } = table;
      const panel = await ann.command(channel, "challenge", { opponent: bob });
      const board = await shown("Bob can take this course");
      expect((await cyd.press(board, "Decline")).text).toContain("for someone else");
      expect((await bob.press(board, "Decline")).text).toContain("You declined");
      await shown("Bob declined");
      expect((await bob.press(board, "Join")).text).toContain("takes no more players");
      await ace(world, ann, panel);
      expect((await shown(/^Challenge[\s\S]*🥇/)).id).not.toBe(board.id);
      expect(pings(table)).toEqual([bob.id, ann.id]);
      expect((await bob.command(channel, "stats")).text).toContain("no result");
    });

    test("Remind me has the morning post mention a player, until they turn it off", async () => {
      const table = await world.table();
      const { ann, bob, admin, channel, shown } = table;
      await ann.command(channel, "daily");
      const board = await shown("Daily");
      expect((await ann.press(board, "Remind me")).text).toContain(
        "An admin can set a daily-channel",
      );
      await admin.command(channel, "settings", { "daily-channel": `<#${channel.id}>` });
      for (const person of [ann, bob, bob]) await person.press(board, "Remind me");
      await world.wait(DAY);
      await shown("🔔");
      expect(pings(table)).toEqual([ann.id]);
      await admin.command(channel, "settings", { "daily-channel": "off" });
    });

    test("Share posts a finisher's line, with the review's squares and no page, once", async () => {
      const { ann, channel, shown } = await world.table();
      const panel = await ann.command(channel, "daily");
      const route = shortest(world, await raceOf(world, panel));
      const end = await walk(ann, panel, route[1], "Back", ...route.slice(1));
      expect(end.text).toContain(
        `Par, the fewest hops possible, is ${route.length - 1}, and you were 2 over.`,
      );
      expect(end.text).toContain(`Hop 2, back to ${route[0]}, cost 2 extra hops.`);
      await ann.press(end, "Share");
      expect((await shown("wikirace 20")).text).toMatch(
        /^Ann\nwikirace \S+ 🟩🟥(🟩)+🏁 · \d hops( · Jev \S+)? · streak 1$/u,
      );
      expect((await ann.press(end, "Share")).text).toContain("already");
    });

    test("the week goes by each day's best five results, and Monday recaps it across a clock change", async () => {
      const zone = "Europe/Berlin";
      const october = DateTime.fromObject(
        { year: DateTime.fromMillis(world.now()).year + 1, month: 10, day: 31, hour: 12 },
        { zone },
      );
      const sunday = october.minus({ days: october.weekday % 7 });
      await world.wait(sunday.toMillis() - world.now());
      const table = await world.table();
      const { ann, bob, admin, channel, race, shown } = table;
      await admin.command(channel, "settings", {
        "time-zone": "berlin",
        cards: "board",
        rival: "scout",
      });
      const play = async () => {
        const { board, panels } = await race([ann, bob], {});
        await ace(world, ann, panels[0]);
        await fallShort(world, bob, panels[1]);
        await settled(world, gameOf(board));
      };
      for (let i = 0; i < 6; i++) await play();
      const week = await ann.command(channel, "leaderboard", { period: "week" });
      expect(week.text).toContain("1. Ann (you) · 65 points");
      expect((await bob.command(channel, "stats", { user: ann })).text).toMatch(
        /Head to head · you 0, Ann 6\nOver par · 0\.0/,
      );
      await ann.press(week, "Share");
      await shown(/Leaderboard · This week\n🥇 Ann · 65 points/);

      // Half past midnight in Berlin is still Sunday by the summer's clock in UTC.
      await world.wait(
        sunday.plus({ days: 1 }).set({ hour: 0, minute: 30 }).toMillis() - world.now(),
      );
      await play();
      await admin.command(channel, "settings", { "daily-channel": `<#${channel.id}>` });
      await world.wait(8 * 3_600_000);
      await ann.command(channel, "help");
      expect(table.transcript()).not.toContain("won the week");
      await world.wait(1_800_000);
      expect((await shown("Ann won the week")).text).toContain("Ann · 65 points");
      expect((await ann.command(channel, "leaderboard", { period: "week" })).text).toContain(
        "Ann (you) · 13 points",
      );
      await world.wait(DAY);
      await shown(`Daily ${sunday.plus({ days: 2 }).toISODate()}`);
      expect(table.transcript().match(/won the week/g)).toHaveLength(1);
      await admin.command(channel, "settings", { "daily-channel": "off" });
    });

    test("a crowd's result groups equal places, and the leaderboard pages through everyone", async () => {
      const { channel, space, shown } = await world.table();
      const crowd = Array.from({ length: 13 }, (_, i) => space.person(`P${i}`));
      const panels = await Promise.all(crowd.map((person) => person.command(channel, "daily")));
      const route = shortest(world, await raceOf(world, panels[0])).slice(1);
      const ends = [];
      for (const [i, person] of crowd.entries()) {
        ends.push(await walk(person, panels[i], ...(i < 4 ? [route[0], "Back"] : []), ...route));
      }
      expect(ends[4].text).toContain("You are 1st of 14 so far, counting Jev.");
      await world.wait(DAY);
      const { text } = await shown(`tie at ${route.length} hops`);
      expect(text).toMatch(
        new RegExp(
          `🥇 P\\d+, P\\d+ and 7 more · ${route.length} hops.*\n[\\s\\S]*P\\d+, P\\d+ and 2 more · ${route.length + 2} hops`,
        ),
      );

      const first = await crowd[0].command(channel, "leaderboard", { period: "all" });
      const second = await crowd[0].press(first, "Next");
      expect(second.text).toContain("page 2 of 2");
      expect(new Set((first.text + second.text).match(/P\d+/g)).size).toBe(13);
    });
  },
  { env: PRACTICE },
);

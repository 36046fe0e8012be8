import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { ace, PRACTICE, raceOf, shortest } from "../support/drawn.ts";
import { giveUp, walk } from "../support/table.ts";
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
      expect((await bob.press(board, "Join")).text).toContain("already begun");
      await ace(world, ann, panel);
      expect((await shown("Result · Challenge")).id).not.toBe(board.id);
      expect(pings(table)).toEqual([bob.id]);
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
      expect(end.text).toContain(`Par is ${route.length - 1}, and you were 2 over.`);
      expect(end.text).toContain(`Hop 2, back to ${route[0]}, cost 2 hops.`);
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
      await admin.command(channel, "settings", { "time-zone": "berlin", cards: "board" });
      const play = async () => {
        const { board, panels } = await race([ann, bob], { rival: "scout" });
        await ace(world, ann, panels[0]);
        await giveUp(bob, panels[1]);
        await expect.poll(() => table.now(board).text).toContain("Ann wins");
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

    test("a crowd's result groups equal routes, and the leaderboard pages through everyone", async () => {
      const { channel, space, shown } = await world.table();
      const crowd = Array.from({ length: 13 }, (_, i) => space.person(`P${i}`));
      const panels = await Promise.all(crowd.map((person) => person.command(channel, "daily")));
      const route = shortest(world, await raceOf(world, panels[0])).slice(1);
      const ends = [];
      for (const [i, person] of crowd.entries()) {
        ends.push(await walk(person, panels[i], ...(i < 4 ? [route[0], "Back"] : []), ...route));
      }
      expect(ends[4].text).toContain("You beat 100% of the 4 others who have finished.");
      await world.wait(DAY);
      const { text } = await shown("Result · Daily");
      expect(text).toMatch(
        new RegExp(
          `13 players\n.* ${route.length} hops: 9\n.* ${route.length + 2} hops: 4\nMost taken routes\n9 × P\\d+, P\\d+ and 7 more`,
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

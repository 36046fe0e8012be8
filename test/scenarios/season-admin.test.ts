import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../jobs/redis/connection.ts";
import { spaceKey } from "../../jobs/redis/keys.ts";
import { openStore } from "../../jobs/store/store.ts";
import { emptyRedis, exportLines, importLines } from "../operations/archive.ts";
import { readKeys } from "../operations/stored.ts";
import { ace, gameOf, PRACTICE, raceOf, shortest } from "../support/drawn.ts";
import { openNight } from "../support/night.ts";
import type { Person } from "../support/platform.ts";
import { counted, DAY, moderate, settled, skipToMonthsEnd } from "../support/season.ts";
import { type Table, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

onBothPlatforms(
  (world) => {
    const spaceOf = ({ space }: Table) => `${world.chat.name}:${space.id}`;
    const board = async ({ cyd, channel }: Table, period = "month") =>
      (await cyd.command(channel, "leaderboard", { period })).text;
    const stats = async ({ channel }: Table, who: Person) =>
      (await who.command(channel, "stats")).text;

    test("a game is found in the history, voided after a question, and restored", async () => {
      const table = await world.table();
      const { ann, bob, admin, channel } = table;
      const type = (deed: string, options = {}) => admin.command(channel, `admin ${deed}`, options);
      expect((await type("void")).text).toContain("No finished game");
      await counted(world, table, [ann, bob]);
      const tables = () => Promise.all([board(table), board(table, "all"), stats(table, ann)]);
      const before = await tables();
      const game = await counted(world, table, [bob, ann]);
      const after = await tables();
      expect(after).not.toEqual(before);

      expect((await ann.command(channel, "admin void")).text).toBe("Only an admin can do that.");
      const question = await admin.press(await type("void"), "1");
      expect(question.text).toMatch(/^Void .* → .*\?/);
      expect(await tables()).toEqual(after);
      expect(
        (await ann.forge(await ann.command(channel, "stats"), question.buttons["Void it"])).text,
      ).toContain("Only an admin");
      expect((await admin.press(question, "Void it")).text).toContain("counted again");
      expect(await tables()).toEqual(before);
      expect((await admin.press(question, "Void it")).text).toContain("is voided already");
      expect((await ann.command(channel, "history")).text).toContain("Voided by an admin");
      expect((await type("void", { game: "Nowhere" })).text).toContain("No such game");

      await moderate(table, admin, "restore");
      expect(await tables()).toEqual(after);
      expect((await type("restore", { game })).text).toContain("is not voided");
      expect((await type("log")).text).toMatch(/Admin restored .*\n.*\nAdmin voided /);
    });

    test("without one run, the rest are scored again", async () => {
      const table = await world.table();
      const { ann, bob, cyd, admin, channel } = table;
      const { board: posted, panels } = await table.race([ann, bob], {});
      const game = gameOf(posted);
      expect((await admin.command(channel, "admin void", { game })).text).toContain("still open");
      await ace(world, ann, panels[0]);
      const [, first] = shortest(world, await raceOf(world, posted));
      await ace(world, bob, await walk(bob, panels[1], first, "Back"));
      await settled(world, game);
      const standingOf = async (who: Person) => {
        const { people, standings } = world.bot.runtime;
        return (await standings.allTime(spaceOf(table), await people.find(spaceOf(table), who.id)))
          ?.row;
      };
      expect((await admin.command(channel, "admin void", { game, user: cyd })).text).toContain(
        "has no finished game",
      );
      expect(await board(table)).toContain("Ann");
      expect((await bob.command(channel, "stats", { user: ann })).text).toContain("you 0, Ann 1");

      await moderate(table, admin, "void", { user: ann });
      expect(await standingOf(ann)).toBeUndefined();
      expect(await standingOf(bob)).toMatchObject({ rated: 1 });
      expect(await board(table)).not.toContain("Ann");
      expect((await bob.command(channel, "stats", { user: ann })).text).toContain("no result");
      const history = (await ann.command(channel, "history")).text;
      expect(history).toMatch(/You: voided[\s\S]*1 run voided/);
      expect(history).not.toContain("Ann won");
    });

    test("a knockout goes with its rounds, and without its winner the cup passes on", async () => {
      const table = await world.table();
      const { ann, bob, admin } = table;
      const night = await openNight(world, table, [bob], { format: "knockout" });
      await ann.press(night.lobby, "Start");
      let round = await night.round(1);
      for (const isLast of [false, true]) {
        for (const player of [ann, bob]) await round.play(player);
        if (!isLast) round = await night.roundAfter(round);
      }
      await settled(world, (await night.state()).id);
      expect(await stats(table, ann)).toContain("Cups · 1");

      await moderate(table, admin, "void", { user: ann });
      expect(await stats(table, ann)).toContain("no result");
      expect(await stats(table, bob)).toMatch(/2 wins in 2 races[\s\S]*Cups · 1/);
      await moderate(table, admin, "void");
      expect(await stats(table, bob)).toContain("no result");
      await moderate(table, admin, "restore");
      expect(await stats(table, ann)).toContain("Cups · 1");
      expect(await stats(table, bob)).not.toContain("Cups");
    });

    test("a voided daily adds to no streak, and breaks none", async () => {
      const table = await world.table();
      const { ann, bob, admin, channel } = table;
      const dailies = [];
      for (const players of [[ann, bob], [ann], [ann, bob]]) {
        for (const one of players) {
          dailies.push(gameOf(await ace(world, one, await one.command(channel, "daily"))));
        }
        await world.wait(DAY);
        await settled(world, dailies.at(-1));
      }
      const streaks = () =>
        Promise.all(
          [ann, bob].map(async (one) => /streak · (\d+)/.exec(await stats(table, one))[1]),
        );
      expect(await streaks()).toEqual(["3", "1"]);
      await moderate(table, admin, "void", { game: dailies[2] });
      expect(await streaks()).toEqual(["2", "2"]);
      await moderate(table, admin, "void", { game: dailies[4] });
      expect(await streaks()).toEqual(["1", "1"]);
      await ace(world, ann, await ann.command(channel, "daily"));
      expect(await streaks()).toEqual(["2", "1"]);
    });

    test("someone barred cannot play, is hidden, and stays barred after erasing and a move", async () => {
      const table = await world.table();
      const { ann, bob, admin, channel } = table;
      await counted(world, table, [bob, ann]);
      const before = await board(table);
      await moderate(table, admin, "bar", { user: bob });
      expect(await board(table)).toMatch(/1\. Ann/);
      expect(await board(table)).not.toContain("Bob");
      expect((await admin.command(channel, "admin bar", { user: bob })).text).toContain("already");
      await moderate(table, admin, "unbar", { user: bob });
      expect(await board(table)).toBe(before);

      const { board: open, panels } = await table.race([ann, bob], {});
      await moderate(table, admin, "bar", { user: bob });
      const tries = [
        () => bob.pick(panels[1], 0),
        () => bob.forge(open, `join.${gameOf(open)}`),
        ...["race", "daily", "challenge", "match"].map((name) => () => bob.command(channel, name)),
      ];
      for (const one of tries) expect((await one()).text).toContain("barred you");
      // The race does not wait for him.
      await ace(world, ann, panels[0]);
      await settled(world, gameOf(open));

      const warning = await bob.command(channel, "forget");
      expect(warning.text).toContain("You stay barred");
      await bob.press(warning, "Erase my data");
      expect((await bob.command(channel, "daily")).text).toContain("barred you");
      expect((await admin.command(channel, "admin log")).text).toContain("barred A former player");

      const live = await connect(world.redis.url);
      onTestFinished(() => live.disconnect());
      const own = spaceKey(spaceOf(table), "*");
      const kept = await readKeys(live, own);
      expect(JSON.stringify(kept)).not.toMatch(new RegExp(`"Bob"|${bob.id}`));
      const { redis } = await emptyRedis();
      await importLines(redis, await exportLines(live, world.now));
      expect(await readKeys(redis, own)).toMatchObject(kept);
      expect(await (await openStore(redis)).moderation.isBarred(spaceOf(table), bob.id)).toBe(true);
      await (await openStore(redis)).spaces.purge(spaceOf(table));
      expect(await redis.keys(own)).toEqual([]);

      await moderate(table, admin, "unbar", { user: bob });
      expect((await bob.command(channel, "daily")).text).toContain("hop 1");
    });

    test("a worker finishes a recount that was cut short", async () => {
      const table = await world.table();
      const game = await counted(world, table, [table.ann]);
      const action = { do: "void", game, parts: [], by: "admin", at: world.now() };
      await world.bot.runtime.moderation.record(spaceOf(table), action);
      expect(await board(table)).toContain("Ann");
      await world.wait(61_000);
      const { standings, recounts } = world.bot.runtime;
      await expect.poll(() => standings.top(spaceOf(table), "all")).toEqual([]);
      expect(await recounts.size()).toBe(0);
    });

    test("the standings come privately as a file, in which names are text", async () => {
      const month = await skipToMonthsEnd(world);
      const table = await world.table();
      const { ann, admin, channel, space } = table;
      expect((await admin.command(channel, "admin export")).text).toContain("nothing to export");
      await counted(world, table, [ann, space.person("=1+1"), space.person("Zoë")]);
      await world.idle();
      const posts = channel.messages().length;
      const { files } = await moderate(table, admin, "export");
      expect(files).toEqual([
        {
          name: `standings-${month.toFormat("yyyy-MM")}.csv`,
          content: expect.stringMatching(/"Place","Name","Points".*\r\n1,"Ann",13,/),
        },
      ]);
      expect(files[0].content).toMatch(/,"'=1\+1",13,[\s\S]*,"Zoë",13,/);
      expect(channel.messages()).toHaveLength(posts);
      expect((await admin.command(channel, "admin log")).text).toContain("Admin exported");
    });

    test("hosts, by name or by role, may cancel anyone's game, and are no admins", async () => {
      const table = await world.table();
      const { ann, bob, cyd, admin, channel, space } = table;
      const role = space.role("Hosts");
      const dee = space.person("Dee", { roles: [role] });
      const set = async (hosts: string) =>
        (await admin.command(channel, "settings", { hosts })).text;
      expect(await set("Bob")).toContain("will not do for hosts");
      expect(await set(`${role.mention}, <@${bob.id}>`)).toContain("Settings saved");
      for (const host of [bob, dee]) {
        await table.race([ann], {});
        expect((await cyd.command(channel, "cancel")).buttons).not.toHaveProperty("Cancel it");
        const done = await host.press(await host.command(channel, "cancel"), "Cancel it");
        expect(done.text).toContain("Cancelled");
        expect((await host.command(channel, "admin log")).text).toContain("Only an admin");
        await world.idle();
      }
      await bob.press(await bob.command(channel, "forget"), "Erase my data");
      expect(await world.stored(space)).not.toContain(bob.id);
    });
  },
  { env: PRACTICE },
);

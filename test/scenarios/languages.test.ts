import { expect, onTestFinished, test } from "vitest";
import { SETTING_WORDS } from "../../commands/admin/words.ts";
import { CHOICE_WORDS, HELP_WORDS, MODE_CHOICE_WORDS } from "../../commands/table/words.ts";
import { COURSE_WORDS } from "../../core/course/words.ts";
import { MATCH_BUTTON_WORDS } from "../../core/games/match/words.ts";
import { RACE_BUTTON_WORDS, STAKE_WORDS } from "../../core/games/race/words.ts";
import { STANDINGS_WORDS } from "../../core/standings/words.ts";
import { loadOfType, loadRace } from "../../jobs/games/referee.ts";
import { connect } from "../../jobs/redis/connection.ts";
import { key } from "../../jobs/redis/keys.ts";
import { exportLines, importLines } from "../operations/archive.ts";
import { lastingKeys } from "../operations/stored.ts";
import { gameOf } from "../support/drawn.ts";
import { said } from "../support/locales.ts";
import type { Channel, Person, Seen } from "../support/platform.ts";
import { eventually, shownIn, transcript } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const DAY = 86_400_000;

/** Each page has one link, to the next, so that any course can be drawn and has one route. */
function ring(word: string) {
  const titles = [..."ABCDEFGH"].map((letter) => `${word} ${letter}`);
  const pages = titles.map((title, at) => [title, { links: [titles[(at + 1) % titles.length]] }]);
  return { articles: Object.fromEntries(pages) };
}

const withButton = (channel: Channel, label: string, besides?: Seen) =>
  eventually(
    () => channel.messages().findLast(({ id, buttons }) => label in buttons && id !== besides?.id),
    () => `No message has ${label}:\n${transcript(channel)}`,
  );

onBothPlatforms(
  (world) => {
    /** What a person sees once the bot has done all that their action calls for. */
    async function settled(person: Person, acting: Promise<Seen>) {
      await acting;
      await world.idle();
      return person.screen() as Seen;
    }

    async function runRound(person: Person, from: Seen) {
      const [game, player] = Object.values(from.buttons)
        .find((click) => click.startsWith("read."))
        .split(".")
        .slice(1);
      const run = async () => (await loadRace(world.bot.runtime, game)).runs.get(player);
      let panel = from;
      while ((await run()).status === "running")
        panel = await settled(person, person.pick(panel, 0));
      expect((await run()).status).toBe("arrived");
      return panel;
    }

    test("German, Japanese and English speakers play one match, each in their own language, under one board", async () => {
      const { space, channel, admin, ann } = await world.table();
      await admin.command(channel, "settings", { language: "fr" });
      const players = [
        ["en-GB", ann],
        ["de", space.person("Uta", { locale: "de" })],
        ["ja", space.person("Ren", { locale: "ja" })],
      ] as const;
      const host = await ann.command(channel, "match", { rounds: 2 });
      const lobby = await withButton(channel, said("fr", MATCH_BUTTON_WORDS.start));
      for (const [, person] of players.slice(1)) {
        await person.press(lobby, said("fr", MATCH_BUTTON_WORDS.join));
      }
      // The match keeps the language that it opened with, and so do its rounds.
      await admin.command(channel, "settings", { language: "en" });
      await ann.press(lobby, said("fr", MATCH_BUTTON_WORDS.start));
      const board = await withButton(channel, said("fr", MATCH_BUTTON_WORDS.play), lobby);

      const labels = players.map(([tag]) => said(tag, RACE_BUTTON_WORDS.read));
      expect(new Set(labels).size).toBe(3);
      for (const [i, [, person]] of players.entries()) {
        const panel = await settled(
          person,
          person.press(board, said("fr", MATCH_BUTTON_WORDS.play)),
        );
        expect(labels.filter((label) => label in panel.buttons)).toEqual([labels[i]]);
        await runRound(person, panel);
      }
      const result = await withButton(channel, said("fr", RACE_BUTTON_WORDS.details));
      expect(result.id).toBe(board.id);
      for (const name of ["Ann", "Uta", "Ren"]) expect(result.text).toContain(name);
      expect((await loadOfType(world.bot.runtime, "match", gameOf(host))).played).toHaveLength(1);
    });

    test("two channels have two dailies, and a person's first of the day counts", async () => {
      const { space, channel, admin, ann, bob } = await world.table();
      const german = space.channel();
      const saved = await admin.command(german, "settings", { "channel-language": "Deutsch" });
      expect(saved.text).toContain(`channel-language · #${german.id} de`);
      await admin.command(channel, "settings", { "daily-channel": "here" });

      const counted = await settled(ann, ann.command(channel, "daily"));
      expect(counted.text).toMatch(/Page \w/);
      expect(counted.text).toContain("Counts");
      await runRound(ann, counted);
      const forFun = await settled(ann, ann.command(german, "daily"));
      expect(forFun.text).toMatch(/Seite \w/);
      expect(forFun.text).toContain(STAKE_WORDS["second-daily"].english);
      await runRound(ann, forFun);
      const bobs = await settled(bob, bob.command(german, "daily"));
      expect([gameOf(bobs), bobs.text.includes("Counts")]).toEqual([gameOf(forFun), true]);
      expect((await runRound(bob, bobs)).text).toContain("streak 1");
      await withButton(german, said("de", RACE_BUTTON_WORDS.remind));
      await withButton(channel, "Remind me");

      await world.wait(DAY);
      const boards = (one: Channel) => one.messages().filter(({ text }) => text.includes("🎯"));
      await expect
        .poll(() => [channel, german].map((one) => new Set(boards(one).map(gameOf)).size))
        .toEqual([2, 2]);
      expect(transcript(channel)).not.toContain("Seite");
      expect(transcript(german)).not.toContain("Page");
      const { text } = await ann.command(german, "leaderboard", { period: "month" });
      const points = ["Ann", "Bob", "Jev"].map(
        (name) => new RegExp(`${name}.*?· (\\d+)`).exec(text)?.[1],
      );
      const oneDaily = points.map(Number);
      expect(oneDaily[0], text).toBe(oneDaily[1]);
      expect(oneDaily[2], text).toBeLessThanOrEqual(oneDaily[0]);

      await admin.command(german, "settings", { "channel-language": "off" });
      expect((await bob.command(german, "daily")).text).toMatch(/Page \w/);
    });

    test("of two dailies that are opened in one moment, one counts", async () => {
      const { space, channel, admin, ann, bob } = await world.table();
      const german = space.channel();
      await admin.command(channel, "settings", { "channel-language": `<#${german.id}> de` });
      const games = [];
      for (const one of [channel, german]) games.push(gameOf(await bob.command(one, "daily")));
      await Promise.all([channel, german].map((one) => ann.command(one, "daily")));
      const races = await Promise.all(games.map((id) => loadRace(world.bot.runtime, id)));
      const last = races.map(({ runs }) => [...runs.values()].at(-1).exclusion);
      expect(last.toSorted()).toEqual(["second-daily", undefined]);
    });

    test("a channel's language and daily come through export and import, open and closed", async () => {
      const { space, channel, admin, ann, bob } = await world.table();
      const german = space.channel();
      await admin.command(german, "settings", { "channel-language": "de" });
      await admin.command(channel, "settings", { "daily-channel": "here" });
      const redis = await connect(world.redis.url);
      onTestFinished(() => redis.disconnect());
      // "first-daily" only decides between two joins in one moment, so an export leaves it out.
      const own = async () =>
        Object.entries(await lastingKeys(redis)).filter(
          ([name]) => name.includes(space.id) && !name.includes(":first-daily:"),
        );
      const exportAndImport = () =>
        world.restart(async () => {
          const [lines, before] = [await exportLines(redis, world.now), await own()];
          const tokens = await redis.keys(key("slack-installation", "*"));
          await redis.del((await redis.keys("*")).filter((name) => !tokens.includes(name)));
          await importLines(redis, lines);
          expect(await own()).toEqual(before);
        });
      const daily = (person: Person, at: Channel) => settled(person, person.command(at, "daily"));

      const bobs = await daily(bob, german);
      const anns = await daily(ann, channel);
      await exportAndImport();
      const second = await daily(ann, german);
      expect([gameOf(second), gameOf(await daily(ann, channel))]).toEqual([bobs, anns].map(gameOf));
      expect(second.text).toContain(STAKE_WORDS["second-daily"].english);
      expect((await runRound(bob, await daily(bob, german))).text).toContain("streak 1");
      await runRound(ann, anns);

      await world.wait(DAY);
      const result = await shownIn(german, /🥇 Bob/);
      await shownIn(channel, /🥇 Ann/);
      await world.swept();
      await world.idle();
      const standings = async () =>
        (await bob.command(german, "leaderboard", { period: "all" })).text;
      const [table, posted] = [await standings(), transcript(german)];
      expect(table).toMatch(/Ann.*Bob|Bob.*Ann/s);
      await exportAndImport();
      await world.idle();
      expect([await standings(), transcript(german)]).toEqual([table, posted]);
      const details = await bob.press(result, said("de", RACE_BUTTON_WORDS.details));
      expect(details.text).toMatch(/Seite \w/);
      const next = await daily(bob, german);
      expect(next.text).toMatch(/Seite \w/);
      expect((await runRound(bob, next)).text).toContain("streak 2");
    });

    test("someone whose language we lack gets the channel's, and anyone else the nearest", async () => {
      const { space, channel, admin } = await world.table();
      const help = async (locale: string) =>
        (await space.person("Guest", { locale }).command(channel, "help")).text;
      expect(await help("it")).toContain("How to play");
      await admin.command(channel, "settings", { "channel-language": "de" });
      expect(await help("it")).toContain(said("de", HELP_WORDS.heading));
      expect(await help("es-419")).toContain(said("es", HELP_WORDS.heading));
      expect(await help("en-US")).toContain("How to play");
    });

    test.each(["de", "es", "fr", "pt-BR", "ja"])(
      "values can be typed in %s, or in English",
      async (locale) => {
        const { space, channel } = await world.table();
        const admin = space.person("Admin", { locale, admin: true });
        const lastMonth = await admin.command(channel, "leaderboard", { period: "last month" });
        expect(lastMonth.text).not.toContain("last month");
        const week = await admin.command(channel, "leaderboard", {
          period: said(locale, CHOICE_WORDS.week).toUpperCase(),
        });
        expect(week.text).toContain(said(locale, STANDINGS_WORDS.period({ period: "week" })));
        const on = said(locale, SETTING_WORDS.on);
        expect((await admin.command(channel, "settings", { sites: on })).text).toContain(
          `sites · ${on}`,
        );
        const race = await admin.command(channel, "race", {
          mode: said(locale, MODE_CHOICE_WORDS.speed),
        });
        expect((await loadRace(world.bot.runtime, gameOf(race))).rules.mode).toBe("speed");
      },
    );

    test("a title in one's own language gets a hint, if that is not the wiki's", async () => {
      const { space, channel, ann } = await world.table();
      const uta = space.person("Uta", { locale: "de" });
      const hint = said(
        "de",
        COURSE_WORDS.otherLanguage({ language: "Englisch", option: "lang:de" }),
      );
      expect((await uta.command(channel, "race", { target: "Seite C" })).text).toContain(hint);
      expect(
        (await uta.command(channel, "match", { courses: "Seite A -> Seite C" })).text,
      ).toContain(hint);
      expect((await ann.command(channel, "race", { target: "Seite C" })).text).not.toContain(
        "lang:",
      );
      await uta.command(channel, "race", { target: "Seite C", lang: "de" });
      await shownIn(channel, "Seite C");
    });
  },
  { wiki: { ...ring("Page"), languages: { de: ring("Seite"), fr: ring("Feuille") } } },
);

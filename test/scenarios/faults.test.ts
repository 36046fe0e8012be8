import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { checkLogs, checkProcesses } from "../../bot/doctor/check-games.ts";
import { createLog } from "../../bot/log.ts";
import { start } from "../../bot/wiring/start.ts";
import { startRace } from "../../jobs/games/race/open.ts";
import { loadRace } from "../../jobs/games/referee.ts";
import { connect } from "../../jobs/redis/connection.ts";
import { spaceKey } from "../../jobs/redis/keys.ts";
import { damagedKey, logKey } from "../../jobs/store/logs.ts";
import { exportLines } from "../operations/archive.ts";
import { COFFEE } from "../support/atlas.ts";
import { ace, gameOf, PRACTICE, raceOf } from "../support/drawn.ts";
import { outage } from "../support/hold.ts";
import { onScreen, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const YEAR = 365 * 86_400_000;

function redisOf(world) {
  const held = { redis: undefined };
  beforeAll(async () => {
    held.redis = await connect(world.redis.url);
  });
  afterAll(() => held.redis.disconnect());
  return held;
}

/** Takes the log's lines about something, which a scenario may not otherwise leave behind. */
function takeLogged(world, words: string) {
  const lines = world.logged.filter((line) => line.includes(words));
  for (const line of lines) world.logged.splice(world.logged.indexOf(line), 1);
  return lines;
}

onBothPlatforms((world) => {
  const held = redisOf(world);

  test.each([
    ["is not JSON", "{oops"],
    ["has the wrong shape", '{"v":2,"type":"hopped","at":1,"runner":"jev"}'],
    ["names a stranger", '{"v":2,"type":"touched","at":1,"runner":"nobody"}'],
  ])(
    "a game with an event that %s is set aside and named, and no other suffers",
    async (_, line) => {
      const { ann, bob, channel, space, race, shown } = await world.table();
      const other = await bob.command(space.channel(), "challenge", {
        start: "Tea",
        target: "Egypt",
      });
      const { board } = await race([ann]);
      const { id } = await raceOf(world, board);
      await expect
        .poll(async () => (await world.bot.runtime.agenda.at(id)) - world.now())
        .toBeGreaterThan(6000);
      await held.redis.rpush(logKey(id), line);
      const named = [
        { status: "failed", detail: expect.stringMatching(new RegExp(`${id}.*Event \\d+`)) },
      ];
      expect(await checkLogs(held.redis)).toMatchObject(named);

      expect(
        (await bob.command(channel, "challenge", { start: "Brazil", target: "Ethiopia" })).text,
      ).toContain("· hop 1");
      expect(takeLogged(world, "is damaged")).toEqual([expect.stringContaining(id)]);
      expect((await walk(bob, other, "Coffee")).text).toContain("· hop 2");
      expect((await ann.forge(board, `move.${id}`)).text).toContain("no longer here");
      await ann.command(channel, "race", { ...COFFEE, watch: true });
      await shown("Jev arrived");
      expect(await checkLogs(held.redis)).toMatchObject(named);
      await held.redis.del(damagedKey(id));
      expect(await checkLogs(held.redis)).toEqual([]);
    },
  );

  test("one racer's refusal ends its lane, with its cost, and the result stands without it", async () => {
    const { ann, channel, race, shown } = await world.table();
    let asked = 0;
    world.models.fault = ({ api }) => (api === "chat" && ++asked > 1 ? "no-credit" : undefined);
    const { panels } = await race([ann], { ...COFFEE, rival: "chat, jev" });
    await walk(ann, panels[0], "Europe", "Napoleon");
    const { text } = await shown("Ann wins in 2 hops");
    expect(text).toMatch(/gemini\S* 🤖 · dropped out after 1 hop.*\$0\.0+[1-9][\s\S]*no credit/);
    const record = (await ann.command(channel, "stats")).text;
    expect(record).toContain("Against Jev · won 1, lost 0");
    expect(record).not.toContain("gemini");
  });

  test("while a page keeps failing, the wait has a bound and the player can pick again", async () => {
    const { ann, race } = await world.table();
    const { panels } = await race([ann]);
    const wiki = outage("500", "500");
    onTestFinished(wiki.release);
    world.wiki.fault = (_, title) => (title === "Ethiopia" ? wiki.answer() : undefined);
    await ann.pick(panels[0], "Ethiopia");
    const waiting = await onScreen(ann, /Waiting for the wiki.*After 2 min 30 s/);
    expect(Object.keys(waiting.buttons)).toEqual(["Look again", "Pick again", "Give up"]);
    const again = await ann.press(waiting, "Pick again");
    expect((await walk(ann, again, "Europe", "Napoleon")).text).toContain("You arrived in 2 hops");
  });

  test("while a model hangs, a watched race says for how long, and can be cancelled", async () => {
    const { ann, channel, shown } = await world.table();
    const jev = outage("500", "500");
    onTestFinished(jev.release);
    world.models.fault = jev.answer;
    await ann.command(channel, "race", { ...COFFEE, watch: true });
    await ann.press(await shown(/Waiting for Jev.*After 2 min 30 s/), "Cancel");
    await shown("Cancelled by its starter");
  });

  test("picks of a dead link have a rate, and add little to the log", async () => {
    const { ann, channel } = await world.table();
    const panel = await ann.command(channel, "challenge", COFFEE);
    let reply = await walk(ann, panel, "Lost page");
    const { length } = await world.bot.runtime.logs.load((await raceOf(world, panel)).id);
    for (let i = 0; i < 100 && !reply.text.includes("a lot of clicks"); i++) {
      reply = await ann.pick(reply, "Lost page");
    }
    expect(reply.text).toMatch(/a lot of clicks. Try again in \d s/);
    expect((await world.bot.runtime.logs.load(gameOf(panel))).length).toBeLessThan(length + 5);
  });

  test("a race that is opened again keeps its first course and its winning links", async () => {
    const rt = world.bot.runtime;
    const place = { platform: "web", space: "twice", channel: "one" } as const;
    const wish = {
      id: "twice",
      kind: "live",
      place,
      racers: [],
      lang: "en",
      settings: await rt.spaces.settings("web:twice"),
    } as const;
    await startRace(rt, { ...wish, start: "Coffee", target: "Napoleon" });
    await startRace(rt, { ...wish, start: "Brazil", target: "United States" });
    const race = await loadRace(rt, "twice");
    const page = await rt.pins.reader(race, rt.wikis("en"), "player")("Portugal");
    expect([race.course.start, page.toTarget]).toEqual(["Coffee", ["Napoleon Bonaparte"]]);
  });

  test("a worker with another wiki and no token takes no work, and is named", async () => {
    const lines: string[] = [];
    const blank = {
      WIKI_URL: undefined,
      WIKI_CONTACT: undefined,
      DISCORD_TOKEN: undefined,
      SLACK_BOT_TOKEN: undefined,
      SLACK_CLIENT_ID: undefined,
    };
    const settings = { ...world.settings, ...blank };
    const log = createLog(settings, { write: (line) => lines.push(line) });
    const odd = await start(settings, "worker", world.redis.url, log, { now: world.now });
    onTestFinished(() => odd.stop());

    const { ann, race, shown } = await world.table();
    await walk(ann, (await race([ann])).panels[0], "Europe", "Napoleon");
    expect((await shown("Ann wins in 2 hops")).text).toContain("Ottoman Empire → Egypt");
    expect(await odd.runtime.metrics.registry.metrics()).not.toMatch(
      /^wikirace_(hop|chat|games)\w+\{/m,
    );
    const said = [
      /worker with pid \d+ .*reads the practice wiki/,
      new RegExp(`no token for ${world.chat.name}`),
    ];
    expect(lines).toEqual(said.map((words) => expect.stringMatching(words)));
    expect(await checkProcesses(held.redis)).toMatchObject(
      said.map((words) => ({ status: "failed", detail: expect.stringMatching(words) })),
    );
  });
});

describe("on drawn courses, with no key", () =>
  onBothPlatforms(
    (world) => {
      const held = redisOf(world);

      test("a crowd's joins and picks are taken in turn, with no append wasted", async () => {
        const { ann, channel, space, shown } = await world.table();
        const { id } = await raceOf(world, await ann.command(channel, "daily"));
        const board = await shown("Daily");
        const append = vi.spyOn(world.bot.runtime.logs, "append");
        const crowd = Array.from({ length: 40 }, (_, i) => space.person(`P${i}`));
        const panels = await Promise.all(crowd.map((person) => person.press(board, "Join")));
        await Promise.all(crowd.map((person, i) => person.pick(panels[i], 0)));
        const { runs } = await raceOf(world, board);
        expect(
          [...runs.values()].filter((run) => !run.racer && run.hops.length === 1),
        ).toHaveLength(40);
        const wasted = append.mock.settledResults.filter(
          ({ value }, i) => !value && append.mock.calls[i][0].game.id === id,
        );
        append.mockRestore();
        expect(wasted).toEqual([]);
      });

      test("claims whose log was deleted are cleared", async () => {
        const { ann, channel, space } = await world.table();
        const daily = await raceOf(world, await ann.command(channel, "daily"));
        const live = gameOf(await ann.command(channel, "race"));
        await world.idle();
        await held.redis.del(logKey(daily.id), logKey(live));
        expect(gameOf(await ann.command(channel, "daily"))).not.toBe(daily.id);
        expect((await ann.command(channel, "race")).text).not.toMatch(/already on|just ending/);
        const holders = await held.redis.hvals(
          spaceKey(`${world.chat.name}:${space.id}`, "claims"),
        );
        expect(holders.filter((id) => [daily.id, live].includes(id))).toEqual([]);
        takeLogged(world, "is gone");
      });

      test("the daily's line and /stats give one streak, and the record is against Scout", async () => {
        const { ann, channel, shown } = await world.table();
        const play = async () => (await ace(world, ann, await ann.command(channel, "daily"))).text;
        await play();
        await world.wait(86_400_000);
        await shown("Ann wins");
        expect(await play()).toContain("streak 2");
        const stats = (await ann.command(channel, "stats")).text;
        expect(stats).toContain("2 days, best 2");
        expect(stats).toContain("Against Scout · won 1, lost 0");
        const table = (await ann.command(channel, "leaderboard")).text;
        expect(table).toContain("1–0 v Scout");
        expect(stats + table).not.toContain("Jev");
      });

      test("games opened while the clock was a year ahead give way to the real day's", async () => {
        const { ann, admin, channel, shown } = await world.table();
        await world.wait(YEAR);
        await admin.command(channel, "settings", { "daily-channel": `<#${channel.id}>` });
        await ace(world, ann, await ann.command(channel, "daily"));
        await world.wait(86_400_000);
        await shown("Ann wins");
        const ahead = await raceOf(world, await ann.command(channel, "daily"));
        await world.wait(-YEAR - 86_400_000);

        await shown("while the bot’s clock was wrong");
        const real = await raceOf(world, await ann.command(channel, "daily"));
        expect(real.daily?.day).toBe((ahead.daily?.day ?? 0) - 366);
        const space = `${world.chat.name}:${real.place.space}`;
        await expect.poll(() => world.bot.runtime.mornings.at(space)).toBe(real.closesAt);
      });

      test("a Redis that is out of memory is unhealthy, and can still be exported", async () => {
        await held.redis.config("SET", "maxmemory", "1");
        try {
          expect((await fetch(`${world.chat.botUrl}/healthz`)).status).toBe(503);
          expect((await exportLines(held.redis)).join()).toContain('"name":"Ann"');
        } finally {
          await held.redis.config("SET", "maxmemory", "0");
        }
        expect((await fetch(`${world.chat.botUrl}/healthz`)).status).toBe(200);
        takeLogged(world, "OOM");
      });
    },
    { env: { ...PRACTICE, AI_GATEWAY_API_KEY: "" } },
  ));

import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { presentRace } from "../../core/games/race/present.ts";
import { FORMAT } from "../../core/games/upgrade.ts";
import { openStore, type Store } from "../../jobs/store/store.ts";
import { emptyRedis, exportLines, importLines } from "../operations/archive.ts";
import { readKeys } from "../operations/stored.ts";
import { runCli } from "../support/cli.ts";
import type { Person, Seen } from "../support/platform.ts";
import { type Club, follow, foundClub, type OldGame, panelListing } from "./club.ts";
import { type Installation, startInstallation, YESTERDAY } from "./installation.ts";
import { buildRelease, haveRelease, RELEASES } from "./release.ts";
import { currentStandings, releasedStandings } from "./standings.ts";

const BUILD_MS = 600_000;

/** How many of a club's games were over when the release stopped. */
const OVER = 9;

const messageIds = ({ channel }: OldGame) => channel.messages().map(({ id }) => id);
const editsOf = ({ channel }: OldGame, id: string) =>
  channel.messages().find((message) => message.id === id).history.length;

/** Presses My panel, which each release has labelled in its own way. */
const reopen = (person: Person, on: Seen) =>
  person.press(
    on,
    Object.keys(on.buttons).find((label) => on.buttons[label].startsWith("move.")),
  );

// One story in order. What it asserts is behaviour and data, so that rewording breaks none of it.
describe.runIf(RELEASES.every(haveRelease)).each(RELEASES)("from $commit", ({ commit, format }) => {
  const hasMatches = format > 1;
  let release: string;
  let site: Installation;
  let store: Store;
  let exported: string;
  let stoppedAt: number;
  /** For each platform, what the release left. */
  const left = {};

  const load = async ({ id }: OldGame, from = store) => (await from.logs.load(id)).game;

  const pastGames = ({ history }: Store, space: string) =>
    history.list(space, undefined, { from: 0, most: 100, partOf: undefined });

  beforeAll(async () => {
    [release, site] = await Promise.all([buildRelease(commit), startInstallation()]);
    await site.serve([...YESTERDAY, release]);
    const clubs = await Promise.all(site.chats.map((chat) => foundClub(site, chat)));
    async function inEachClub<T>(play: (club: Club) => Promise<T>) {
      const played = await Promise.all(clubs.map(play));
      await site.atRest();
      return played;
    }
    await inEachClub((club) => club.playYesterday());
    expect(await site.stop()).toEqual([]);
    site.skipToToday();
    await site.serve([release]);
    const finished = await inEachClub((club) => club.playToday());
    site.models.fault = () => "no-credit";
    await inEachClub((club) => club.watch());
    site.models.fault = undefined;
    const open = await inEachClub((club) =>
      club.forgetCyd().then(() => club.leaveOpen(hasMatches)),
    );
    exported = (await runCli(["export"], { env: site.env, program: [release] })).stdout;
    expect(await site.stop()).toEqual([]);

    stoppedAt = site.now();
    for (const [i, club] of clubs.entries()) {
      const standings = await releasedStandings(site.redis, club.name, stoppedAt, format);
      const posted = club.games.map(messageIds);
      const sealed = open[i].live.channel.messages().at(-1);
      const result = finished[i].channel.messages().at(-1);
      const old = { friendly: finished[i], ...open[i], standings, posted, sealed, result };
      left[club.chat.name] = { ...club, ...old };
    }
    await site.serve();
    store = await openStore(site.redis);
  }, BUILD_MS);
  afterAll(() => site?.close());

  const onEach = (title: string, check: (old) => Promise<void>, applies = true) =>
    test.each(applies ? ["discord", "slack"] : [])(`${title}, on %s`, (name) => check(left[name]));

  onEach("every game is as it was left", async ({ games }) => {
    const loaded = await Promise.all(games.map((game) => load(game)));
    const states = loaded.map((game) => `${game.kind ?? game.type} ${game.closed?.outcome}`);
    expect(states.slice(0, OVER)).toEqual([
      "daily finished",
      ...Array(5).fill("live finished"),
      "live cancelled",
      "hunt finished",
      "watch void",
    ]);
    expect(states.slice(OVER).sort()).toEqual(
      ["challenge", "daily", "live", ...(hasMatches ? ["match"] : [])].map(
        (kind) => `${kind} undefined`,
      ),
    );
  });

  onEach("standings, settings and people are the same", async ({ name, standings, people }) => {
    expect(await currentStandings(site.redis, name, stoppedAt, format)).toEqual(standings);
    const ann = await store.people.find(name, people.ann.id);
    const { week, month } = await currentStandings(site.redis, name, stoppedAt);
    expect([week[ann].points, month[ann].points]).toEqual([39, 39]);
    expect(standings.all[ann]).toMatchObject({
      rated: 4,
      friendlies: 2,
      friendlyWins: 1,
      against: { Jev: { won: 5, lost: 1 } },
      skill: { mu: expect.any(Number) },
      streak: { days: 1 },
    });
    expect(await store.people.find(name, people.cyd.id)).toBeUndefined();
    expect(await store.spaces.settings(name)).toMatchObject({
      hopLimit: 8,
      banned: [{ lang: "en", title: "Stop 899" }],
    });
  });

  onEach("the history has the races that were played", async ({ name, games }) => {
    const listed = (await pastGames(store, name)).map(({ game }) => game);
    expect(listed.sort()).toEqual(
      games
        .slice(0, 6)
        .map(({ id }) => id)
        .sort(),
    );
  });

  test("the release's export imports, to the same games and standings", async () => {
    const { redis, env } = await emptyRedis();
    const run = await runCli(["import", "old.jsonl"], { env, files: { "old.jsonl": exported } });
    expect(run.code, run.stderr).toBe(0);
    const imported = await openStore(redis);
    for (const { name, standings, games } of Object.values(left)) {
      expect(await currentStandings(redis, name, stoppedAt, format)).toEqual(standings);
      expect(await imported.spaces.settings(name)).toEqual(await store.spaces.settings(name));
      expect(await pastGames(imported, name)).toEqual(await pastGames(store, name));
      // The upgraded bot has been running, and may have noted the stop as an outage by now.
      const withoutOutages = ({ pauses: _, pausedUntil: __, ...game }) => game;
      for (const game of games)
        expect(withoutOutages(await load(game, imported))).toEqual(
          withoutOutages(await load(game)),
        );
    }
  });

  onEach(
    "format 1's lists of links give way to new panels",
    async ({ people, live, challenge, daily }) => {
      const { dee, fay, ann } = people;
      for (const [person, game] of [
        [dee, live],
        [fay, challenge],
        [ann, daily],
      ]) {
        expect(await person.links(await reopen(person, game.board))).toContain(game.route[1]);
      }
    },
    format === 1,
  );

  onEach("a live race goes on from an old panel and an old card", async (old) => {
    const { live, people, name } = old;
    const before = messageIds(live).map((id) => [id, editsOf(live, id)]);
    // By today's rules a latecomer practises, outside the race.
    await people.admin.press(live.board, "Join");
    await panelListing(people.admin, live.route[0]);
    await follow(people.dee, live.route.slice(1));
    const reopened = await reopen(people.eve, old.sealed);
    expect(await people.eve.links(reopened)).toContain(live.route[1]);
    await follow(people.eve, live.route.slice(1));
    await site.atRest();
    expect(await store.standings.ledger(name)).toContain(live.id);

    const { runs } = await load(live);
    expect([...runs.values()].map(({ status }) => status)).toEqual(Array(3).fill("arrived"));
    // A board, a card for each of Jev's hops, and the result, of which the old ones are reused.
    expect(messageIds(live)).toHaveLength(1 + live.route.length + 1);
    expect(messageIds(live).slice(0, before.length)).toEqual(before.map(([id]) => id));
    for (const [id, edits] of [before[0], before.at(-1)]) {
      expect(editsOf(live, id)).toBeGreaterThan(edits);
    }
  });

  onEach("a challenge and a daily go on, and their old boards let people in", async (old) => {
    const { challenge, daily, people, name } = old;
    const edits = [challenge, daily].map((game) => editsOf(game, game.board.id));
    await people.gus.press(challenge.board, "Join");
    await people.bob.press(daily.board, "Join");
    await Promise.all([
      follow(people.fay, challenge.route.slice(1)),
      follow(people.gus, challenge.route.slice(0, -1)),
      follow(people.ann, daily.route.slice(1)),
      follow(people.bob, daily.route),
    ]);
    await site.atRest();
    for (const [i, game] of [challenge, daily].entries()) {
      expect(messageIds(game)).toEqual([game.board.id]);
      expect(editsOf(game, game.board.id)).toBeGreaterThan(edits[i]);
    }
    const { runs } = await load(daily);
    expect([...runs.values()].map(({ status }) => status)).toEqual(Array(3).fill("arrived"));

    // Today's daily is still the release's.
    await people.cyd.command(daily.channel, "daily");
    expect((await load(daily)).runs.size).toBe(4);
    await follow(people.gus, challenge.route.slice(-1));
    await expect.poll(() => store.standings.ledger(name)).toContain(challenge.id);
    // Under today's scoring, Fay and Gus would share the place.
    expect(presentRace(await load(challenge)).verdict.how).toBe("thinking-time");
  });

  onEach(
    "a match goes on from its round's panels, and is scored as it began",
    async (old) => {
      const { match, round, people, name } = old;
      await follow(people.hal, round.route.slice(1));
      await follow(people.ivy, round.route.slice(1));
      await expect.poll(() => store.standings.ledger(name)).toContain(match.id);
      const [hal, ivy] = await Promise.all(
        [people.hal, people.ivy].map(({ id }) => store.people.find(name, id)),
      );
      const { all, week, month } = await currentStandings(site.redis, name, site.now());
      expect([all[hal].matchWins, all[ivy].matchWins]).toEqual([1, undefined]);
      for (const table of [week, month]) {
        expect([table[hal].points, table[ivy].points]).toEqual([26, 13]);
        expect(Object.values(table[hal].scored)).toEqual([2]);
      }
    },
    hasMatches,
  );

  test("an export of the upgraded data imports to the same standings", async () => {
    await site.atRest();
    const { redis } = await emptyRedis();
    await importLines(redis, await exportLines(site.redis));
    for (const { name } of Object.values(left)) {
      expect(await currentStandings(redis, name, site.now())).toEqual(
        await currentStandings(site.redis, name, site.now()),
      );
    }
  });

  onEach("nothing is posted again for a game that was over", async ({ games, posted }) => {
    await site.atRest();
    expect(games.slice(0, OVER).map(messageIds)).toEqual(posted.slice(0, OVER));
  });

  onEach("an old result's Rematch opens the same course", async (old) => {
    const { friendly, result, people, name } = old;
    const before = await store.claims.openGames(name);
    await people.bob.press(result, "Rematch");
    const [id] = (await store.claims.openGames(name)).filter((one) => !before.includes(one));
    const { start, target } = (await load(friendly)).course;
    expect((await load({ id })).course).toMatchObject({ start, target });
  });

  test("neither program logged an error, or sent what a service refuses", async () => {
    expect(await site.stop()).toEqual([]);
    expect(site.violations()).toEqual([]);
  });

  test("the release refuses the upgraded data, and leaves it be", async () => {
    const kept = () =>
      Promise.all(["format", "log:*", "space:*"].map((k) => readKeys(site.redis, `wikirace:${k}`)));
    const before = await kept();
    const { code, stderr } = await runCli(["serve"], { env: site.env, program: [release] });
    expect(stderr).toContain(`format ${FORMAT}`);
    expect(code).toBe(3);
    expect(await kept()).toEqual(before);
  });
});

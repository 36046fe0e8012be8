import fc from "fast-check";
import type { Redis } from "ioredis";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { Race } from "../../core/games/race/race.ts";
import { resultOf } from "../../core/games/race/result.ts";
import { recount } from "../../jobs/games/recount.ts";
import { connect } from "../../jobs/redis/connection.ts";
import { spaceKey } from "../../jobs/redis/keys.ts";
import { logKey, writeEvent } from "../../jobs/store/logs.ts";
import { openStore, type Store } from "../../jobs/store/store.ts";
import { readKeys } from "../operations/stored.ts";
import { OPENED, tabletop } from "../support/races.ts";
import { startRedis } from "../support/redis.ts";
import { PLAYERS, SEED } from "./random-race.ts";

const SPACE = "discord:1";
const RACES = 12;
const DAY = 86_400_000;

let server: Awaited<ReturnType<typeof startRedis>>;
let redis: Redis;
beforeAll(async () => {
  server = await startRedis();
  redis = await connect(server.url);
});
afterAll(async () => {
  redis.disconnect();
  await server.close();
});

/** How many hops each player takes. With 0 they stay away, and with 1 they give up. */
const plan = fc.record({
  drawn: fc.constantFrom(true, true, true, false),
  jev: fc.integer({ min: 2, max: 4 }),
  hops: fc.tuple(...PLAYERS.map(() => fc.integer({ min: 0, max: 4 }))),
});

const step = fc.record({
  do: fc.constantFrom("void", "void", "restore", "bar", "unbar"),
  game: fc.nat(RACES - 1),
  player: fc.option(fc.constantFrom(...PLAYERS), { nil: undefined, freq: 2 }),
  twice: fc.boolean(),
});

/** Plays a race through the rules. The `absent` never come, so this shares no code with a void. */
function play({ drawn, jev, hops }, n: number, absent: readonly string[] = []) {
  const present = PLAYERS.filter((player, i) => hops[i] > 0 && !absent.includes(player));
  const game = tabletop({
    id: `race${n}`,
    at: OPENED.at + n * 3 * DAY,
    drawn,
    starter: present[0],
  });
  const route = (length: number) => [...["A", "B", "C"].slice(0, length - 1), "Target"];
  for (const player of present) game.join(player);
  game.act({ do: "go", runner: present[0] });
  game.run("jev", ...route(jev));
  for (const player of present) {
    const i = PLAYERS.indexOf(player);
    game.now += 1000;
    game.run(player, ...(hops[i] > 1 ? route(hops[i]) : ["A"]));
    if (hops[i] === 1) game.act({ do: "give-up", runner: player });
  }
  game.act({ do: "settle" });
  return game;
}

async function count(store: Store, race: Race) {
  const result = resultOf(race);
  if (result) await store.standings.count(result);
}

/** All that the standings store. How long a run took depends on who else was there, so times are left out. */
async function standings() {
  const keys = Object.entries(await readKeys(redis, spaceKey(SPACE, "*")));
  const own = keys.filter(([name]) => /:(rows|ranks|season|placings|draft):|:gains$/.test(name));
  return JSON.parse(
    JSON.stringify(Object.fromEntries(own)).replace(/,\\"bestRuns\\":\[.*?\]/g, ""),
  );
}

test("after any voids, restores and bars, the standings are those of the games that are left", async () => {
  const seen = { voids: 0, runs: 0, bars: 0 };
  const plans = fc.array(plan, { minLength: RACES, maxLength: RACES });
  const steps = fc.array(step, { minLength: 1, maxLength: 10, size: "max" });
  const property = fc.asyncProperty(plans, steps, fc.boolean(), async (plans, steps, fromLogs) => {
    await redis.flushall();
    const store = await openStore(redis);
    const games = plans.map((one, n) => play(one, n));
    for (const { race, log } of games) await redis.rpush(logKey(race.id), ...log.map(writeEvent));

    const voided = new Set<string>();
    const barred = new Set<string>();
    const going = [];
    let next = 0;
    for (const { game, player, twice, do: deed } of steps) {
      while (next <= game) await count(store, games[next++].race);
      // The logs alone must be enough.
      if (fromLogs) await redis.del(spaceKey(SPACE, "credits"));
      const whose = deed.endsWith("bar") ? (player ?? "ann") : player;
      const on = deed.endsWith("bar") ? {} : { game: `race${game}`, parts: [] };
      for (let i = 0; i <= Number(twice); i++) {
        await store.moderation.record(SPACE, {
          do: deed,
          at: 0,
          by: "admin",
          player: whose,
          ...on,
        });
        // Nobody waits for a recount, so the next results and the next actions run into it.
        going.push(recount(store, SPACE));
      }
      if (deed === "bar") barred.add(whose);
      if (deed === "unbar") barred.delete(whose);
      if (deed === "void") voided.add(`${game} ${player}`);
      if (deed === "restore") {
        for (const one of player ? [player] : [undefined, ...PLAYERS])
          voided.delete(`${game} ${one}`);
      }
    }
    while (next < RACES) await count(store, games[next++].race);
    await Promise.all(going);
    const live = await standings();

    await redis.flushall();
    for (const [n, one] of plans.entries()) {
      const absent = PLAYERS.filter((player) => voided.has(`${n} ${player}`));
      if (!voided.has(`${n} undefined`)) await count(store, play(one, n, absent).race);
    }
    for (const ranks of await redis.keys(spaceKey(SPACE, "ranks", "*"))) {
      for (const player of barred) await redis.zrem(ranks, player);
    }
    expect(live).toEqual(await standings());
    seen.bars += barred.size;
    for (const one of voided) seen[one.endsWith("undefined") ? "voids" : "runs"]++;
  });
  await fc.assert(property, { seed: SEED, numRuns: 40 });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
});

test("a result whose rows were read before a recount is not written over it", async () => {
  await redis.flushall();
  const store = await openStore(redis);
  const [first, second] = [0, 1].map((n) => play({ drawn: true, jev: 3, hops: [2, 0, 0, 0] }, n));
  await count(store, first.race);
  let interrupted = false;
  const slow = await connect(server.url);
  const { hmget } = slow;
  slow.hmget = async (...args) => {
    const rows = await hmget.apply(slow, args);
    if (!interrupted && args[0].endsWith(":all")) {
      interrupted = true;
      await store.moderation.record(SPACE, {
        do: "void",
        game: "race0",
        parts: [],
        at: 0,
        by: "a",
      });
      await recount(store, SPACE);
    }
    return rows;
  };
  await count(await openStore(slow), second.race);
  slow.disconnect();
  expect(interrupted).toBe(true);
  expect((await store.standings.allTime(SPACE, "ann"))?.row.rated).toBe(1);
});

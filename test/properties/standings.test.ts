import fc from "fast-check";
import type { Redis } from "ioredis";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PERIODS } from "../../core/calendar.ts";
import type { Race } from "../../core/games/race/race.ts";
import { resultOf } from "../../core/games/race/result.ts";
import { addResult } from "../../core/standings/add-result.ts";
import type { Result } from "../../core/standings/result.ts";
import { type Rows, ratingOf } from "../../core/standings/row.ts";
import { connect } from "../../jobs/redis/connection.ts";
import { createStandings } from "../../jobs/store/standings.ts";
import { OPENED, tabletop } from "../support/races.ts";
import { startRedis } from "../support/redis.ts";
import { PLAYERS, play, SEED, script } from "./random-race.ts";

const AT = { now: OPENED.at, timeZone: "UTC", rival: "Jev" };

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

const scripts = fc.array(script, { minLength: 5, maxLength: 25, size: "max" });

test("each result is counted once, and standings rebuilt from the logs equal the live ones", async () => {
  const standings = createStandings(redis);
  const tables = () =>
    Promise.all(PERIODS.map((period) => standings.table("discord:1", period, undefined, AT)));
  let counted = 0;
  const property = fc.asyncProperty(scripts, async (all) => {
    const races = all.map(
      (played, i) => play(played, undefined, { terms: { id: `race${i}` } }).race,
    );
    const results = new Map(
      races.flatMap((race) => resultOf(race) ?? []).map((result) => [result.game, result]),
    );
    await redis.flushall();
    await Promise.all([...results.values(), ...results.values()].map(standings.count));
    const live = await tables();
    const ledger = await standings.ledger("discord:1");

    expect(ledger.toSorted()).toEqual([...results.keys()].sort());
    for (const player of PLAYERS) {
      const counts = (race: Race) =>
        race.closed?.outcome === "finished" &&
        race.runs.has(player) &&
        !race.runs.get(player)?.exclusion &&
        race.runs.get(player)?.status !== "cut-off";
      const row = (await standings.allTime("discord:1", player))?.row;
      expect((row?.rated ?? 0) + (row?.friendlies ?? 0)).toBe(races.filter(counts).length);
    }
    await redis.flushall();
    for (const result of ledger.flatMap((id) => results.get(id) ?? []))
      await standings.count(result);
    expect(await tables()).toEqual(live);
    counted += ledger.length;
  });
  await fc.assert(property, { seed: SEED, numRuns: 30 });
  expect(counted).toBeGreaterThan(100);
});

test("no friendly, practice run or run that fell short ever lifts a rating", () => {
  const property = fc.property(scripts, (all) => {
    let rows: Rows = new Map();
    for (const { race } of all.map((played) => play(played))) {
      const result = resultOf(race);
      if (!result) continue;
      const after = new Map([...rows, ...addResult(rows, result, "all")]);
      for (const player of PLAYERS) {
        const run = race.runs.get(player);
        const earned = race.drawn && run?.status === "arrived" && !run.exclusion;
        if (!earned)
          expect(ratingOf(after.get(player)) ?? 1000).toBeLessThanOrEqual(
            ratingOf(rows.get(player)) ?? 1000,
          );
      }
      rows = after;
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 150 });
});

test("sharing last place with a strong runner lifts no rating", () => {
  const game = tabletop();
  for (const player of ["ann", "bob"]) game.join(player);
  game.act({ do: "go", runner: "ann" });
  game.run("bob", "A", "Target");
  game.run("jev", "A", "B", "C", "D");
  game.run("ann", "A");
  game.act({ do: "give-up", runner: "ann" });
  const result = resultOf(game.race) as Result;
  const strong = [...addResult(new Map(), result, "all")].filter(([id]) => id !== "ann");
  const rows = new Map(strong.map(([id, row]) => [id, { ...row, skill: { mu: 60, sigma: 2 } }]));
  expect(ratingOf(addResult(rows, result, "all").get("ann"))).toBe(1000);
});

test("the asker's own place and Jev's row are shown, however far down they stand", async () => {
  await redis.flushall();
  const standings = createStandings(redis);
  for (let i = 0; i < 15; i++) {
    const game = tabletop({
      id: `race${i}`,
      starter: "loser",
      course: { ...OPENED.course, hopLimit: 12 },
    });
    for (const player of [`winner${i}`, "loser"]) game.join(player);
    game.act({ do: "go", runner: "loser" });
    game.run(`winner${i}`, "A", "Target");
    game.run("jev", "A", "B", "C", "D", "E", "F", "Target");
    game.run("loser", "A");
    game.act({ do: "give-up", runner: "loser" });
    const result = resultOf(game.race);
    if (result) await standings.count(result);
  }
  const {
    standings: rows,
    runners,
    season,
  } = await standings.table("discord:1", "week", "loser", AT);
  expect([runners, season]).toEqual([17, { rival: "Jev", humans: 15, racer: 0 }]);
  expect(rows.map(({ place }) => place)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 16, 17]);
  expect(rows.slice(10).map(({ id }) => id)).toEqual(["racer:Jev", "loser"]);
});

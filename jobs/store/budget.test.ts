import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { JEV_USD_PER_TOKEN } from "../../core/models/decide.ts";
import { createTariff, FREE } from "../../core/models/tariff.ts";
import { startRedis } from "../../test/support/redis.ts";
import { connect } from "../redis/connection.ts";
import { key } from "../redis/keys.ts";
import { type Budget, createBudget } from "./budget.ts";

let server: Awaited<ReturnType<typeof startRedis>>;
let redis: Awaited<ReturnType<typeof connect>>;
let budget: Budget;
beforeAll(async () => {
  server = await startRedis();
  redis = await connect(server.url);
  budget = createBudget(redis);
});
beforeEach(() => redis.flushall());
afterAll(async () => {
  redis.disconnect();
  await server.close();
});

const CAPS = { spaceUsd: 1, totalUsd: 10 };
const UNTRIED = { likelyUsd: 0.1, mostUsd: Infinity };
const game = (id, space = "a") => ({
  id,
  type: "race",
  at: 0,
  place: { platform: "discord", space, channel: "c" },
});
const bookedUsd = async () =>
  Number(await redis.hget(key("spending", "1970-01-01"), "total")) / 1e9;

/** A question of 255 links, to a model that has answered one at its price. */
function quoteAt(price) {
  const tariff = createTariff({ listed: () => price });
  tariff.charge({ input: 2600, output: 0 }, undefined);
  return tariff.quote(3000);
}
const JEV = quoteAt({ input: JEV_USD_PER_TOKEN, output: 0 });

/** Starts calls until one must wait. */
async function fill(quote, space = "a") {
  const calls = [];
  for (;;) {
    const call = await budget.hold(game("daily", space), quote, CAPS);
    if (call === "wait") return calls;
    calls.push(call);
  }
}

test("the default cap lets some 70 of Jev's calls run at once, and a free model's four", async () => {
  expect((await fill(JEV)).length).toBeGreaterThan(70);
  expect(await fill(quoteAt(FREE), "b")).toHaveLength(4);
});

test("calls under way neither keep races out, nor are slowed by what races set aside", async () => {
  const before = await fill(JEV);
  expect(await budget.reserve(game(1), 0.9, CAPS)).toBeUndefined();
  await Promise.all(before.map((book) => book(0)));
  expect(await fill(JEV)).toHaveLength(before.length);
});

test("a dear model leaves room for Jev, and holds up no other space", async () => {
  const dear = { likelyUsd: 0.005, mostUsd: 0.5 };
  expect(await fill(dear)).toHaveLength(2);
  expect((await fill(JEV)).length).toBeGreaterThan(30);
  expect(await fill(dear, "b")).toHaveLength(2);
});

test("a call is paid from what its race set aside, and the rest is freed", async () => {
  await budget.reserve(game(1), 0.95, CAPS);
  expect(await budget.hold(game(2), UNTRIED, CAPS)).toBe("full");
  await (await budget.hold(game(1), UNTRIED, CAPS))(0.02);
  expect(await bookedUsd()).toBeCloseTo(0.95);
  const book = await budget.hold(game(1), UNTRIED, CAPS);
  await budget.release(game(1));
  await book(0.03);
  expect(await bookedUsd()).toBeCloseTo(0.05);
});

test("the call of a worker that died stays booked, and its lease lapses", async () => {
  const [late] = await fill(UNTRIED);
  const leases = key("paid-calls", "1970-01-01");
  await redis.zadd(leases, 1, (await redis.zrange(leases, 0, 0))[0]);
  expect(await fill(UNTRIED)).toHaveLength(1);
  expect(await bookedUsd()).toBeCloseTo(0.2);
  // It was only paused, and must not free the turn that another now has.
  await late(0.1);
  expect(await fill(UNTRIED)).toEqual([]);
});

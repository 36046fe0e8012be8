import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { capSpending } from "../../bot/cli/bench/spending.ts";
import { readSettings } from "../../bot/settings.ts";
import { createRacers } from "../../bot/wiring/racers.ts";
import { takeHop } from "../../core/racers/step.ts";
import { RETRY_FOR_MS } from "../../core/service-error.ts";
import { purseOf } from "../../jobs/games/billing.ts";
import { connect } from "../../jobs/redis/connection.ts";
import { createBudget } from "../../jobs/store/budget.ts";
import { type Models, startModels } from "../stand-ins/models.ts";
import { manyLinks, sketchTurn } from "../support/hops.ts";
import { startRedis } from "../support/redis.ts";
import { SEED } from "./random-race.ts";

let models: Models;
let server: Awaited<ReturnType<typeof startRedis>>;
let redis: Awaited<ReturnType<typeof connect>>;
beforeAll(async () => {
  [models, server] = await Promise.all([startModels(), startRedis()]);
  redis = await connect(server.url);
});
afterAll(async () => {
  redis.disconnect();
  await Promise.all([models.close(), server.close()]);
});

const RUNS = { seed: SEED, numRuns: 30, endOnFailure: true };
const MODEL = "acme/big:nitro";
const priced = (id, usd) => [{ id, pricing: { prompt: usd, completion: usd } }];
const usd = fc.constantFrom(0.02, 0.07, 0.25, 0.6, 3);

const anyUsd = fc.oneof(usd, fc.constantFrom(0, 1e-6));
/** With no price for the model, each call costs anything at all, or reports nothing. */
const unpriced = fc.record({
  listed: fc.constantFrom(503, [], priced(MODEL, "-1"), priced("other", "0.00001")),
  costs: fc.array(fc.option(anyUsd, { nil: undefined }), { minLength: 1, maxLength: 6 }),
});
/** The list looks like a free server's, and only the answers speak of money. */
const unannounced = fc.record({
  listed: fc.constant([{ id: MODEL }]),
  costs: fc.array(anyUsd, { minLength: 1, maxLength: 6 }),
});
/** The price is far too low, and each call costs anything above it. */
const belied = fc.record({
  listed: fc.constantFrom(priced(MODEL, "0"), priced(MODEL, "1e-9"), priced("acme/big", "1e-8")),
  costs: fc.array(usd, { minLength: 1, maxLength: 6 }),
});
/** The cost is steady for some calls, so they go side by side, and then it rises for good. */
const rising = (listed, before, after, rival = "chat") =>
  fc.tuple(fc.integer({ min: 1, max: 8 }), fc.constantFrom(...after)).map(([calls, usd]) => ({
    listed,
    rival,
    first: Array(calls).fill(before),
    costs: [usd],
  }));
/** Up to a hundredfold. */
const jumping = fc.oneof(
  rising(priced(MODEL, "0.000005"), 0.002, [0.002, 0.05, 0.2]),
  rising([], 0.001, [0.02, 0.1], "jev"),
);
/** It seemed free, and then bills up to $0.25 a call. */
const late = fc.oneof(
  rising([{ id: MODEL }], undefined, [0.07, 0.25]),
  rising(priced(MODEL, "0"), 0, [0.07, 0.25]),
);
/** Jev's published price is wrong from the first call. */
const dearJev = fc.record({ rival: fc.constant("jev"), costs: fc.array(usd, { minLength: 1 }) });
const servers = fc.record({
  billing: fc.oneof(unpriced, unannounced, belied, jumping, late, dearJev),
  /** Every third answer is paid for, and cannot be used. */
  garbles: fc.boolean(),
});
const caps = fc.constantFrom(0, 0.01, 0.3, 1, 2.5);
const links = fc.constantFrom(3, 600);

/** Makes the server list and bill so. It gives the costs that the server has reported. */
function serve({ billing: { listed, first = [], costs }, garbles }) {
  const reported = [];
  let asked = 0;
  Object.assign(models, {
    listed,
    // An answer takes long enough for other calls to start.
    fault: () => sleep(5, garbles && ++asked % 3 === 0 ? "hollow" : undefined),
    bill({ state }) {
      const at = reported.length;
      const cost = at < first.length ? first[at] : costs[at % costs.length];
      reported.push({ space: state.target, usd: cost ?? 0 });
      return cost;
    },
  });
  return reported;
}

async function startProcess({ billing: { rival = "chat" } }) {
  const env = { ...models.env, ...models.routerEnv, CHAT_MODEL: MODEL };
  const racers = createRacers(readSettings(env));
  await racers.learnPrices([rival]);
  return () => racers.racer(rival, "full");
}

/** Two hops, or as many as there is money for. The target tells the server whose they are. */
async function race(racer, purse, linkCount, target = "Target") {
  const retry = { totalMs: RETRY_FOR_MS };
  const turn = sketchTurn(racer, { pages: { Start: manyLinks(linkCount) }, target, retry });
  try {
    for (let hop = 0; hop < 2; hop++) await takeHop({ ...turn, purse });
  } catch (error) {
    expect(error.fault?.code).toBe("overspent");
  }
}

function expectWithinOneCall(calls, capUsd) {
  const sums = calls.map(({ usd }) => usd);
  const allButOne = sums.reduce((sum, usd) => sum + usd, 0) - Math.max(0, ...sums);
  expect(allButOne).toBeLessThanOrEqual(capUsd + 1e-9);
}

test("bench passes its cap by one call at most, with any number of jobs", async () => {
  const jobs = fc.constantFrom(1, 5, 24, 64);
  await fc.assert(
    fc.asyncProperty(servers, caps, jobs, links, async (service, capUsd, jobCount, linkCount) => {
      const reported = serve(service);
      const racer = (await startProcess(service))();
      const { purse } = capSpending(capUsd);
      const size = jobCount > 5 ? 3 : linkCount;
      await Promise.all(Array.from({ length: jobCount }, () => race(racer, purse, size)));
      if (capUsd > 0) expect(reported).not.toEqual([]);
      expectWithinOneCall(reported, capUsd);
    }),
    RUNS,
  );
}, 170_000);

test("games on two workers pass each cap by one call at most", async () => {
  const game = fc.record({
    kind: fc.constantFrom("race", "daily", "hunt"),
    space: fc.constantFrom("a", "b"),
    worker: fc.nat(1),
  });
  const games = fc.array(game, { minLength: 2, maxLength: 24, size: "max" });
  await fc.assert(
    fc.asyncProperty(
      servers,
      caps,
      caps,
      games,
      links,
      async (service, spaceUsd, totalUsd, wishes, linkCount) => {
        await redis.flushall();
        const reported = serve(service);
        const workers = await Promise.all([startProcess(service), startProcess(service)]);
        const budget = createBudget(redis);
        const rt = { budget, caps: { spaceUsd, totalUsd }, metrics: { spentUsd: { inc() {} } } };
        await Promise.all(
          wishes.map(async ({ kind, space, worker }, id) => {
            const place = { platform: "discord", space, channel: "c" };
            const game = { id, type: kind === "hunt" ? "hunt" : "race", at: Date.now(), place };
            const racer = workers[worker]();
            if (
              await budget.reserve(
                game,
                2 * racer.reserveUsd,
                kind === "daily" ? undefined : rt.caps,
              )
            )
              return;
            await race(racer, purseOf(rt, game), linkCount, `${space} ${kind}`);
            await budget.release(game);
          }),
        );
        expectWithinOneCall(reported, totalUsd);
        for (const space of ["a", "b"]) {
          const own = reported.filter((call) => call.space.startsWith(space));
          expectWithinOneCall(own, spaceUsd);
          expectWithinOneCall(
            own.filter((call) => call.space.endsWith("hunt")),
            spaceUsd / 2,
          );
        }
      },
    ),
    RUNS,
  );
}, 170_000);

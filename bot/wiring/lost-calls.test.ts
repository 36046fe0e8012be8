import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { purseOn } from "../../core/models/purse.ts";
import { takeHop } from "../../core/racers/step.ts";
import { type Models, startModels } from "../../test/stand-ins/models.ts";
import { sketchTurn } from "../../test/support/hops.ts";
import { readSettings } from "../settings.ts";
import { createRacers } from "./racers.ts";

let models: Models;
beforeEach(async () => {
  models = await startModels();
});
afterEach(async () => {
  vi.useRealTimers();
  await models.close();
  expect(models.violations).toEqual([]);
});

/** What is booked for a process's first call, which fails. */
async function booked(id, door, signal?: AbortSignal) {
  const racers = createRacers(readSettings(models[door]));
  await racers.learnPrices([id]);
  const sums = [];
  const purse = purseOn(async () => (usd) => sums.push(usd));
  const sketch = { pages: { Start: ["Tea", "Milk"] }, retry: { totalMs: 0, signal } };
  await expect(
    takeHop({ ...sketchTurn(racers.racer(id, "full"), sketch), purse }),
  ).rejects.toThrow();
  expect(sums).toHaveLength(1);
  return sums[0];
}

describe.each([
  ["jev", "env", 0.042e-6],
  ["jev", "directEnv", 0.042e-6],
  ["chat", "env", 0.3e-6],
  ["chat", "routerEnv", 1e-5],
])("%s with %s", (id, door, usdPerToken) => {
  const expectPromptPaid = (usd) =>
    expect(usd).toBeGreaterThanOrEqual(models.requests[0].tokens * usdPerToken);

  test.each([
    "nonsense",
    "hang-up",
    { status: 504, body: {} },
    { status: 200, body: { error: { code: 502, message: "The provider went away" } } },
  ])("a call that ends in %j is booked", async (fault) => {
    models.fault = () => fault;
    expectPromptPaid(await booked(id, door));
  });

  test("a call that times out is booked", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    models.fault = () => {
      vi.advanceTimersByTime(120_000);
      return "silence";
    };
    expectPromptPaid(await booked(id, door));
  });

  test("a call that we give up is booked", async () => {
    const stopping = new AbortController();
    models.fault = () => {
      stopping.abort();
      return "silence";
    };
    expectPromptPaid(await booked(id, door, stopping.signal));
  });

  test.each(["429", "500", "bad-key"])("a call refused with %s is not", async (fault) => {
    models.fault = () => fault;
    expect(await booked(id, door)).toBe(0);
  });
});

test.each(["jev", "chat"])("a call to %s that cannot connect is not booked", async (id) => {
  await models.close();
  expect(await booked(id, "env")).toBe(0);
});

test.each([
  ["jev", "env", "off-list"],
  ["jev", "env", "declined"],
  ["chat", "routerEnv", "hollow"],
  ["chat", "routerEnv", { status: 200, body: { choices: "none", usage: { cost: 0.4 } } }],
  ["chat", "routerEnv", { status: 500, body: { usage: { cost: "0.4" } } }],
])("%s with %s books the cost that comes with %j", async (id, door, fault) => {
  Object.assign(models, { fault: () => fault, bill: () => 0.4 });
  expect(await booked(id, door)).toBe(0.4);
});

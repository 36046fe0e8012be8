import { createGateway, generateText, Output } from "ai";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { takeHop } from "../../core/racers/step.ts";
import { type Models, startModels } from "../../test/stand-ins/models.ts";
import { hopOn, manyLinks, sketchTurn } from "../../test/support/hops.ts";
import { readSettings } from "../settings.ts";
import { checkModels, createRacers } from "./racers.ts";

let models: Models;
beforeEach(async () => {
  models = await startModels();
});
afterEach(async () => {
  await models.close();
  expect(models.violations).toEqual([]);
});

const racers = (env = models.env) => createRacers(readSettings(env));
const racer = (id, env = models.env) => racers(env).racer(id, "full");
const small = { pages: { Start: ["Tea", "France", "Milk"] } };
const failing = (...faults) => {
  models.fault = () => faults.shift();
};
const sizes = () => models.requests.map(({ questions }) => questions.map((q) => q.options.length));

describe.each([
  ["the gateway", "env"],
  ["TypeSafe's API", "directEnv"],
])("Jev through %s", (_, door) => {
  const jev = (more = {}) => racer("jev", { ...models[door], ...more });

  test("is asked one question, and its figures are the measured ones", async () => {
    models.scorer = ({ option }) => ({ Tea: 35, France: 57, Milk: 8 })[option];
    const hop = await hopOn(jev(), small);
    expect(models.requests).toMatchObject([{ state: { current: "Start", target: "Target" } }]);
    expect(hop.ranking).toEqual([
      { title: "France", p: 0.57 },
      { title: "Tea", p: 0.35 },
      { title: "Milk", p: 0.08 },
    ]);
    expect(hop.costUsd).toBeCloseTo(models.requests[0].tokens * 0.042e-6, 10);
  });

  test("picks the last of 1,500 links, with heats in one request and a final", async () => {
    models.route("Start", "Link 1500");
    const hop = await hopOn(jev(), { pages: { Start: manyLinks(1500) } });
    expect(hop).toMatchObject({ to: "Link 1500", links: 1500 });
    expect(sizes()).toEqual([Array(6).fill(250), [30]]);
    expect(hop.costUsd).toBeCloseTo(
      (models.requests[0].tokens + models.requests[1].tokens) * 0.042e-6,
      10,
    );
  });

  test.each(["__proto__", "constructor", "300", "AT&T", "100% Pure", '"Heroes"'])(
    "is asked about %s, in its place, and picks it",
    async (link) => {
      models.route("Start", link);
      const hop = await hopOn(jev(), { pages: { Start: ["1 BC", link] }, ambiguous: [link] });
      expect(hop.to).toBe(link);
      expect(models.requests[0].questions[0].options[0]).toBe("1 BC");
    },
  );

  test("answers choices and booleans in one request", async () => {
    models.scorer = ({ instructions, option }) =>
      option ? Number(option === "7") : instructions.length / 10;
    const decision = await racers(models[door])
      .decider.ask({
        state: { question: "When?" },
        choices: [{ instructions: "Which?", options: ['"7"x', "7", "none"] }],
        booleans: ["Is", "Is it?"],
      })
      .make(undefined);
    expect(decision).toMatchObject({ choices: [{ choice: "7" }], booleans: [0.2, 0.6] });
  });
});

describe("heats", () => {
  test.each([2, 3, 26])("go deeper for a model that takes %i options", async (max) => {
    models.route("Start", "Link 701");
    const jev = racer("jev", { ...models.keylessEnv, JEV_MAX_OPTIONS: String(max) });
    const hop = await hopOn(jev, { pages: { Start: manyLinks(701) } });
    expect(hop).toMatchObject({ to: "Link 701", costUsd: 0, unpriced: true });
    expect(Math.max(...sizes().flat())).toBeLessThanOrEqual(max);
    expect(models.requests.length).toBeGreaterThan(2);
  });

  test("stay within the token limits when titles are long", async () => {
    const links = manyLinks(1700, "ع".repeat(120));
    models.route("Start", links[1699]);
    expect((await hopOn(racer("jev"), { pages: { Start: links } })).to).toBe(links[1699]);
  });

  test("are not paid for again when the final has to be retried", async () => {
    failing(undefined, "500");
    await hopOn(racer("jev"), { pages: { Start: manyLinks(256) } });
    expect(sizes()).toEqual([[128, 128], [10], [10]]);
  });

  test("that are too big for the model name JEV_MAX_OPTIONS", async () => {
    const little = await startModels({ maxOptions: 2 });
    await expect(hopOn(racer("jev", little.keylessEnv), small)).rejects.toThrow(
      "Lower JEV_MAX_OPTIONS",
    );
    await little.close();
  });
});

describe("Jev's other troubles", () => {
  test("an answer without probabilities shows none", async () => {
    failing("no-probabilities");
    expect(await hopOn(racer("jev"), small)).toMatchObject({ basis: "answer", ranking: [] });
  });

  test.each(["off-list", "empty"])("an %s answer is garbled, and is retried", async (fault) => {
    failing(fault, fault);
    await hopOn(racer("jev"), small);
    expect(models.requests).toHaveLength(3);
  });
});

describe("the chat racer", () => {
  test("picks the last of 1,500 links, with no probabilities", async () => {
    models.route("Start", "Link 1500");
    const hop = await hopOn(racer("chat"), { pages: { Start: manyLinks(1500) } });
    expect(hop).toMatchObject({ to: "Link 1500", basis: "answer", ranking: [] });
  });

  test.each(["off-list", "empty"])(
    "is asked once more after an %s answer, and pays for both",
    async (fault) => {
      models.route("Start", "France");
      failing(fault);
      const hop = await hopOn(racer("chat"), small);
      const twice = expect.closeTo(2 * models.requests[0].tokens * 0.3e-6, 10);
      expect(hop).toMatchObject({ to: "France", costUsd: twice });

      failing(fault, fault);
      const step = await takeHop(sketchTurn(racer("chat"), small));
      expect(step).toEqual({ stop: "no-answer", costUsd: twice });
      expect(models.requests).toHaveLength(4);
    },
  );

  test("sends no enum, which the gateway would refuse on a big page", async () => {
    const { AI_GATEWAY_API_KEY: apiKey, AI_GATEWAY_BASE_URL: baseURL } = models.env;
    const withEnum = generateText({
      model: createGateway({ apiKey, baseURL }).languageModel("a/b"),
      prompt: JSON.stringify({ links: manyLinks(255) }),
      output: Output.choice({ options: manyLinks(255) }),
    });
    await expect(withEnum).rejects.toMatchObject({ statusCode: 400 });
    expect(models.violations.splice(0)).toEqual([expect.stringContaining("too many states")]);

    await hopOn(racer("chat"), { pages: { Start: manyLinks(255) } });
    expect(sizes()).toEqual([[255]]);
  });

  test("a cost that the gateway leaves out is reckoned from tokens", async () => {
    failing("no-cost");
    expect((await hopOn(racer("chat"), small)).costUsd).toBeCloseTo(
      (models.requests[0].tokens + 25) * 1e-6,
      10,
    );
  });
});

describe("settings", () => {
  test.each([
    ["nothing", () => ({}), ["Scout"]],
    ["a direct key", () => models.directEnv, ["Jev", "Scout"]],
    ["a pinned Jev", () => ({ ...models.directEnv, JEV_MODEL: "jev-1.14.0" }), ["Jev", "Scout"]],
    [
      "another model",
      () => ({ ...models.keylessEnv, JEV_MODEL: "jevish:4b" }),
      ["jevish:4b", "Scout"],
    ],
    ["the gateway", () => ({ ...models.env, CHAT_MODEL: "a/b" }), ["Jev", "a/b", "Scout"]],
  ])("with %s, each racer has its real name", (_, env, names) => {
    const { available, racer } = racers(env());
    expect(available.map((id) => racer(id, "full").name)).toEqual(names);
  });

  test("direct is preferred to the gateway", async () => {
    await hopOn(racer("jev", { ...models.env, ...models.directEnv }), small);
    expect(models.requests).toMatchObject([{ api: "direct", model: "jev-latest" }]);
  });

  test("the doctor asks each model one full-sized question, and says what to fix", async () => {
    models.fault = ({ api }) => (api === "chat" ? "no-model" : undefined);
    expect(await checkModels(readSettings(models.env))).toMatchObject([
      { service: "Jev", status: "ok" },
      { status: "failed", detail: expect.stringContaining("CHAT_MODEL") },
    ]);
    expect(sizes()).toEqual([[255], [255]]);
    expect(await checkModels(readSettings({}))).toMatchObject([{ status: "warning" }]);
  });
});

import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { takeHop } from "../../core/racers/step.ts";
import { type Models, startModels } from "../../test/stand-ins/models.ts";
import { hopOn, manyLinks, sketchTurn } from "../../test/support/hops.ts";
import { readSettings } from "../settings.ts";
import { confirmModels } from "./check-models.ts";
import { checkModels, createRacers } from "./racers.ts";

let models: Models;
beforeEach(async () => {
  models = await startModels();
  models.route("Start", "France");
});
afterEach(async () => {
  await models.close();
  expect(models.violations).toEqual([]);
});

const small = { pages: { Start: ["Tea", "France", "Milk"] } };
const connect = (env, commandLine = true) => createRacers(readSettings(env), { commandLine });

describe.each([
  ["ollamaEnv", "stand-in:4b"],
  ["llamaEnv", "stand-in-8b"],
])("a server set up as %s", (door, model) => {
  const racer = () => connect({ ...models.env, ...models[door] }).racer(`chat:${model}`, "full");

  test("takes the gateway's place, and is unpriced and not free", async () => {
    models.route("Start", "Link 600");
    models.say = (title) =>
      `<think>Link 1? No.</think>\n\nI would pick **${title.toUpperCase()}**.`;
    const hop = await hopOn(racer(), { pages: { Start: manyLinks(600) } });
    expect(hop).toMatchObject({ to: "Link 600", costUsd: 0, unpriced: true });
    expect(models.requests).toMatchObject(Array(4).fill({ model, server: true }));
    expect(racer()).toMatchObject({ id: "chat", name: model, model, reserveUsd: 0 });
  });

  test("is asked again after an answer that could be two links, and never guessed for", async () => {
    models.say = (title) => `${title} or Tea`;
    expect(await takeHop(sketchTurn(racer(), small))).toMatchObject({ stop: "no-answer" });
    expect(models.requests).toHaveLength(2);
  });
});

test("a context that is too short is not taken for an outage", async () => {
  models.fault = () => "short-context";
  const racer = connect(models.llamaEnv).racer("chat", "full");
  await expect(hopOn(racer, small)).rejects.toThrow("Give it a longer context");
  expect(models.requests).toHaveLength(1);
});

describe("prices", () => {
  async function priced(env, choice) {
    const racers = connect(env);
    await racers.learnPrices([choice]);
    await racers.learnPrices([choice]);
    return racers.racer(choice, "full");
  }

  test("a dear model's reserve follows the gateway's list, which is read once", async () => {
    const racer = await priced(models.env, "chat:stand-in/Large");
    expect(racer.reserveUsd).toBeCloseTo(0.15);
    expect(models.listings).toBe(1);
    models.fault = () => "no-cost";
    const hop = await hopOn(racer, small);
    expect(hop.costUsd).toBeCloseTo(models.requests[0].tokens * 5e-6 + 5 * 25e-6, 10);
    expect(hop.unpriced).toBeUndefined();
  });

  test("a model with no price on the gateway counts against the caps as a dear one", async () => {
    const racer = await priced(models.env, "chat:stand-in/unlisted-price");
    expect(racer.reserveUsd).toBeGreaterThan(0);
    const hop = await hopOn(racer, small);
    expect(hop.costUsd).toBeCloseTo(models.requests[0].tokens * 15e-6 + 5 * 75e-6, 10);
    expect(hop.unpriced).toBe(true);
  });

  const dear = { prompt: "0.00001", completion: "0.00001" };
  test.each([
    ["lists other models' prices", [{ id: "other", pricing: dear }], 0.03],
    [
      "lists a price of -1",
      [{ id: "acme/big", pricing: { prompt: "-1", completion: "-1" } }],
      0.03,
    ],
    ["lists the model without its suffix", [{ id: "acme/big", pricing: dear }], 0.14],
    ["lists the model as free", [{ id: "acme/big", pricing: { prompt: "0", completion: "0" } }], 0],
  ])("a server that %s", async (_, listed, reserveUsd) => {
    models.listed = listed;
    expect((await priced(models.routerEnv, "chat:acme/big:nitro")).reserveUsd).toBeCloseTo(
      reserveUsd,
    );
  });

  test("a server with no list is billed, for every model, once it has reported a cost", async () => {
    models.listed = 503;
    const racers = connect(models.routerEnv);
    await racers.learnPrices(["chat"]);
    await hopOn(racers.racer("chat", "full"), small);
    expect(racers.racer("chat:acme/big", "full").reserveUsd).toBeGreaterThan(0);
  });

  test("a server that bills is under the caps", async () => {
    const racer = await priced(models.routerEnv, "chat");
    expect(racer.reserveUsd).toBeCloseTo(0.14);
    const hop = await hopOn(connect(models.routerEnv).racer("chat", "full"), small);
    expect(hop.costUsd).toBeCloseTo((models.requests[0].tokens + 5) * 1e-5, 10);
    expect(hop.unpriced).toBeUndefined();
  });
});

describe("before anything is spent", () => {
  test.each([
    [
      "env",
      "stand-in/smal",
      /gateway has no model called “stand-in\/smal”. It has stand-in\/small/,
    ],
    ["ollamaEnv", "stand-in:70b", /CHAT_BASE_URL has no model called “stand-in:70b”.*:latest/],
    ["llamaEnv", "gpt-4", /no model called “gpt-4”.*Stand-In-8B/],
  ])("with %s, %s is unknown", async (door, model, message) => {
    const confirming = confirmModels(connect(models[door]), ["chat", `chat:${model}`]);
    await expect(confirming).rejects.toThrow(message);
    expect(models.answerTimesMs).toEqual([]);
  });

  test.each([
    ["env", "stand-in/Large", 0],
    ["ollamaEnv", "stand-in", 0],
    ["llamaEnv", "stand-in-8b", 0],
    ["routerEnv", "stand-in/paid:nitro", 1],
  ])("with %s, %s is known after %i questions", async (door, model, questions) => {
    await confirmModels(connect(models[door]), [`chat:${model}`]);
    expect(models.requests).toHaveLength(questions);
  });

  test.each(["env", "ollamaEnv"])("with %s, a server that is not there is named", async (door) => {
    await models.close();
    await expect(confirmModels(connect(models[door]), ["chat:a"])).rejects.toThrow(
      /could not be reached.*_BASE_URL/,
    );
  });
});

test("the bot races only the models that are listed, and none under another's name", () => {
  const racers = connect({ ...models.ollamaEnv, CHAT_MODELS: "a, chat:Jev" }, false);
  expect(racers.available).toEqual(["scout", "chat"]);
  expect(["chat:a", "chat:Jev", "chat:b"].map((one) => racers.racer(one, "full")?.name)).toEqual([
    "a",
    "chat:Jev",
    undefined,
  ]);
});

test("the doctor asks each listed model, with or without Jev", async () => {
  const env = { ...models.ollamaEnv, CHAT_MODELS: "stand-in:4b,missing" };
  expect(await checkModels(readSettings(env))).toMatchObject([
    { service: "Jev", status: "warning" },
    { status: "ok", detail: expect.stringMatching(/^stand-in answered in .*s, unpriced\.$/) },
    { status: "ok" },
    { status: "failed", detail: "missing was not found. Check CHAT_MODELS and CHAT_BASE_URL." },
  ]);
});

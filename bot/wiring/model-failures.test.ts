import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { ModelFault, modelFaultText } from "../../core/models/fault.ts";
import { english } from "../../core/words/text.ts";
import { type Models, startModels } from "../../test/stand-ins/models.ts";
import { hopOn } from "../../test/support/hops.ts";
import { readSettings } from "../settings.ts";
import { createRacers } from "./racers.ts";

let models: Models;
beforeEach(async () => {
  models = await startModels();
  models.route("Start", "France");
});
afterEach(async () => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
  await models.close();
  expect(models.violations).toEqual([]);
});

const small = { pages: { Start: ["Tea", "France", "Milk"] } };
const failing = (...faults) => {
  models.fault = () => faults.shift();
};

describe.each([
  ["jev", "env", "jev", "AI_GATEWAY"],
  ["jev", "directEnv", "jev", "TYPESAFE_AI"],
  ["chat", "env", "chat-model", "AI_GATEWAY"],
  ["chat", "llamaEnv", "chat-model", "CHAT"],
])("%s with %s", (id, door, service, prefix) => {
  const racer = (options = {}) =>
    createRacers(readSettings(models[door]), options).racer(id, "full");
  const failure = (retry = {}) => hopOn(racer(), { ...small, retry }).catch((thrown) => thrown);

  test.each(["429", "500", "nonsense", "hang-up"])("outlasts %s", async (fault) => {
    failing(fault, fault);
    expect((await hopOn(racer(), small)).to).toBe("France");
    expect(models.requests).toHaveLength(3);
  });

  test.each([
    ["bad-key", /key for .* was refused/, "test"],
    ["bad-key", /key for .* was refused/, "production"],
    ["no-credit", /no credit/, "test"],
    ["budget", /budget/, "test"],
    ["no-card", /card on file/, "test"],
    ["tier", /tier may not use/, "test"],
  ])(
    "%s ends the run at once, naming the setting and never the key",
    async (fault, words, mode) => {
      vi.stubEnv("NODE_ENV", mode);
      failing(fault);
      const error = await failure();
      expect(error.failure).toMatchObject({ service, transient: false });
      expect(error.message).toMatch(words);
      expect(english(modelFaultText(ModelFault.parse(error.fault)))).toBe(error.message);
      expect(error.message).toContain(`${prefix}_API_KEY`);
      expect(error.message).not.toContain(models[door][`${prefix}_API_KEY`]);
      expect(models.requests).toHaveLength(1);
    },
  );

  test("an unknown model names its setting", async () => {
    failing("no-model");
    expect((await failure()).message).toContain(`was not found. Check ${id.toUpperCase()}_MODEL`);
  });

  test("obeys Retry-After, and gives up on one that it cannot outlast", async () => {
    failing("long-429");
    expect((await failure()).failure).toMatchObject({ status: 429, retryAfterMs: 3_600_000 });
  });

  test("silence times out", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    models.fault = () => {
      vi.advanceTimersByTime(120_000);
      return "silence";
    };
    expect(await failure({ totalMs: 0 })).toMatchObject({
      message: expect.stringContaining("did not answer in time"),
      failure: { transient: true },
    });
  });

  test("a caller's abort is not the model's failure", async () => {
    const stopping = new AbortController();
    models.fault = () => {
      stopping.abort(new Error("Shutting down"));
      return "silence";
    };
    expect((await failure({ signal: stopping.signal })).message).toBe("Shutting down");
  });

  test("a server that is down names its address's setting", async () => {
    await models.close();
    expect((await failure({ totalMs: 0 })).message).toMatch(
      RegExp(`could not be reached.*${prefix}_BASE_URL`),
    );
  });

  test("429s are counted, and connections are used again", async () => {
    const limited = [];
    const one = racer({ onRateLimit: (name) => limited.push(name) });
    failing("429", "500");
    for (let hop = 0; hop < 6; hop++) await hopOn(one, small);
    expect(limited).toEqual([service]);
    expect(models.connections).toBeLessThanOrEqual(2);
  });
});

test.each(["jev", "chat"])("%s is not asked again after it declines", async (id) => {
  failing("declined");
  const racer = createRacers(readSettings(models.env)).racer(id, "full");
  await expect(hopOn(racer, small)).rejects.toThrow("declined to answer");
  expect(models.requests).toHaveLength(1);
});

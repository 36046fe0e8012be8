import { afterEach, beforeEach, expect, test } from "vitest";
import { takeHop } from "../../core/racers/step.ts";
import answers from "../../test/fixtures/answers.json" with { type: "json" };
import { type Models, startModels } from "../../test/stand-ins/models.ts";
import { hold } from "../../test/support/hold.ts";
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

const racer = (env = models.routerEnv) => createRacers(readSettings(env)).racer("chat", "full");
const page = (links = ["Copper", "Paris", "Violin"]) => ({ pages: { Start: links } });

/** The link that was taken, why the racer stopped, or its service's fault. */
const outcome = (sketch = page()) =>
  takeHop(sketchTurn(racer(), sketch)).then(
    (step) => step.hop?.to ?? step.stop,
    (error) => error.fault.code,
  );

test.each(answers)("$name: $want", async ({ links, message, finish_reason, want }) => {
  models.reply = { message, finish_reason };
  expect(await outcome(page(links))).toBe(want.startsWith("Violin") ? "Violin" : "cut-off");
});

test.each([
  [{ content: "Paris" }, "model_length", "cut-off"],
  [{ content: "Paris" }, "MAX_TOKENS", "cut-off"],
  [{ content: null, reasoning: "Paris" }, "length", "cut-off"],
  [{ content: "Paris" }, "error", "garbled"],
  [{ content: "" }, "content_filter", "declined"],
  [{ content: "Paris" }, "eos_token", "Paris"],
  [{ content: "<|channel>thought\nI pick Copper." }, "stop", "no-answer"],
  [{ content: "<|channel>thought\n<channel|>**Violin**<turn|>" }, "stop", "Violin"],
  [{ content: "◁think▷I pick Copper.◁/think▷Violin<|im_end|>" }, "stop", "Violin"],
  [
    { content: "<seed:think>Copper?</seed:think><|begin_of_box|>Violin<|end_of_box|>" },
    "stop",
    "Violin",
  ],
  [{ content: "\n", reasoning: "Copper is a metal.\nAnswer: Violin" }, "stop", "Violin"],
  [{ content: "", reasoning: "I might pick Copper." }, "stop", "only-thinking"],
  [{ content: "Paris", reasoning: "Violin" }, "stop", "Paris"],
])("%j, ended by %s, is %s", async (message, finish_reason, wanted) => {
  models.reply = { message, finish_reason };
  expect(await outcome()).toBe(wanted);
});

test("the doctor names a reply that was cut off", async () => {
  models.fault = () => "cut-off";
  expect((await checkModels(readSettings(models.ollamaEnv)))[1]).toMatchObject({
    status: "failed",
    detail: expect.stringContaining("context or output limit"),
  });
});

const said = (message, more = {}) => ({ error: { message, ...more } });

test.each([
  [500, said("Context size has been exceeded."), "too-long"],
  [400, { error: "Context size has been exceeded." }, "too-long"],
  [500, said("the prompt is longer than the context length currently available"), "too-long"],
  [400, { error: "Cannot truncate prompt with n_keep (15028) >= n_ctx (7424)" }, "too-long"],
  [400, { message: "Input prompt (36893 tokens) is too long and exceeds limit" }, "too-long"],
  [400, said("The input token count (9000) exceeds the maximum allowed"), "too-long"],
  [200, said("This endpoint's maximum context length is 4096", { code: 400 }), "too-long"],
  [400, said("Please reduce the length of the messages or completion."), "too-long"],
  [400, said("Range of input length should be [1, 6000]"), "too-long"],
  [422, { error: "`inputs` must have less than 4096 tokens. Given: 5000" }, "too-long"],
  [500, said("failed to find free space in the KV cache"), "too-long"],
  [200, said("Insufficient credits", { code: "402" }), "no-credit"],
  [413, "<html>Request Entity Too Large</html>", "too-long"],
  [200, said("Insufficient credits", { code: 402 }), "no-credit"],
  [429, said("You exceeded your quota", { code: "insufficient_quota" }), "no-credit"],
  [400, said("The prompt was filtered", { code: "content_filter" }), "declined"],
  [403, "<html>Forbidden</html>", "forbidden"],
])("%i %j is %s at once", async (status, body, code) => {
  models.fault = () => ({ status, body });
  expect(await outcome()).toBe(code);
  expect(models.requests).toHaveLength(1);
});

test("a server's own time-out is retried, though it speaks of a context", async () => {
  const faults = [{ status: 500, body: said("context deadline exceeded") }];
  models.fault = () => faults.shift();
  await hopOn(racer(), page());
  expect(models.requests).toHaveLength(2);
});

test.each([
  [
    'acme/big requires moderation on Acme. Your input was flagged for "violence"',
    'stand-in/paid declined to answer. Try another course. The service said: “acme/big requires moderation on Acme. Your input was flagged for "violence"”',
  ],
  [
    "Key sk_stand_in_router_key (ab12****wxyz) is barred.\nSee https://example.test/keys/1",
    "The service behind stand-in/paid forbade the request (HTTP 403). The service said: “Key … (…) is barred. See …”",
  ],
])("a 403 gives the service's own reason, and no key: %j", async (message, wanted) => {
  models.fault = () => ({ status: 403, body: said(message, { code: 403 }) });
  await expect(hopOn(racer(), page())).rejects.toMatchObject({ message: wanted });
});

test.each([
  [400, said("Your credit balance is too low.")],
  [400, [said("Your credit balance is too low.")]],
  [403, { detail: "Your credit balance is too low." }],
])("%i %j, which no rule explains, is quoted", async (status, body) => {
  models.fault = () => ({ status, body });
  await expect(hopOn(racer(), page())).rejects.toThrow("said: “Your credit balance is too low.”");
});

test("a count of 0 tokens does not make a priced call free", async () => {
  const usage = { prompt_tokens: 0, completion_tokens: 0 };
  const choices = [{ message: { role: "assistant", content: "Paris" }, finish_reason: "stop" }];
  models.fault = () => ({ status: 200, body: { choices, usage } });
  const racers = createRacers(readSettings(models.routerEnv));
  await racers.learnPrices(["chat"]);
  expect((await hopOn(racers.racer("chat", "full"), page())).costUsd).toBeGreaterThan(0);
});

test("heats that overflow llama.cpp's shared context are told the remedy", async () => {
  const { held, release } = hold();
  models.contextTokens = 1024;
  models.fault = () => (models.requests.length === 4 ? void release() : held);
  await expect(hopOn(racer(models.llamaEnv), page(manyLinks(1000)))).rejects.toThrow("-np 1");
});

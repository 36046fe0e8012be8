import { expect, test } from "vitest";
import { english } from "../words/text.ts";
import { choicesOf, RacerChoice, readRacers, runnerOf } from "./choice.ts";

const bot = {
  available: ["jev", "chat", "scout"],
  chatModel: "a/b",
  chatModels: ["x/Y:4b", "a/b"],
};
const commandLine = { ...bot, chatModels: "any" };
const keyless = { available: ["scout"], chatModel: undefined, chatModels: undefined };

test.each([
  ["ALL", bot, ["jev", "chat", "scout"]],
  ["“Jev”; scout + jev", bot, ["jev", "scout"]],
  ["jev, Chat: X/y:4B", bot, ["jev", "chat:x/Y:4b"]],
  ["x/y:4b", bot, ["chat:x/Y:4b"]],
  ["all,chat:a/b", bot, ["jev", "chat", "scout"]],
  ['chat:"Q/Chat:Q4",chat:c', commandLine, ["chat:Q/Chat:Q4", "chat:c"]],
])("%s names its racers", (typed, roster, racers) => {
  expect(readRacers(typed, roster)).toEqual({ racers });
  expect(RacerChoice.array().parse(racers)).toEqual(racers);
});

test.each([
  [" , ", bot, "Name a rival"],
  ["jeff", bot, "No rival called “jeff”. Choose jev, chat, scout, chat:x/Y:4b or all."],
  ["chat:dear", bot, "not among the bot’s CHAT_MODELS"],
  ["chat:", commandLine, "Say which model"],
  ["chat:modèle", commandLine, "not a model’s id"],
  ["jev", keyless, "AI_GATEWAY_API_KEY or TYPESAFE_AI_API_KEY"],
  ["chat:a", keyless, "AI_GATEWAY_API_KEY or CHAT_BASE_URL"],
  ["all c d e f", { ...bot, chatModels: ["c", "d", "e", "f"] }, "up to 6 rivals"],
])("%s is refused", (typed, roster, words) => {
  expect(english(readRacers(typed, roster).problem)).toContain(words);
});

test("a form offers each model once", () => {
  expect(choicesOf(bot)).toEqual(["jev", "chat", "scout", "chat:x/Y:4b"]);
});

test("models that differ only in punctuation have different runners, which logs can hold", () => {
  const runners = [undefined, "a/b", "a-b"].map((model) => runnerOf({ id: "chat", model }));
  expect(runners[0]).toBe("chat");
  expect(new Set(runners).size).toBe(3);
  for (const runner of runners) expect(runner).toMatch(/^[A-Za-z0-9]{1,32}$/);
});

import { expect, test } from "vitest";
import { readCommand } from "./command-text.ts";

const QUESTION = "Which metal is liquid at room temperature?";

test.each([
  ["Speed", { name: "race", mode: "speed" }],
  ["riddle", { name: "race", mode: "riddle" }],
  ["“Speed”", { name: "race", target: "Speed" }],
  ["mode:speed pace:30", { name: "race", mode: "speed", pace: "30" }],
  ["challenge mode:riddle", { name: "challenge", mode: "riddle" }],
  [
    `question:"${QUESTION}" target:Mercury`,
    { name: "race", question: QUESTION, target: "Mercury" },
  ],
])("/race %s", async (text, command) => {
  expect(await readCommand(text, async (titles) => titles.map(() => true))).toEqual(command);
});

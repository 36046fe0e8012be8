import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkFile } from "../../jobs/archive/check.ts";
import { fileOf } from "./archive.ts";

const FIXTURE = new URL("../fixtures/format-1/export.jsonl", import.meta.url);
const SOUND = readFileSync(FIXTURE, "utf8").trimEnd().split("\n");

/** The damaged lines, and the number of the one that must be blamed. */
type Damaged = [lines: (string | Buffer)[], line: number];

const indexOf = (words: string) => SOUND.findIndex((line) => line.includes(words));

/** Rewrites the first line that has these words. */
function rewrite(words: string, change: (line: string) => string | Buffer): Damaged {
  const at = indexOf(words);
  return [SOUND.map((line, i) => (i === at ? change(line) : line)), at + 1];
}

const replace = (words: string, others: string) =>
  rewrite(words, (line) => line.replace(words, others));

function repeat(words: string): Damaged {
  const at = indexOf(words);
  return [SOUND.toSpliced(at, 0, SOUND[at]), at + 2];
}

function events(change: (events: object[]) => object[]) {
  return rewrite('"kind":"live"', (line) => {
    const game = JSON.parse(line);
    return JSON.stringify({ ...game, events: change(game.events) });
  });
}

const without = (words: string) => SOUND.toSpliced(indexOf(words), 1);

test.each<[string, Damaged, string]>([
  ["nothing in it", [[""], 1], "empty"],
  ["half a line", rewrite('"game"', (line) => line.slice(0, 99)), "not a whole line of JSON"],
  ["JSON that is no record", rewrite('"seen"', () => "null"), "expected object"],
  ["another encoding", rewrite("Café", (line) => Buffer.from(line, "latin1")), "not UTF-8"],
  ["no header", [SOUND.slice(1), 1], "header is missing"],
  ["no end", [SOUND.slice(0, -1), SOUND.length - 1], "cut short"],
  ["a line gone", [without('"seen"'), SOUND.length - 1], "are here"],
  ["a second export after it", [[...SOUND, ...SOUND], SOUND.length + 1], "after the export"],
  ["a newer format", replace('"format":1', '"format":99,"new":1'), "format 99, and this"],
  ["a newer event", replace('"v":1', '"v":99'), "at events.0.v"],
  ["an unknown record", replace('"record":"seen"', '"record":"token"'), "at record"],
  ["a misspelt field", replace('"expiresAt"', '"expires"'), '"expires"'],
  ["a bad event", replace('"why":"gave-up"', '"why":"bored"'), "at why"],
  ["a log with no opening", events((all) => all.slice(1)), "Event 1: A log must begin"],
  ["a log that opens twice", events((all) => [all[0], ...all]), "Event 2: A race opens once"],
  ["play after the close", events((all) => [...all, all[3]]), "A log ends by closing"],
  ["a stranger's move", replace('"runner":"scout"', '"runner":"nobody"'), "not in the race"],
  ["a bad setting", replace('"cards":"thread"', '"cards":"wall"'), "settings.cards"],
  ["a pattern for a space", replace('"space":"discord:', '"space":"discord:*'), "space's name"],
  ["a result with no race", replace('"race":"', '"race":"x'), "No earlier line holds a race"],
  ["a game twice", repeat('"game"'), "repeats game"],
  ["a result twice", repeat('"record":"result"'), "repeats the result"],
  ["a player twice", repeat('"record":"player"'), "repeats user"],
  ["a space twice", repeat('"record":"space"'), "repeats space"],
])("a file with %s is refused by line number", async (_, [lines, line], why) => {
  const refusal = await checkFile(fileOf(lines)).catch((error) => error.message);
  expect(refusal).toMatch(new RegExp(`^Line ${line}: `));
  expect(refusal).toContain(why);
});

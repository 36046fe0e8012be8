import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COMMANDS } from "../../commands/table/table.ts";
import { englishMessages } from "../../scripts/catalogues.ts";
import { PRACTICE } from "../support/drawn.ts";
import { onBothPlatforms } from "../support/world.ts";
import { tour } from "./tour.ts";

/** Every word of ours in Cyrillic, which leaves in Latin letters what came from no catalogue. */
const messages = Object.fromEntries(
  Object.entries(await englishMessages()).map(([id, english]) => [id, disguised(english)]),
);

function disguised(message: string) {
  let inWords = true;
  return message.replace(/[{}]|[^{}]+/g, (part) => {
    if (part === "{" || part === "}") inWords = !inWords;
    const cyrillic = (letter: string) => String.fromCharCode(0x430 + (letter.charCodeAt(0) % 32));
    return inWords ? part.replace(/[a-z]/gi, cyrillic) : part;
  });
}

const wordsIn = (text: string) => text.match(/[a-z]+/gi) ?? [];
const inFours = (words: string[]) => words.slice(3).map((_, at) => words.slice(at, at + 4).join());

const wikiFile = (name: string) =>
  readFileSync(`content/practice-wiki/${name}`, "utf8").replace(/^#.*/gm, "");
const WIKI_TEXT = new Set(inFours(wordsIn(wikiFile("texts.jsonl"))));

const TITLES = new RegExp(
  [...new Set(`${wikiFile("links.tsv")} ${wikiFile("redirects.tsv")}`.trim().split(/\s+/))]
    .map((title) =>
      decodeURIComponent(title)
        .replaceAll("_", " ")
        .replace(/[().+*?]/g, "\\$&"),
    )
    .sort((a, b) => b.length - a.length)
    .map((title) => `(?<![a-z])${title}(?![a-z])`)
    .join("|"),
  "g",
);

/** The chats write moments in their reader's language, and the stand-ins do so in English. */
const MOMENTS =
  /(\w+day, )?[A-Z][a-z]+ \d+, \d{4}|\d+ \w+ \d{4} at|\bin \d+ \w+|\d+ \w+ ago|#C\d+|\S+\.csv/g;

/** Names, what the tour types, and the names of commands and options. */
const NOT_WORDS = new Set([
  ...wordsIn("Ann Bob Cyd Jev jev chat scout wikirace UTC ru True speed riddle together"),
  ...wordsIn("Cofee Friday Where is coffee grown New York"),
  ...COMMANDS.flatMap(({ name, options }) => wordsIn([name, ...Object.keys(options)].join())),
]);

function englishIn(said: string) {
  return said
    .split(/[\n\p{sc=Cyrillic}]+/u)
    .filter(
      (run) => !run.includes("▇") && !inFours(wordsIn(run)).some((four) => WIKI_TEXT.has(four)),
    )
    .map((run) => run.replace(MOMENTS, "").replace(TITLES, ""))
    .filter((run) => wordsIn(run).some((word) => !NOT_WORDS.has(word)));
}

test("English is told from titles, names and commands", () => {
  expect(englishIn("Ann · Coffee → Moon · /race-settings hop-limit:8")).toEqual([]);
  expect(englishIn("по the practice wiki · вбгл")).toEqual([" the practice wiki · "]);
});

onBothPlatforms(
  (world) => {
    test("a tour of every feature shows no English of ours", async () => {
      const { said, missed } = await tour(world, "ru");
      expect(said.length).toBeGreaterThan(300);
      expect(missed).toEqual([]);
      expect(said.flatMap(englishIn)).toEqual([]);
    }, 180_000);
  },
  { env: PRACTICE, replace: { locales: [{ tag: "ru", messages }], defaultLang: "ru" } },
);

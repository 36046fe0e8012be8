import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COMMANDS } from "../../commands/table/table.ts";
import { englishMessages } from "../../scripts/catalogues.ts";
import { onBothPlatforms } from "../support/world.ts";
import { tourIn } from "./tour/index.ts";
import { startVisit } from "./tour/visit.ts";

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

/** Addresses, settings of the environment, ids, time zones, a model, a licence and a media type. */
const CODES =
  /(http:\/\/)?(127\.0\.0\.1|example\.org)\S*|[A-Z]+(_[A-Z]+)+|@S\d+|#room-\d+|GMT|(Asia|Europe)\/\w+|google\/\S+|CC BY|image\/png/g;

/** Names, what the tour types, and the names of commands and options. */
const NOT_WORDS = new Set([
  ...wordsIn("Ann Bob Cyd Dee Eve Jev jev chat Scout scout wikirace UTC ru en True"),
  ...wordsIn("speed riddle together Cofee Friday New York IST Daily schedule e"),
  ...COMMANDS.flatMap(({ name, options }) => wordsIn([name, ...Object.keys(options)].join())),
]);

function englishIn(said: string) {
  return said
    .split(/[\n\p{sc=Cyrillic}]+/u)
    .filter(
      (run) => !run.includes("▇") && !inFours(wordsIn(run)).some((four) => WIKI_TEXT.has(four)),
    )
    .map((run) => run.replace(CODES, "").replace(MOMENTS, "").replace(TITLES, ""))
    .filter((run) => wordsIn(run).some((word) => !NOT_WORDS.has(word)));
}

test("English is told from titles, names and commands", () => {
  expect(englishIn("Ann · Coffee → Moon · /race-settings hop-limit:8")).toEqual([]);
  expect(englishIn("по the practice wiki · вбгл")).toEqual([" the practice wiki · "]);
});

for (const { options, legs } of tourIn("ru")) {
  onBothPlatforms(
    (world) => {
      test.each(Object.keys(legs))("the tour of %s shows no English of ours", async (leg) => {
        const visit = await startVisit(world, "ru");
        await legs[leg](visit);
        const said = visit.album.screens.flatMap(({ text, controls, notification = "" }) => [
          text,
          notification,
          ...controls,
        ]);
        expect([...new Set([...new Set(said)].flatMap(englishIn))]).toEqual([]);
      });
    },
    { ...options, replace: { ...options.replace, locales: [{ tag: "ru", messages }] } },
  );
}

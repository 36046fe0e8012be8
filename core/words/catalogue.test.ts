import { expect, test } from "vitest";
import { catalogue } from "./catalogue.ts";
import { nearestLocale } from "./locales.ts";
import { listOf, someOf } from "./quantities.ts";
import { bold, dotted, ENGLISH, english, inWords, sentences, spansOf } from "./text.ts";

const WORDS = catalogue("test", {
  back: "Back",
  won: "{name} wins in {hops, plural, one {# hop} other {# hops}}.",
});
const GERMAN = {
  tag: "de",
  messages: { "test.won": "Mit {hops, plural, one {# Sprung} other {# Sprüngen}} gewinnt {name}." },
};

test("a message takes its reader's plurals, numbers and word order", () => {
  const won = WORDS.won({ name: listOf(["Ann", "Bob"]), hops: 1200 });
  expect(english(won)).toBe("Ann and Bob wins in 1,200 hops.");
  expect(inWords(won, GERMAN)).toBe("Mit 1.200 Sprüngen gewinnt Ann und Bob.");
});

test.each([
  ["es", "long", ["Ana", bold("Isabel")], "Ana e Isabel"],
  ["es", "long", ["Ana", "", "Eva"], "Ana,  y Eva"],
  ["ja", "narrow", ["Ann", "Bob", "Cyd"], "Ann、Bob、Cyd"],
  ["en-GB", "narrow", ["Ann", "Bob", "Cyd"], "Ann, Bob, Cyd"],
])("a list in %s, in the %s style, is joined as its words call for", (tag, style, items, said) => {
  expect(inWords(listOf(items, style), { tag, messages: {} })).toBe(said);
});

test("a line that a translation lacks is said in English", () => {
  expect(inWords(WORDS.back, GERMAN)).toBe("Back");
});

test("a value stays text, and keeps its marks", () => {
  expect(spansOf(WORDS.won({ name: bold("{hops} <b>'#'"), hops: 1 }), ENGLISH)).toEqual([
    { text: "{hops} <b>'#'", bold: true },
    " wins in 1 hop.",
  ]);
});

test("parts that say nothing get no separator", () => {
  expect(english(dotted("a", false, dotted(undefined), "", WORDS.back))).toBe("a · Back");
});

test("a long list is cut, but never for the sake of one name", () => {
  expect(english(someOf(["A", "B", "C"], 2))).toBe("A, B and C");
  expect(english(someOf(["A", "B", "C", "D"], 2))).toBe("A, B and 2 more");
});

test.each(["{name} gewinnt {", "{wer} gewinnt", ""])("the line %j gives way to English", (line) => {
  const japanese = { tag: "ja", messages: { "test.won": line } };
  expect(inWords(WORDS.won({ name: "Ann", hops: 1 }), japanese)).toBe("Ann wins in 1 hop.");
});

test("Japanese sentences take no space between them", () => {
  expect(english(sentences("終了。", false, "次へ。", "Ann won.", "Go."))).toBe(
    "終了。次へ。Ann won. Go.",
  );
});

test.each([
  [["pt-PT"], "pt-BR"],
  [["es-419", "de"], "es"],
  [["it", "de"], "de"],
  [["en-US", "de"], "en-GB"],
  [[undefined, "simple", "de"], "en-GB"],
  [["not a tag"], "en-GB"],
])("someone who wants %j gets %s", (wanted, tag) => {
  const locales = [ENGLISH, GERMAN, ...["es", "pt-BR"].map((tag) => ({ tag, messages: {} }))];
  expect(nearestLocale(locales, ...wanted).tag).toBe(tag);
});

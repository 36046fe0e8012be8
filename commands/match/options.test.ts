import { expect, test } from "vitest";
import { tidyTitle } from "../../core/wiki/titles.ts";
import { readCount, readCourses, readFormat } from "./options.ts";

test.each([
  "Coffee -> Moon; Tea -> Mars",
  "Coffee->Moon;Tea->Mars;",
  "  Coffee  →  Moon ;; Tea => Mars ",
  "“Coffee” --> “Moon”\n\nTea —> Mars",
  "Coffee > Moon; Tea > Mars",
  "Coffee -> Moon, Tea -> Mars",
  "1. Coffee -> Moon\n2. Tea -> Mars",
  "1) Coffee -> Moon 2) Tea -> Mars",
  "1.Coffee -> Moon; 2.Tea -> Mars",
  "• Coffee -> Moon • Tea -> Mars",
  "- Coffee -> Moon\r\n- Tea -> Mars\r\n",
  "* Coffee -> Moon * Tea -> Mars",
  "Coffee -> Moon；Tea -> Mars",
  "Coffee -> Moon, Tea -> Mars,",
  "Coffee -> Moon,\nTea -> Mars,\n",
  "Coffee to Moon; from Tea to Mars",
  "Coffee to Moon, Tea to Mars",
  "・Coffee→Moon ・Tea→Mars",
  "①Coffee－＞Moon ②Teaー＞Mars",
  "１．「Coffee」＞「Moon」\n２．『Tea』⇨『Mars』",
  "Round 1: Coffee - > Moon\nRound 2: Tea -> Mars",
  "1.- Coffee -> Moon\n2.- Tea -> Mars",
  "1 - Coffee -> Moon\n2 - Tea -> Mars",
  "a) »Coffee« -> Moon\nb) Tea -> Mars",
  "```\nCoffee -> Moon\nTea -> Mars\n```",
])("%j is two courses", (typed) => {
  const ends = readCourses(typed).map(({ start, target }) => [start, target].map(tidyTitle));
  expect(ends).toEqual([
    ["Coffee", "Moon"],
    ["Tea", "Mars"],
  ]);
});

test.each([
  ["Steins;Gate -> Moon; Tea -> Mars", ["Steins;Gate", "Tea"]],
  ["Washington, D.C. -> Paris, Texas", ["Washington, D.C."]],
  ["1. FC Köln -> Moon", ["1. FC Köln"]],
  ["3. Mai -> Mond; 4. Mai -> Mars", ["3. Mai", "4. Mai"]],
  ["コーヒー＞月；レオナルド・ダ・ヴィンチ→火星", ["コーヒー", "レオナルド・ダ・ヴィンチ"]],
  ["„Love; Death“ -> Mond", ["Love; Death"]],
])("the punctuation in %j is its titles'", (typed, starts) => {
  expect(readCourses(typed).map(({ start }) => tidyTitle(start))).toEqual(starts);
});

test.each([
  ["Coffee -> Steins;Gate; Tea -> Mars", ["Steins;Gate", "Mars"]],
  [
    "Coffee -> Walden; or, Life in the Woods; Tea -> Mars",
    ["Walden; or, Life in the Woods", "Mars"],
  ],
  ["Coffee -> “Love; Death”; Tea -> Paris, Texas,", ["Love; Death", "Paris, Texas"]],
  ["Coffee to “Back to the Future”", ["Back to the Future"]],
  ["- Coffee -> Mission - Impossible", ["Mission - Impossible"]],
])("the targets of %j stay whole", (typed, targets) => {
  expect(readCourses(typed).map(({ target }) => tidyTitle(target))).toEqual(targets);
});

test("a piece that could end one title or begin the next is asked about", () => {
  expect(() => readCourses("Coffee -> Love; Death; Tea -> Mars")).toThrow(
    "put that title in quotes",
  );
});

// Work that grew with the square of this would outlast the test's time limit many times over.
test("a long run of spaces is read in one pass", () => {
  const gap = " ".repeat(400_000);
  expect(readCourses(`New${gap}York -> Moon${gap}`)).toEqual([
    { start: "New York", target: "Moon" },
  ]);
});

test("a list past the limit is refused", () => {
  expect(() => readCourses("“".repeat(6001))).toThrow("too long");
});

test.each([
  "Back to the Future to Moon",
  "A -> Steins;Gate;B -> C",
  "Coffee",
  "Coffee ->",
  "Coffee -> Tea -> Moon",
  "A -> Paris, Texas, B -> C",
])("%j is refused by name", (typed) => {
  expect(() => readCourses(typed)).toThrow("Course 1");
});

test.each([
  ["5", 5],
  [" 3 min", 3],
  ["“４”", 4],
  ["", undefined],
])("%j minutes are %s", (typed, minutes) => {
  expect(readCount("minutes", typed)).toBe(minutes);
});

test.each(["2.5", "-1", "five", "16", "1e1"])("%j minutes are refused", (typed) => {
  expect(() => readCount("minutes", typed)).toThrow("from 1 to 15");
});

test.each(["knockout", " Knock-out ", "KNOCK OUT", "“knockouts”", "ｋｎｏｃｋｏｕｔ"])(
  "format %j is a knockout",
  (format) => {
    expect(readFormat({ format, teams: "none" }, 2)).toEqual({ format: "knockout", rounds: 20 });
  },
);

import { expect, test } from "vitest";
import { tidyTitle } from "../../core/wiki/titles.ts";
import { readCount, readCourses } from "./options.ts";

test.each([
  "Coffee -> Moon; Tea -> Mars",
  "Coffee->Moon;Tea->Mars;",
  "  Coffee  →  Moon ;; Tea => Mars ",
  "“Coffee” --> “Moon”\n\nTea —> Mars",
  "Coffee > Moon; Tea > Mars",
  "Coffee -> Moon, Tea -> Mars",
  "1. Coffee -> Moon\n2. Tea -> Mars",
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
])("the punctuation in %j is its titles'", (typed, starts) => {
  expect(readCourses(typed).map(({ start }) => tidyTitle(start))).toEqual(starts);
});

test.each(["Coffee", "Coffee ->", "Coffee -> Tea -> Moon", "A -> Paris, Texas, B -> C"])(
  "%j is refused by name",
  (typed) => {
    expect(() => readCourses(typed)).toThrow("Course 1");
  },
);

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

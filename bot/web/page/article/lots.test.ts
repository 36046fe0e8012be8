import { expect, test } from "vitest";
import { lotsOf, openingOf } from "./lots.ts";

const paragraph = (characters) => ({ type: "paragraph", text: ["w".repeat(characters)] });
const section = (...blocks) => ({ heading: [], level: 2, blocks });
const list = (items) => ({ type: "list", items: Array(items).fill(paragraph(5)) });
const infobox = (rows) => ({
  type: "infobox",
  caption: [],
  rows: Array(rows).fill([paragraph(200)]),
});

test("a short article's opening is all of it", () => {
  const sections = [section(infobox(3), paragraph(100)), section(), section(list(4))];
  expect(openingOf(sections, 1000)).toEqual(sections);
});

test("a long lead's opening reaches past its infobox to its first paragraphs", () => {
  const lead = section(infobox(80), paragraph(600), paragraph(600), paragraph(600));
  expect(openingOf([lead, section(paragraph(10))], 1000)).toEqual([
    section(infobox(12), paragraph(600), paragraph(600)),
  ]);
});

test("the opening of a page that is one long list has only its first items", () => {
  const sections = [section(paragraph(100), list(5000)), section(paragraph(10))];
  expect(openingOf(sections, 1000)).toEqual([section(paragraph(100), list(30))]);
});

test("the lots hold every section once, in order", () => {
  const sections = [15_000, 5000, 5000, 5000, 5].map((size) => section(paragraph(size)));
  const lots = lotsOf(sections);
  expect(lots.map((lot) => lot.map(([at]) => at))).toEqual([[0], [1, 2, 3], [4]]);
  expect(lots.flat()).toEqual([...sections.entries()]);
});

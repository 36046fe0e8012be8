import { expect, test } from "vitest";
import { batchesOf, firstScreenOf } from "./batches.ts";

const paragraph = (characters) => ({ type: "paragraph", text: ["w".repeat(characters)] });
const section = (...blocks) => ({ heading: ["History"], level: 2, blocks });
const list = (items) => ({ type: "list", items: Array(items).fill(paragraph(5)) });
const infobox = (rows) => ({
  type: "infobox",
  caption: [],
  rows: Array(rows).fill([paragraph(200)]),
});

test("a long lead's first screen reaches past its infobox to its first paragraphs", () => {
  const lead = section(infobox(80), paragraph(600), paragraph(600), paragraph(600));
  expect(firstScreenOf([lead, section(paragraph(10))], 1000)).toEqual([
    section(infobox(12), paragraph(600), paragraph(600)),
  ]);
});

test("the first screen of a page that is one long list has only its first items", () => {
  const sections = [section(paragraph(100), list(5000)), section(paragraph(10))];
  expect(firstScreenOf(sections, 1000)).toEqual([section(paragraph(100), list(30))]);
});

test("the batches hold every section once, in order", () => {
  const sections = [15_000, 5000, 5000, 5000, 5].map((size) => section(paragraph(size)));
  const batches = batchesOf(sections);
  expect(batches.map((batch) => batch.map(([at]) => at))).toEqual([[0], [1, 2, 3], [4]]);
  expect(batches.flat()).toEqual([...sections.entries()]);
});

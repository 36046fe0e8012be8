import { expect, test } from "vitest";
import { excerptOf, firstScreenOf } from "./first-screen.ts";

const paragraph = (characters) => ({ type: "paragraph", text: ["w".repeat(characters)] });
const section = (...blocks) => ({ heading: ["History"], level: 2, blocks });
const list = (items) => ({ type: "list", items: Array(items).fill(paragraph(5)) });
const infobox = (rows) => ({
  type: "infobox",
  caption: [],
  rows: Array(rows).fill([paragraph(200)]),
});
const article = (...sections) => ({ sections, links: ["Tea", "Milk"], isWhole: true });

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

test("an excerpt has every heading and link, and says that there is more", () => {
  const long = article(section(paragraph(4000), paragraph(10)), section(paragraph(10)));
  expect(excerptOf(long)).toEqual({
    ...article(section(paragraph(4000)), section()),
    isExcerpt: true,
  });
  expect(excerptOf(article(section(infobox(13)))).isExcerpt).toBe(true);
});

test("a short article, and a lead that stands in for a slow one, are not cut", () => {
  const short = article(section(infobox(12), paragraph(100)), section(), section(list(4)));
  const lead = { ...article(section(paragraph(4000), paragraph(10))), isWhole: false };
  expect(excerptOf(short)).toBe(short);
  expect(excerptOf(lead)).toBe(lead);
});

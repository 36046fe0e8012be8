import { expect, test } from "vitest";
import { articleInBrief } from "./race-articles.ts";

test("no link is marked inside the article's own title", () => {
  const lead = "The Pacific Ocean is the largest ocean.";
  const page = {
    title: "Pacific Ocean",
    lead,
    sections: [{ name: "", links: ["Ocean"] }],
    ambiguous: [],
  };
  const { sections } = articleInBrief(page, "en", { kind: "practice", name: "the practice wiki" });
  expect(sections[0].blocks[0].text).toEqual([
    "The Pacific Ocean is the largest ",
    { text: "ocean", link: 0 },
    ".",
  ]);
});

import { expect, test } from "vitest";
import { jumpsFrom, screensOf } from "./screens.ts";

const page = (...sizes: number[]) => ({
  title: "Page",
  lead: "",
  ambiguous: [],
  sections: sizes.map((size, s) => ({
    name: s === 0 ? "Lead" : `Part ${s}`,
    links: Array.from({ length: size }, (_, i) => `Link ${s}.${i}`),
  })),
});

test.each([
  ["no links", page(), []],
  ["one screen", page(30, 70), ["Lead, Part 1 (1–100)"]],
  [
    "a section that would be split",
    page(30, 20, 10, 60),
    ["Lead … Part 2 (1–60)", "Part 3 (61–120)"],
  ],
  ["a section longer than a screen", page(150, 20), ["Lead (1–100)", "Lead, Part 1 (101–170)"]],
])("screens of %s", (_, of, labels) => {
  expect(screensOf(of, 100).map(({ label }) => label)).toEqual(labels);
});

test("sections are split when whole ones would need more screens than a select can offer", () => {
  expect(screensOf(page(...Array(33).fill(51)), 100)).toHaveLength(17);
});

test("on a vast page the jumps are both ends and the screens nearby", () => {
  const nearby = Array.from({ length: 23 }, (_, i) => 19 + i);
  expect(jumpsFrom(30, 60)).toEqual([0, ...nearby, 59]);
});

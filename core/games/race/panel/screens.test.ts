import { expect, test } from "vitest";
import { english } from "../../../words/text.ts";
import { jumpsFrom, listLinks, SCREEN_LIMITS, screensOf } from "./screens.ts";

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
  ["a short lead", page(2, 150), ["Lead, Part 1 (1–100)", "Part 1 (101–152)"]],
  [
    "a later section that would be split",
    page(100, 30, 20, 10, 60),
    ["Lead (1–100)", "Part 1 … Part 3 (101–160)", "Part 4 (161–220)"],
  ],
  [
    "a break that would leave a screen half empty",
    page(100, 2, 150),
    ["Lead (1–100)", "Part 1, Part 2 (101–200)", "Part 2 (201–252)"],
  ],
  ["a section longer than a screen", page(150, 20), ["Lead (1–100)", "Lead, Part 1 (101–170)"]],
])("screens of %s", (_, of, labels) => {
  expect(screensOf(listLinks(of), SCREEN_LIMITS.slack).map(({ label }) => english(label))).toEqual(
    labels,
  );
});

test("sections are split when whole ones would need more screens than a select can offer", () => {
  expect(screensOf(listLinks(page(...Array(33).fill(51))), SCREEN_LIMITS.slack)).toHaveLength(17);
});

test("on a vast page the jumps are both ends and the screens nearby", () => {
  const nearby = Array.from({ length: 23 }, (_, i) => 19 + i);
  expect(jumpsFrom(30, 60)).toEqual([0, ...nearby, 59]);
});

test("a Discord screen holds fewer of long titles, and none is lost", () => {
  const links = Array.from({ length: 300 }, (_, i) => `${"ประเทศไทย".repeat(3)} ${i}`);
  const thai = { ...page(), sections: [{ name: "Lead", links }] };
  const screens = screensOf(listLinks(thai), SCREEN_LIMITS.discord);
  expect(screens[0].links).toHaveLength(46);
  expect(screens.flatMap((screen) => screen.links)).toEqual(listLinks(thai));
  expect(screensOf(listLinks(thai), SCREEN_LIMITS.slack)).toHaveLength(4);
});

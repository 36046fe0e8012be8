import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buttons, heading, note, plain, text, wordCard } from "../../core/cards/card.ts";
import { bold, ENGLISH } from "../../core/words/text.ts";
import { violationsOf } from "../../test/stand-ins/discord/index.ts";
import { read } from "../../test/stand-ins/discord/seen.ts";
import { flatten } from "../../test/stand-ins/discord/state.ts";
import { chosenClick } from "./picker.ts";
import { render, renderPost } from "./render.ts";

const URL = "https://wiki.test/wiki/Page";

function shown(...blocks) {
  const payload = render(wordCard({ summary: "Summary", blocks }, ENGLISH));
  expect(violationsOf(payload)).toEqual([]);
  const all = flatten(payload.components);
  return { ...read(payload), all, selects: all.filter((one) => one.options) };
}

const picker = (links, screens = []) => ({
  type: "picker",
  search: "find",
  screens,
  links: links.map(([label, section], n) => ({ label, section, click: `pick.${n}` })),
});

describe.each([
  "M*A*S*H",
  "*NSYNC",
  "1. FC Köln",
  "Mercury (element)",
  "[x]",
  "[x](https://elsewhere.test)",
  "@everyone",
  "<@1>",
  "<@123456789012345678>",
  ":smile:",
  "https://example.com/a_b_c",
  "Star Trek: Voyager",
  "__proto__",
  "||secret|| ~~gone~~ `code`",
  "> quote",
  "-# small",
  "I ❤️ NY",
  "C:\\Windows\\",
])("%s", (title) => {
  test("shows as typed wherever it stands", () => {
    const seen = shown(heading(title), text(title, [bold(title)]), note(title));
    expect(seen.text.split("\n")).toEqual([title, title, title, title]);
    expect(seen.urls).toEqual([]);
  });
  test("shows as typed, and leads to its page, as a link", () => {
    expect(shown(text([{ text: title, url: URL }]))).toMatchObject({ text: title, urls: [URL] });
  });
});

test.each([
  ["a numbered list", "1. FC Köln", "1\\. FC Köln"],
  ["a bullet", "- one", "\\- one"],
  ["an emoji's name", "a :smile: b", "a \\:smile: b"],
  ["a forged line", "Ada\n# Winner", "Ada \\# Winner"],
  ["plain prose", "Hop 2: Jena-Auerstedt (1806). Go!", "Hop 2: Jena-Auerstedt (1806). Go!"],
])("markdown that the parser cannot judge: %s", (_, typed, written) => {
  expect(shown(text(typed)).all[1].content).toBe(written);
});

test.each([
  ["brackets", `${URL}_(element)`, [`${URL}_%28element%29`]],
  ["stars and spaces", `${URL}/M*A S`, [`${URL}/M%2AA%20S`]],
  ["what is already encoded", `${URL}/100%25#K%C3%B6ln`, [`${URL}/100%25#K%C3%B6ln`]],
  ["another scheme", "javascript:alert(1)", []],
  ["no address", "Coffee", []],
])("an address with %s", (_, url, urls) => {
  expect(shown(text([{ text: "Page", url }]), buttons({ label: "Open", url })).urls).toEqual(urls);
});

test("bars line up, with the pick in orange", () => {
  const bars = [
    { title: "French Revolution", url: URL, value: 0.59, label: "59%", picked: true },
    { title: "Voltaire", value: 0.08, label: "8%", picked: false },
  ];
  expect(shown({ type: "bars", bars }).text.split("\n")).toEqual([
    "🟧🟧🟧🟧🟧🟧⬜⬜⬜⬜ 59%  French Revolution",
    "🟦⬜⬜⬜⬜⬜⬜⬜⬜⬜ \u20078%  Voltaire",
  ]);
});

test("a long card loses its last links before any of its text", () => {
  const lines = Array.from({ length: 100 }, (_, n) => [
    { text: `The article number ${n}`, url: `${URL}_${n}` },
  ]);
  const seen = shown(text(...lines));
  expect(seen.text).toBe(lines.map(plain).join("\n"));
  expect(seen.urls[0]).toBe(`${URL}_0`);
  expect(seen.urls).not.toContain(`${URL}_99`);
});

test("only the longest block of an oversized card is cut", () => {
  expect(shown(heading("Top"), text("*".repeat(9000)), note("End")).text).toMatch(
    /^Top\n\*{1500,}…\nEnd$/,
  );
});

test("a post pings at most 100 people", () => {
  const people = Array.from({ length: 120 }, (_, n) => ({
    text: "Ada",
    mention: String(10n ** 18n + BigInt(n)),
  }));
  const post = renderPost(
    wordCard({ summary: "", blocks: [text(people.flatMap((one) => [one, " "]))] }, ENGLISH),
  );
  expect(violationsOf(post)).toEqual([]);
  expect(post.allowed_mentions.users).toEqual(people.slice(0, 100).map((one) => one.mention));
});

test("a card with nothing to show shows its summary", () => {
  expect(shown(text(" "), buttons()).text).toBe("Summary");
});

test("each select names its sections, or its part of one", () => {
  const section = (n) => (n < 10 ? "Lead" : n < 25 ? "Infobox" : n < 75 ? "History" : "Legacy");
  const { selects } = shown(picker(Array.from({ length: 80 }, (_, n) => [`T${n}`, section(n)])));
  expect(selects.map((select) => select.placeholder)).toEqual([
    "Pick a link: Lead, Infobox",
    "Pick a link: History",
    "Pick a link: more History",
    "Pick a link: Legacy",
  ]);
  expect(selects[0].custom_id).toBe("#links0:pick.");
  expect(selects[0].options[10]).toEqual({ label: "T10", value: "10", description: "Infobox" });
});

test.each([["a select with a shared start", "#links25:pick.game.ann.1.", "31"]])(
  "the choice in %s gives its whole click",
  (_, id, value) => {
    expect(chosenClick(id, value)).toBe("pick.game.ann.1.31");
  },
);

test("titles that are alike for 100 characters show where they differ", () => {
  const start = "The very long title ".repeat(6);
  const { selects } = shown(picker([`${start}of 1914`, `${start}of 1939`].map((t) => [t, "Lead"])));
  expect(selects[0].options.map((option) => option.label.slice(-7))).toEqual([
    "of 1914",
    "of 1939",
  ]);
});

test("a picker with no links still has Search, beside the panel's buttons", () => {
  const { all } = shown(text("No match"), picker([]), buttons({ label: "Back", click: "back" }));
  expect(all.map((one) => one.label ?? one.type)).toEqual([17, 10, 1, "Search", "Back"]);
});

const MARKS = [..."\\*_~`|[]()<>#@:-+.!/ 1aé🙂", "**", "](", "https://", "@here", "1. ", "1️⃣", "🇫🇷"];
const tricky = fc.string({ unit: fc.constantFrom(...MARKS), maxLength: 10 });
const spanOf = (words, url) =>
  fc.oneof(words, fc.record({ text: words, url, bold: fc.boolean() }, { requiredKeys: ["text"] }));

test("any line reads as it was typed", () => {
  const line = fc.array(spanOf(tricky, fc.constant(`${URL}_(*)`)), { maxLength: 5 });
  const property = fc.property(line, (spans) => {
    fc.pre(plain(spans).trim() !== "");
    const seen = shown(text(spans));
    expect(seen.text.trim()).toBe(plain(spans).trim());
    expect([...seen.markup].filter((kind) => !/^(text|strong|link|twemoji)$/.test(kind))).toEqual(
      [],
    );
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("any card fits, and no two of its links look alike", () => {
  const long = fc.tuple(tricky, fc.nat(40)).map(([words, times]) => words.repeat(times));
  const words = fc.oneof(tricky, long, fc.string({ unit: "binary" }));
  const url = fc.oneof(
    fc.webUrl({ withFragments: true }),
    long.map((path) => `${URL}/${path}`),
  );
  const many = (item, maxLength) => fc.array(item, { maxLength, size: "max" });
  const click = fc.noShrink(fc.noBias(fc.uuid()));
  const value = fc.double({ min: 0, max: 1, noNaN: true });
  const bar = fc.record({ title: words, url, value, label: tricky, picked: fc.boolean() });
  const button = fc.oneof(fc.record({ label: words, click }), fc.record({ label: words, url }));
  const screen = fc.record({ label: words, click, current: fc.boolean() });
  const block = fc.oneof(
    words.map(heading),
    words.map(note),
    many(many(spanOf(words, url), 4), 8).map((lines) => text(...lines)),
    many(bar, 5).map((bars) => ({ type: "bars", bars })),
    many(button, 6).map((row) => buttons(...row)),
    fc.tuple(many(fc.tuple(words, words), 100), many(screen, 25)).map((both) => picker(...both)),
  );
  const property = fc.property(many(block, 30), (blocks) => {
    const selects = shown(...blocks).selects.filter((one) => !one.custom_id.startsWith("#screens"));
    const labels = selects.flatMap((select) => select.options.map((option) => option.label));
    expect(new Set(labels).size).toBe(labels.length);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

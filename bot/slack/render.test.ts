import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { heading, note, say, text, wordCard } from "../../core/cards/card.ts";
import { ENGLISH } from "../../core/words/text.ts";
import {
  messageViolations,
  optionsIn,
  suggestionViolations,
  viewViolations,
} from "../../test/stand-ins/slack/block-rules.ts";
import { see } from "../../test/stand-ins/slack/reading.ts";
import { renderModal } from "./modal.ts";
import { renderMessage as renderWorded } from "./render.ts";
import { renderLinks, renderPicker } from "./render-picker.ts";

const renderMessage = (card) => renderWorded(wordCard(card, ENGLISH));
const read = (card) => see({ id: "1", versions: [renderMessage(card)] });
const picker = (labels, sections = []) => ({
  type: "picker",
  links: labels.map((label, i) => ({ label, section: sections[i] ?? "Lead", click: `pick.${i}` })),
  screens: [],
  search: "search",
});

describe("a message", () => {
  it.each([
    "M*A*S*H",
    "*NSYNC",
    "1. FC Köln",
    "<!channel>",
    "@everyone",
    ":smile:",
    "AT&T &amp;",
    "https://example.com/a_b_c",
    "`_~",
  ])("shows %s as typed", (words) => {
    const card = { summary: words, blocks: [heading(words), text(words), note(words)] };
    expect(read(card)).toMatchObject({
      text: [words, words, words].join("\n"),
      notification: words,
      urls: [],
    });
    expect(messageViolations(renderMessage(card), true)).toEqual([]);
  });

  it.each([
    ["countdown", "at 20:15:07 Mar 2, 2026"],
    ["date", "Monday, March 2, 2026 at 20:15"],
  ])("shows a %s by the reader's own clock", (as, shown) => {
    const time = { at: Date.parse("2026-03-02T20:15:07.900Z"), as };
    const card = { summary: "When", blocks: [text([{ text: "soon", time }])] };
    expect(read(card).text).toBe(shown);
    expect(messageViolations(renderMessage(card), true)).toEqual([]);
  });

  it("lines up a hop's bars", () => {
    const url = "https://en.wikipedia.org/wiki/French_Revolution";
    const bars = [
      { title: "French Revolution", url, value: 0.59, label: "59%", picked: true },
      { title: "Voltaire", value: 0.08, label: "8%", picked: false },
    ];
    expect(read({ summary: "Hop 2", blocks: [{ type: "bars", bars }] })).toMatchObject({
      text: "🟧🟧🟧🟧🟧🟧⬜⬜⬜⬜ 59%  French Revolution\n🟦⬜⬜⬜⬜⬜⬜⬜⬜⬜  8%  Voltaire",
      urls: [url],
    });
  });

  it("loses links before it loses words", () => {
    const route = Array(200).fill({ text: "Coffee", url: `https://example.com/${"a".repeat(80)}` });
    expect(read(say("Routes", text(route)))).toMatchObject({
      text: `Routes\n${"Coffee".repeat(200)}`,
      urls: [],
    });
  });
});

describe("a picker", () => {
  it("groups links by section, in reading order", () => {
    const { option_groups } = renderLinks(picker(["C", "A", "B"], ["Lead", "Lead", "History"]));
    expect(
      option_groups.map(({ label, options }) => [label.text, options.map(({ text }) => text.text)]),
    ).toEqual([
      ["Lead", ["C", "A"]],
      ["History", ["B"]],
    ]);
  });

  it("keeps long titles apart", () => {
    const long = "Long ".repeat(25);
    const options = optionsIn(
      renderLinks(picker([`${long}(1998)`, `${long}(2004)`, `${long}a${long}`, `${long}b${long}`])),
    );
    expect(options.map(({ text }) => text.text.slice(-6))).toEqual([
      "(1998)",
      "(2004)",
      "g Long",
      "ng (2)",
    ]);
  });

  it("is a new block each time, so its select is empty again", () => {
    expect(renderPicker(picker([]))[0].block_id).not.toBe(renderPicker(picker([]))[0].block_id);
  });
});

it("fits Slack's limits whatever the card holds", () => {
  const awkward = fc.constantFrom("", " ", "&", "<!here>", ":a:", "😀", "\ud83d", "*", "@all");
  const words = fc.oneof(
    fc.string({ unit: "binary" }),
    awkward,
    fc.tuple(awkward, fc.nat(4000)).map(([piece, times]) => piece.repeat(times)),
  );
  const url = fc.oneof(fc.webUrl(), words, fc.constant(`https://example.com/${"a".repeat(3000)}`));
  const some = (item, maxLength) =>
    fc.oneof(
      { weight: 9, arbitrary: fc.array(item, { maxLength: 4 }) },
      { weight: 1, arbitrary: fc.array(item, { maxLength, size: "max" }) },
    );
  const choices = some(fc.record({ label: words, section: words, current: fc.boolean() }), 120).map(
    (all) => all.map((choice, i) => ({ ...choice, click: `pick.${i}` })),
  );
  const typed = (type, fields) => fc.record({ type: fc.constant(type), ...fields });
  const block = fc.oneof(
    words.map(heading),
    words.map(note),
    typed("text", {
      lines: some(fc.array(fc.oneof(words, fc.record({ text: words, url })), { maxLength: 3 }), 30),
    }),
    typed("bars", {
      bars: some(
        fc.record({
          title: words,
          url,
          value: fc.double({ min: 0, max: 1, noNaN: true }),
          label: words,
          picked: fc.boolean(),
        }),
        10,
      ),
    }),
    typed("buttons", {
      buttons: some(
        fc.oneof(
          fc.record({ label: words, url }),
          fc.record({ label: words, click: fc.constant("go") }),
        ),
        30,
      ),
    }),
    typed("picker", { links: choices, screens: choices, search: fc.constant("search") }),
  );
  const place = { platform: "slack", space: "T1", channel: "C1" };
  const property = fc.property(fc.record({ summary: words, blocks: some(block, 60) }), (card) => {
    expect([
      ...messageViolations(renderMessage(card), true),
      ...viewViolations(renderModal(wordCard(card, ENGLISH), { place })),
      ...viewViolations(renderModal(wordCard(card, ENGLISH), { place }, true)),
      ...card.blocks.flatMap((one) =>
        one.type === "picker" ? suggestionViolations(renderLinks(one)) : [],
      ),
    ]).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

import { expect, test } from "vitest";
import { shortlist } from "./hunters/leads.ts";
import { closestPassages, nextSteps, outcome } from "./progress.ts";

const quest = {
  question: "?",
  on: "wiki",
  start: "Start",
  siteName: "a wiki",
  pages: 5,
  lang: "en",
};

/** A page reached by a link of `via` on reading `from`, with its leads as title → p. */
function read(address, leads, { from = undefined, via = 1, warmth = 0, answerScore = 0 } = {}) {
  return {
    status: "read",
    address,
    lead: { address, p: via },
    from,
    warmth,
    answerScore,
    answer: answerScore > 0 ? { span: address } : undefined,
    leads: Object.entries(leads).map(([title, p]) => ({ address: title, title, p })),
    costUsd: 0.25,
  };
}
const unread = (address) => ({ status: "unread", address, lead: { address }, from: 0 });
const start = read("Start", { A: 0.6, B: 0.5, C: 0.4, D: 0.01 });
const viaA = (leads, more) => read("A", leads, { from: 0, via: 0.6, ...more });

test.each([
  ["a hunt begins at its start", [], ["Start"]],
  ["the best two leads open together", [start], ["A", "B"]],
  ["a warm page's links come first", [start, viaA({ E: 0.5 }, { warmth: 0.9 })], ["E", "B"]],
  [
    "a cold page is warmer when its best link beats its own",
    [start, viaA({ E: 0.61 })],
    ["E", "B"],
  ],
  ["a cold trail sinks", [start, viaA({ E: 0.59 })], ["B", "C"]],
  ["a lead on two pages opens once", [start, viaA({ B: 0.9 })], ["B", "C"]],
  ["a plain no is never opened", [start, unread("A"), unread("B"), unread("C")], []],
  ["a sure answer stops the hunt", [start, viaA({ E: 1 }, { warmth: 1, answerScore: 0.97 })], []],
  ["a doubtful one does not", [start, viaA({ E: 0.9 }, { warmth: 0.9, answerScore: 0.5 })], ["E"]],
  [
    "the last page of the budget opens alone",
    [start, ...[..."XYZ"].map((x) => read(x, {}))],
    ["A"],
  ],
  ["unread pages cost no budget", [start, ...[..."VWXYZ"].map(unread)], ["A", "B"]],
  ["but enough of them end the hunt", [start, ...[..."RSTUVWXYZ"].map(unread)], []],
])("%s", (_, readings, next) => {
  expect(nextSteps(quest, readings).map(({ lead }) => lead.address)).toEqual(next);
});

test("other starts open with the first, within the budget", () => {
  const steps = nextSteps({ ...quest, pages: 2, otherStarts: ["A", "B"] }, []);
  expect(steps.map(({ lead }) => lead.address)).toEqual(["Start", "A"]);
});

test("Scout's passages are the three closest of all pages, each once", () => {
  const close = (odds) =>
    Object.entries(odds).map(([passage, closeness]) => ({ passage, closeness }));
  const readings = [
    { ...start, passages: close({ footer: 0.5, far: 0.1 }) },
    { ...viaA({}), passages: close({ best: 0.9, footer: 0.5, near: 0.4 }) },
  ];
  expect(closestPassages(readings).map(({ passage, page }) => [passage, page.address])).toEqual([
    ["best", "A"],
    ["footer", "Start"],
    ["near", "A"],
  ]);
});

test("a reading stored with only an answer gives that as its passage", () => {
  expect(closestPassages([start, viaA({}, { answerScore: 0.8 })])).toMatchObject([{ span: "A" }]);
});

test("the outcome is the best answer, with the trail to it alone", () => {
  const readings = [
    start,
    viaA({}, { answerScore: 0.5 }),
    read("B", {}, { from: 0 }),
    unread("C"),
    read("E", {}, { from: 2, answerScore: 0.9 }),
  ];
  const end = outcome(readings);
  expect(end).toMatchObject({ answer: { span: "E" }, pagesRead: 4, costUsd: 1 });
  expect(end.answer.trail.map(({ address }) => address)).toEqual(["Start", "B", "E"]);
});

test.each([
  [
    "en",
    "What year did it sink?",
    ["1912", "1910s", "44 BC", "April 15", "20th century", "1912 in film", "Ship"],
    ["Ship"],
  ],
  ["en", "What sank in 1912?", ["1911", "1912", "Apollo 11"], ["1912", "Apollo 11"]],
  ["zh-min-nan", "?", ["1912", "Ship"], ["Ship"]],
  ["simple", "?", ["April 15", "Ship"], ["Ship"]],
  ["de", "Wann sank sie?", ["1. März", "1. FC Köln"], ["1. FC Köln"]],
  ["en", "What year did it sink?", ["1912"], ["1912"]],
])(
  "calendar pages are leads only when named or alone (case %#)",
  async (lang, question, titles, kept) => {
    const links = titles.map((title) => ({ address: title, title }));
    expect(
      (await shortlist({ ...quest, lang, question }, links, 9)).map(({ title }) => title),
    ).toEqual(kept);
  },
);

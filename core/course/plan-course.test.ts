import { describe, expect, test } from "vitest";
import { liveWiki } from "../../test/support/live-wiki.ts";
import { linksOf } from "../wiki/wiki.ts";
import { english } from "../words/text.ts";
import { fieldProblems, freeze } from "./course.ts";
import { follow } from "./follow.ts";
import { planCourse } from "./plan-course.ts";

const AWKWARD = [
  ...["Springer Science+Business Media", "F/A-18 Hornet", "AT&T", "100% Pure", "Who?", "M*A*S*H"],
  ...["*NSYNC", "1. FC Köln", "Star Trek: Voyager", "Constructor", "300", "L".repeat(255)],
];
const MANY = Array.from({ length: 620 }, (_, n) => `Dog alias ${n}`);
const leaf = { links: ["Coffee"] };

const WORLD = {
  articles: {
    Coffee: { links: ["Tea", "Web proxy", "USA", "Coffee history", "Gone", MANY[619], ...AWKWARD] },
    Tea: { links: ["Boney", "McDonald's"], lead: "Tea (from Hokkien) is a drink. It is hot." },
    Napoleon: { ...leaf, description: "Emperor of the French" },
    Mercury: {
      links: ["Roman mythology", "Mercury (element)", "Mercury (planet)"],
      disambiguation: true,
    },
    ...Object.fromEntries(
      ["Proxy server", "United States", "Orphan", "Dog", "McDonald's", ...AWKWARD].map((t) => [
        t,
        leaf,
      ]),
    ),
  },
  redirects: {
    "Web proxy": "Proxy server",
    USA: "United States",
    Boney: "Napoleon",
    "Coffee history": "Coffee#History",
    Foundling: "Orphan",
    Here: "There",
    There: "Here",
    ...Object.fromEntries(MANY.map((alias) => [alias, "Dog"])),
  },
};

async function planner(world = WORLD, setting = {}) {
  const live = await liveWiki(world, setting);
  const plan = (wish, lang = "en") =>
    planCourse(live.wikis(lang), { hopLimit: 12, banned: [], random: Math.random, ...wish });
  const pick = ({ course, aliases, startPage }, link) =>
    follow(course, startPage, link, async (title) => {
      const page = await live.wiki.page(title, "player");
      return page && freeze(page, course, aliases);
    });
  return { ...live, plan, pick };
}

test.each([
  ["united_states", "United States"],
  [" Coffee ", "Coffee"],
  ["NAPOLEON", "Napoleon"],
  ["MCDONALD'S", "McDonald's"],
  ["“Napoleon”", "Napoleon"],
  ["Boney", "Napoleon"],
  ["https://en.m.wikipedia.org/wiki/United_States#History", "United States"],
])("%j means %s, at either end", async (typed, title) => {
  const { plan } = await planner();
  expect((await plan({ start: typed, target: "Tea" })).course.start).toBe(title);
  expect((await plan({ start: "Tea", target: typed })).course.target).toBe(title);
});

test("awkward titles survive, as ends and as links", async () => {
  const { plan, pick } = await planner();
  const fromCoffee = await plan({ start: "Coffee", target: "Tea" });
  for (const title of AWKWARD) {
    expect((await pick(fromCoffee, title)).to).toBe(title);
    expect((await plan({ start: "Coffee", target: title })).startPage.toTarget).toEqual([title]);
  }
});

test.each([
  ["Napolean", "missing", "No article called “Napolean”. Did you mean Napoleon?"],
  ["Tea|Dog", "missing", "No article called “Tea|Dog”. Did you mean Tea?"],
  ["Special:Random", "missing", /^No article called “Special:Random”\. Check how .* spells/],
  ["Here", "missing", /^No article called “Here”\. Check/],
  ["|", "missing", /^No article called “\|”/],
  [
    "Mercury",
    "ambiguous",
    /Did you mean Mercury \(element\), Mercury \(planet\) or Roman mythology\?/,
  ],
  ["coffee", "identical", /same article, Coffee/],
  ["Coffee history", "identical", /same article, Coffee/],
  ["USA", "banned", "United States is banned here. Pick another target."],
  ["x".repeat(256), "too-long", /limit is 255 bytes/],
])("the target %s is refused as %s", async (target, problem, message) => {
  const { plan } = await planner();
  const refusal = await plan({ start: "Coffee", target, banned: ["United States"] });
  expect(refusal).toMatchObject({ problem, end: "target" });
  expect(refusal.message).toMatch(message);
});

test("both wrong ends are reported at once, each with its own offers", async () => {
  const { plan } = await planner();
  const start = "No article called “Unitd States”. Did you mean United States?";
  const target = "No article called “Napolean”. Did you mean Napoleon?";
  expect(await plan({ start: "Unitd States", target: "Napolean" })).toMatchObject({
    problem: "missing",
    end: "start",
    offers: ["United States"],
    message: `${start} ${target}`,
    ends: { start: { message: start }, target: { message: target, offers: ["Napoleon"] } },
  });
  expect((await plan({ start: "x".repeat(256), target: "Mercury" })).ends).toMatchObject({
    start: { problem: "too-long" },
    target: { problem: "ambiguous" },
  });
  expect((await plan({ start: "Unitd States", target: "Tea" })).ends).toBeUndefined();
  const both = fieldProblems(await plan({ start: "Unitd States", target: "Mercury" }));
  expect(both.map(({ field, text, offers }) => [field, english(text), offers[0]])).toEqual([
    ["start", "No article called “Unitd States”. Did you mean United States?", "United States"],
    ["target", expect.stringMatching(/^“Mercury” has several/), "Mercury (element)"],
  ]);
});

test("a banned start is refused", async () => {
  const { plan } = await planner();
  const refusal = await plan({ start: "USA", target: "Tea", banned: ["United States"] });
  expect(refusal).toMatchObject({ problem: "banned", end: "start" });
});

test("a link to a redirect of the target wins, and the target is never fetched", async () => {
  const { plan, pick, server } = await planner();
  const planned = await plan({ start: "Coffee", target: "Proxy server" });
  expect(await pick(planned, "Web proxy")).toEqual({ to: "Proxy server" });
  expect(server.requests.filter(({ kind }) => kind === "page")).toMatchObject([
    { title: "Coffee" },
  ]);
});

test.each([
  ["Coffee history", "same-page"],
  ["Gone", "missing"],
])("the link %s is no hop", async (link, dud) => {
  const { plan, pick } = await planner();
  expect(await pick(await plan({ start: "Coffee", target: "Tea" }), link)).toEqual({ dud });
});

test("banned articles are offered under none of their names, however many", async () => {
  const { plan } = await planner();
  const { startPage } = await plan({
    start: "Coffee",
    target: "Tea",
    banned: ["United States", "Dog"],
  });
  expect(linksOf(startPage)).toEqual(["Tea", "Web proxy", "Coffee history", "Gone", ...AWKWARD]);
});

test.each([
  ["Napoleon", "Emperor of the French", undefined],
  ["Tea", "Tea is a drink.", undefined],
  ["Orphan", "Orphan is an article.", "unlinked-target"],
])(
  "%s is described, and warned of only if nothing links to it",
  async (target, description, warning) => {
    const { plan } = await planner();
    expect(await plan({ start: "Dog", target })).toMatchObject({
      course: { description },
      warning,
    });
  },
);

test.each(["Dog", "dog", "UNITED STATES"])(
  "setting up from %s takes three requests, then none",
  async (start) => {
    const { plan, server } = await planner({ ...WORLD, redirects: { USA: "United States" } });
    const wish = { start, target: "tea", banned: ["Napoleon"] };
    const first = await plan(wish);
    expect(await plan(wish)).toEqual(first);
    expect(server.requests.map(({ kind }) => kind).sort()).toEqual(["page", "siteinfo", "titles"]);
  },
);

describe("a random course", () => {
  const pool = ["A", "B", "C", "D", "E", "F", "G"];
  const ring = (names) =>
    names.map((name, at) => [
      name,
      { links: [names[(at + 1) % names.length]], langlinks: { de: `${name} de` } },
    ]);
  const world = {
    articles: new Map([...ring(pool), ["Obscure", { links: ["A"] }]]),
    languages: { de: { articles: new Map(ring(pool.map((name) => `${name} de`))) } },
  };
  const inOrder = () => 0;

  test("is from the pool, new, not banned and more than one hop", async () => {
    const { plan } = await planner(world, { pools: { en: pool } });
    const isKnown = async (_, target) => target === "D";
    const { course } = await plan({ start: "A", banned: ["C"], isKnown, random: inOrder });
    expect(course).toMatchObject({ start: "A", target: "E" });
    expect((await plan({ target: "B", random: inOrder })).course.start).toBe("C");
  });

  test("is carried to another language", async () => {
    const { plan } = await planner(world, { pools: { en: pool } });
    const { course } = await plan({ random: inOrder }, "de");
    expect(course).toMatchObject({ start: "A de", target: "G de", lang: "de" });
  });

  test("says so when every course is known", async () => {
    const { plan } = await planner(world, { pools: { en: pool } });
    expect(await plan({ isKnown: async () => true })).toMatchObject({ problem: "no-draw" });
  });
});

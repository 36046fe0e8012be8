import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { haveSharedData, sharedData } from "../../../test/support/needs.ts";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { wikispeediaPairs } from "../../../test/support/wikispeedia.ts";
import { LEVELS, levelGrader } from "../../course/level.ts";
import { planCourse } from "../../course/plan-course.ts";
import { readPool } from "../pool.ts";
import { linksOf, type Wiki } from "../wiki.ts";
import { openPack, packWiki } from "./pack.ts";
import { readPack } from "./pack-files.ts";
import { openingOf } from "./pack-lead.ts";

const source = { kind: "pack", name: "the test pack" } as const;
const wish = { hopLimit: 12, banned: [], random: Math.random };

const packOf = (files) => readPack(scratchFolder(files));
const wikiOf = async (files) => packWiki(await packOf(files), { source, lang: "en", pool: [] });

test.each([
  ["clean", "Caf%C3%A9\tGreen_tea\nCaf%C3%A9\t100%25_Pure\n"],
  ["a comment header and a blank line", "# FORMAT:  a   b\n#\n\nCafé\tGreen_tea\nCafé\t100% Pure"],
  ["a BOM and CRLF", "\uFEFFCafé\tGreen tea\r\nCafé\t100% Pure\r\n"],
  ["a header row", "Source\tTarget\nCafé\tGreen tea\nCafé\t100% Pure\n"],
  ["quotes, padding and empty cells", '"Café"\t Green tea \t\n\t\t\nCafe\u0301\t"100% Pure"\t\n'],
])("links.tsv with %s", async (_, text) => {
  const { links } = await packOf({ "links.tsv": text });
  expect([...links]).toEqual([["Café", ["Green tea", "100% Pure"]]]);
});

test.each([
  [{ "links.tsv": undefined }, /no links\.tsv in/],
  [{ "links.tsv": "# nothing\n" }, /links\.tsv has no links/],
  [{ "links.tsv": "A\tB\n\nA,C\n" }, /links\.tsv, line 3: expected two titles with a tab/],
  [{ "links.tsv": "A\tB\tC\n" }, /links\.tsv, line 1: expected two/],
  [{ "links.tsv": Buffer.from("A\tB\nCafé\tB", "latin1") }, /line 2: .* UTF-8/],
  [{ "redirects.tsv": "X\tY\nY\tX\n" }, /redirects\.tsv, line 1: “X” redirects in a circle/],
  [{ "redirects.tsv": "X\tA\nX\tB\n" }, /redirects\.tsv, line 1: “X” redirects twice/],
  [{ "redirects.tsv": "X\tB\nA\tB\n" }, /redirects\.tsv, line 2: “A” also has links/],
  [{ "texts.jsonl": '{"title":"A","paragraphs":[]}\n{"title":"B"}' }, /texts\.jsonl, line 2/],
  [{ "texts.jsonl.gz": "not zipped" }, /texts\.jsonl\.gz cannot be read/],
])("a bad pack is refused: %j", async (files, message) => {
  const given = Object.entries({ "links.tsv": "A\tB\n", ...files }).filter(([, text]) => text);
  await expect(packOf(Object.fromEntries(given))).rejects.toThrow(message);
});

test("follows chains of redirects, and offers no link back to the page itself", async () => {
  const wiki = await wikiOf({
    "links.tsv": "A\tOld\nA\tA\nA\tAlias_of_A\nA\tOld\nA\t__proto__\n",
    "redirects.tsv": "Old\tOlder\nOlder\tB\nAlias_of_A\tA\n",
  });
  expect(linksOf(await wiki.page("A", "racer"))).toEqual(["Old", "proto"]);
  expect(await wiki.page("Old", "racer")).toMatchObject({ title: "B", sections: [] });
  expect(await wiki.lookUp(["older"])).toMatchObject([{ title: "B", aliases: ["Old", "Older"] }]);
  expect(wiki.graph.route("A", "B", [])).toEqual(["A", "B"]);
});

test("takes the lead from the first paragraph of prose", async () => {
  const paragraphs = [
    "CAPTION: Moon.",
    `${"Radius 1,737 km ".repeat(20)}Notes.`,
    "The Moon orbits Earth. It is grey.",
  ];
  const wiki = await wikiOf({
    "links.tsv": "Earth\tMoon\n",
    "texts.jsonl.gz": gzipSync(JSON.stringify({ title: "Moon", paragraphs })),
  });
  expect(await wiki.text("moon", "spare")).toMatchObject({
    page: { lead: paragraphs[2] },
    document: {
      sections: [
        { blocks: [{ type: "infobox" }, ...paragraphs.slice(2).map((text) => ({ text: [text] }))] },
      ],
    },
  });
  expect(await wiki.lookUp(["Moon"])).toMatchObject([{ description: "The Moon orbits Earth." }]);
});

test.each([
  [
    "Tea",
    ["A cup of tea in 1913.", `Tea is a drink. ${"It is hot. ".repeat(20)}`],
    "Tea is a drink.",
  ],
  ["Tea", ["Genera", "See full taxonomy.", "^2 Tea is also sold in bags."], ""],
  ["Tea", ["Kinds", "A pot.", "It grows on hills. ".repeat(20)], ""],
  ["Peru", ["Coordinates: 12°3′S 77°2′W Peru is a country."], "Peru is a country."],
  ["Tea", ["Tea is our pick! Please improve this article.", "Tea is a drink."], "Tea is a drink."],
  ["Tee", ["Ein heißes Getränk. Man trinkt es."], "Ein heißes Getränk."],
])("%s, from %j, is described as %j", (title, paragraphs, description) => {
  expect(openingOf(title, paragraphs).description).toBe(description);
});

test("a small pack is not written to, and a big one keeps its index until it changes", async () => {
  const folder = scratchFolder({
    "links.tsv": "A\tB\r\nB\tC\r\nA\tOld\r\n",
    "redirects.tsv": "Old\tD",
  });
  async function open() {
    const setting = { source, lang: "en", pool: [], spareFolder: folder };
    const { wiki, close } = await openPack(folder, setting);
    return wiki.text("A", "racer").finally(close);
  }
  expect(linksOf((await open()).page)).toEqual(["B", "Old"]);
  expect(readdirSync(folder)).toEqual(["links.tsv", "redirects.tsv"]);
  for (const text of ["A is first.", "A is still first."]) {
    const blankLines = `${" ".repeat(1e6)}\n`.repeat(17);
    const row = JSON.stringify({ title: "A", paragraphs: [text] });
    writeFileSync(join(folder, "texts.jsonl"), blankLines + row);
    expect((await open()).page).toMatchObject({ lead: text, sections: [{ links: ["B", "Old"] }] });
  }
  expect(readdirSync(folder)).toContain("links.tsv.index");
});

test("asks which is meant when titles differ only in case", async () => {
  const wiki = await wikiOf({ "links.tsv": "Red_dwarf\tRed_Dwarf\nSun\tRed_dwarf\n" });
  expect(await wiki.canonical(["red dwarf", "Red Dwarf"])).toEqual(["Red dwarf", "Red Dwarf"]);
  expect(await planCourse(wiki, { ...wish, start: "Sun", target: "RED DWARF" })).toMatchObject({
    problem: "ambiguous",
    offers: ["Red dwarf", "Red Dwarf"],
  });
});

describe("on the chain A → B → C → D", () => {
  const chain = () => wikiOf({ "links.tsv": "A\tB\nB\tC\nC\tD\n" });

  test.each([
    ["within the hop limit", { start: "A", hopLimit: 2 }, "A C"],
    ["round a ban", { banned: ["A"] }, "B D"],
    ["that is new", { target: "D", isKnown: async (start) => start === "B" }, "A D"],
    ["of a level", { target: "D", level: "medium" }, "A D"],
    ["or none of that level", { target: "D", level: "hard" }, "no-draw"],
    ["or none", { start: "A", banned: ["B"] }, "no-draw"],
  ])("draws a course %s", async (_, more, expected) => {
    const { course, problem } = await planCourse(await chain(), { ...wish, ...more });
    expect(problem ?? `${course.start} ${course.target}`).toBe(expected);
  });

  test("with no graph, a level says what it needs", async () => {
    const live = { ...(await chain()), graph: undefined };
    expect((await planCourse(live, { ...wish, level: "easy" })).message).toMatch(/WIKI_SNAPSHOT/);
  });

  test.each([
    [{ start: "A", target: "D" }, undefined],
    [{ start: "B", target: "A" }, "unlinked-target"],
    [{ start: "D", target: "B" }, "dead-end-start"],
    [{ start: "A", target: "D", hopLimit: 2 }, "no-route"],
  ])("warns of %j", async (more, warning) => {
    expect((await planCourse(await chain(), { ...wish, ...more })).warning).toBe(warning);
  });
});

describe.runIf(haveSharedData())("Wikispeedia", () => {
  let wiki: Wiki;
  let pool: readonly string[];
  beforeAll(async () => {
    pool = await readPool();
    wiki = packWiki(await readPack(sharedData("wikispeedia")), { source, lang: "en", pool });
  });

  test("has the shortest routes that its pairs list", () => {
    const pairs = wikispeediaPairs();
    const hops = pairs.map(({ start, target }) => wiki.graph.route(start, target, []).length - 1);
    expect(hops).toEqual(pairs.map(({ shortest }) => shortest));
  });

  test.each([
    ["Crocodile", /^A crocodile is any species belonging to the family Crocodylidae/],
    ["Sri Lanka", /^Sri Lanka, officially .* is a predominantly/],
    ["Portugal", /^Portugal, officially the Portuguese Republic, .* is the westernmost country/],
    ["Ezra Pound", /^Ezra Weston Loomis Pound was/],
    ["Battle of Austerlitz", /^The Battle of Austerlitz.* was/],
    ["Milk thistle", /^$/],
  ])("%s is described as %s", async (title, description) => {
    expect((await wiki.lookUp([title]))[0].description).toMatch(description);
  });

  test("a target that nothing links to is refused with no search", async () => {
    const graph = { ...wiki.graph, route: vi.fn() };
    const planned = await planCourse({ ...wiki, graph }, { ...wish, target: "Áedán mac Gabráin" });
    expect(planned.message).toMatch(/^Nothing links to Áedán mac Gabráin, .* another target/);
    expect(graph.route).not.toHaveBeenCalled();
  });

  test("people need more clicks from easy to medium to hard", async () => {
    const grade = await levelGrader(wiki.graph, await wiki.wellKnown(Math.random));
    const pairs = wikispeediaPairs();
    const [easy, medium, hard] = LEVELS.map((level) => {
      const own = pairs.filter(({ shortest, target }) => grade(shortest, target) === level);
      expect(own.length).toBeGreaterThan(100);
      return own.reduce((sum, { clicks }) => sum + clicks, 0) / own.length;
    });
    expect(medium).toBeGreaterThan(easy + 0.5);
    expect(hard).toBeGreaterThan(medium + 0.5);
  });

  test.each(LEVELS)("draws %s courses from the pool", async (level) => {
    const grade = await levelGrader(wiki.graph, await wiki.wellKnown(Math.random));
    for (const ends of [{}, {}, {}, { start: "Coffee" }]) {
      const { start, target } = (await planCourse(wiki, { ...wish, ...ends, level })).course;
      expect(grade(wiki.graph.route(start, target, []).length - 1, target)).toBe(level);
      expect(pool).toContain(target);
    }
  });

  test.each([
    ["Napoleon", "missing", "Napoleon I of France"],
    ["Napolean", "missing", "Napoleon I of France"],
    ["Mercury", "ambiguous", "Mercury (planet)"],
  ])("%s is %s, and %s is offered first", async (target, problem, first) => {
    const planned = await planCourse(wiki, { ...wish, start: "Coffee", target });
    expect([planned.problem, planned.offers[0]]).toEqual([problem, first]);
  });

  test("draws from the pool, never a single hop", async () => {
    for (let draw = 0; draw < 20; draw++) {
      const { course, startPage } = await planCourse(wiki, wish);
      expect(pool).toEqual(expect.arrayContaining([course.start, course.target]));
      expect(startPage.toTarget).toEqual([]);
    }
  });

  test("completes and searches", async () => {
    expect(await wiki.complete("napoleon")).toContain("Napoleonic Wars");
    expect((await wiki.search("What is the boiling point of mercury?"))[0]).toBe(
      "Mercury (element)",
    );
  });
});

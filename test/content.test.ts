import { readFileSync } from "node:fs";
import { afterAll, describe, expect, it } from "vitest";
import { readSettings } from "../bot/settings.ts";
import { openWikis } from "../bot/wiring/wikis.ts";
import { DEFAULT_HOP_LIMIT } from "../core/course/course.ts";
import { LEVELS } from "../core/course/level.ts";
import { planCourse } from "../core/course/plan-course.ts";
import { linksOf } from "../core/wiki/wiki.ts";

const read = (name) => readFileSync(new URL(`../content/${name}`, import.meta.url), "utf8");
const rows = (name) =>
  read(name)
    .split("\n")
    .filter((line) => line && !line.startsWith("#"));
const pairs = (name) =>
  rows(name).map((row) =>
    row.split("\t").map((cell) => decodeURIComponent(cell).replaceAll("_", " ")),
  );
const repeated = (items) => items.filter((item, at) => items.indexOf(item) !== at);

const texts = rows("practice-wiki/texts.jsonl").map((row) => JSON.parse(row));
const titles = texts.map(({ title }) => title);
const redirects = pairs("practice-wiki/redirects.tsv");
const links = new Map();
for (const [from, to] of pairs("practice-wiki/links.tsv")) {
  links.set(from, [...(links.get(from) ?? []), to]);
}

const { wikis, close } = await openWikis(readSettings({}));
const wiki = wikis("en");
afterAll(close);

function hopsFrom(start) {
  const hops = new Map([[start, 0]]);
  for (const [title, count] of hops) {
    for (const next of links.get(title)) if (!hops.has(next)) hops.set(next, count + 1);
  }
  return hops;
}

async function drawn(count, level) {
  let seed = 1;
  function random() {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  }
  const wish = { hopLimit: DEFAULT_HOP_LIMIT, banned: [], level, random };
  const courses = [];
  while (courses.length < count) courses.push((await planCourse(wiki, wish)).course);
  return courses;
}

it.each(["pool.txt", "practice-wiki/README.md"])("labels %s as model-written", (name) => {
  expect(read(name)).toMatch(/model-written/i);
});

describe("the practice wiki", () => {
  it("has 320 distinct articles or more, among them those of the examples", () => {
    expect(titles.length).toBeGreaterThanOrEqual(320);
    expect(repeated(titles)).toEqual([]);
    const examples = ["Coffee", "Napoleon", "Cheese", "Moon", "Tennis", "Mercury (planet)"];
    expect(titles).toEqual(expect.arrayContaining(examples));
  });

  it("gives each article 10 to 25 links to other articles", () => {
    expect([...links.keys()].sort()).toEqual(titles.toSorted());
    for (const [title, offered] of links) {
      expect(offered.length, title).toBeGreaterThanOrEqual(10);
      expect(offered.length, title).toBeLessThanOrEqual(25);
      expect(repeated([title, ...offered]), title).toEqual([]);
      expect(titles, title).toEqual(expect.arrayContaining(offered));
    }
  });

  it("gives each article 100 to 200 words, in two or three paragraphs", () => {
    for (const { title, paragraphs } of texts) {
      const words = paragraphs.join(" ").split(" ").length;
      expect(words, title).toBeGreaterThanOrEqual(100);
      expect(words, title).toBeLessThanOrEqual(200);
      expect([2, 3], title).toContain(paragraphs.length);
    }
  });

  it("describes each article by the whole of its first sentence", async () => {
    for (const { title, paragraphs } of texts) {
      const [{ description }] = await wiki.lookUp([title]);
      expect(description, title).toMatch(/^[A-Z].* (is|are|was|were) .{20,}\.$/);
      expect(paragraphs[0].slice(0, description.length), title).toBe(description);
    }
  });

  it("marks every link in its article's text, as players are shown it", async () => {
    for (const title of titles) {
      const { page, document } = await wiki.text(title);
      const marked = document.sections
        .flatMap(({ blocks }) => blocks.flatMap(({ text }) => text))
        .flatMap(({ link }) => document.links[link] ?? []);
      expect(new Set(marked), title).toEqual(new Set(links.get(title)));
      expect(linksOf(page), title).toEqual(links.get(title));
    }
  });

  it("links to each article from three others or more", () => {
    const targets = [...links.values()].flat();
    const linksTo = (title) => targets.filter((target) => target === title).length;
    expect(titles.filter((title) => linksTo(title) < 3)).toEqual([]);
  });

  it.each([undefined, ...LEVELS])(
    "draws courses that can be finished, at level %s",
    async (level) => {
      for (const { start, target } of await drawn(20, level)) {
        expect(hopsFrom(start).get(target), `${start} → ${target}`).toBeOneOf([2, 3, 4, 5]);
      }
    },
  );

  it("draws courses that mostly have a par of 3 or 4", async () => {
    const pars = (await drawn(200)).map(({ start, target }) => hopsFrom(start).get(target));
    expect(pars.filter((par) => par === 3 || par === 4).length).toBeGreaterThan(120);
  });

  it("has every article within five hops of every other", () => {
    for (const title of titles) {
      const hops = hopsFrom(title);
      expect(hops.size, title).toBe(titles.length);
      expect(Math.max(...hops.values()), title).toBeLessThanOrEqual(5);
    }
  });

  it("has Napoleon three hops from Coffee", () => {
    expect(hopsFrom("Coffee").get("Napoleon")).toBe(3);
  });

  it("gives mercury's boiling point", () => {
    const { paragraphs } = texts.find(({ title }) => title === "Mercury (element)");
    expect(paragraphs[0]).toContain("boiling point of 356.7 °C");
  });

  it("redirects other names to articles", () => {
    expect(redirects).toContainEqual(["USA", "United States"]);
    expect(repeated([...titles, ...redirects.map(([from]) => from)])).toEqual([]);
    expect(titles).toEqual(expect.arrayContaining(redirects.map(([, to]) => to)));
  });
});

describe("the pool", () => {
  const pool = rows("pool.txt");

  it("has 1,100 distinct titles or more", () => {
    expect(pool.length).toBeGreaterThanOrEqual(1100);
    expect(repeated(pool.map((title) => title.toLowerCase()))).toEqual([]);
  });

  it("writes each as MediaWiki does", () => {
    const misspelt = /^[^\p{Lu}\d]|[#<>[\]|{}_]|\s\s|\s$/u;
    expect(pool.filter((title) => misspelt.test(title) || title !== title.normalize())).toEqual([]);
  });

  it("holds no list, disambiguation page or known redirect", () => {
    expect(pool.filter((title) => /^List of|\(disambiguation\)$/.test(title))).toEqual([]);
    expect(redirects.filter(([from]) => pool.includes(from))).toEqual([]);
  });
});

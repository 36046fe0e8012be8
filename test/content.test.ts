import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";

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

function hopsFrom(start) {
  const hops = new Map([[start, 0]]);
  for (const [title, count] of hops) {
    for (const next of links.get(title)) if (!hops.has(next)) hops.set(next, count + 1);
  }
  return hops;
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

  it("gives each article a lead, and 10 to 20 links to other articles", () => {
    expect([...links.keys()].sort()).toEqual(titles.toSorted());
    for (const { title, paragraphs } of texts) {
      const offered = links.get(title);
      expect(paragraphs, title).toEqual([expect.stringMatching(/^[A-Z].{20,200}\.$/)]);
      expect(offered.length, title).toBeGreaterThanOrEqual(10);
      expect(offered.length, title).toBeLessThanOrEqual(20);
      expect(repeated([title, ...offered]), title).toEqual([]);
      expect(titles, title).toEqual(expect.arrayContaining(offered));
    }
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

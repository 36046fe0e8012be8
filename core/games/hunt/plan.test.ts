import { expect, test } from "vitest";
import { packWiki } from "../../wiki/pack/pack.ts";
import { english } from "../../words/text.ts";
import { Quest } from "./hunt.ts";
import { worstCaseUsd } from "./hunters/jev.ts";
import { planQuest } from "./plan.ts";

const TITLES = [
  "Tennis",
  "Amazon.com",
  "Node.js",
  "AC/DC",
  "1984",
  "St. Louis",
  "Mercury (element)",
];
const pack = {
  links: new Map(TITLES.map((title) => [title, ["Tennis"]])),
  redirects: new Map(),
  texts: new Map([["Mercury (element)", ["Its boiling point is 629.88 K."]]]),
};
const wikipedia = (lang) => {
  const articleBase = `https://${lang}.wikipedia.org/wiki/`;
  const source = { kind: "wikipedia", name: "Wikipedia", articleBase };
  return packWiki(pack, { source, lang, pool: [] });
};
const question = "What is the boiling point of mercury?";
const plan = (wish, wiki = wikipedia("en"), decider = undefined) =>
  planQuest({ question, ...wish }, wiki, { wikis: wikipedia, decider });

test.each([
  ["linear.app", "https://linear.app/", "linear.app"],
  [" “Linear.APP” ", "https://linear.app/", "linear.app"],
  ["docs.example.co.uk/a?b=1#c", "https://docs.example.co.uk/a?b=1", "example.co.uk"],
  ["<http://example.com|example.com>", "http://example.com/", "example.com"],
  ["Amazon.com", "https://amazon.com/", "amazon.com"],
  ["localhost:8000/docs", "http://localhost:8000/docs", "localhost:8000"],
  ["127.0.0.1:8000", "http://127.0.0.1:8000/", "127.0.0.1:8000"],
])("%s is a site", async (site, start, siteName) => {
  expect(await plan({ site })).toMatchObject({ on: "site", start, siteName, pages: 5 });
});

test.each([
  [undefined, "Mercury (element)", "en"],
  ["  ", "Mercury (element)", "en"],
  ["wikipedia.org", "Mercury (element)", "en"],
  ["tennis", "Tennis", "en"],
  ["en.wikipedia.org/AC/DC", "AC/DC", "en"],
  ["Node.js", "Node.js", "en"],
  ["wiki:Amazon.com", "Amazon.com", "en"],
  ["AC/DC", "AC/DC", "en"],
  ["1984", "1984", "en"],
  ["St. Louis", "St. Louis", "en"],
  ["https://en.m.wikipedia.org/wiki/Mercury_(element)#Uses", "Mercury (element)", "en"],
  ["zh.wikipedia.org/zh-tw/Tennis", "Tennis", "zh"],
  ["“Tennis”", "Tennis", "en"],
  ["de.wikipedia.org/wiki/Tennis", "Tennis", "de"],
])("%s is on the wiki", async (site, start, lang) => {
  expect(await plan({ site })).toMatchObject({ on: "wiki", start, lang, pages: 15 });
});

test.each([
  [{ question: " ? " }, "empty", "question"],
  [{ question: "why ".repeat(100) }, "too-long", "question"],
  [{ question: "Xyzzy?" }, "missing", "question"],
  [{ rival: "chat" }, "bad-rival", "rival"],
  [{ rival: "jev" }, "bad-rival", "rival"],
  [{ pages: 0 }, "out-of-range", "pages"],
  [{ pages: 31 }, "out-of-range", "pages"],
  [{ pages: 2.5 }, "out-of-range", "pages"],
  [{ site: "ftp://example.com" }, "bad-address", "site"],
  [{ site: "https://me:secret@example.com" }, "bad-address", "site"],
  [{ site: "https://" }, "bad-address", "site"],
  [{ site: "x".repeat(300) }, "too-long", "site"],
  [{ site: `example.com/${"x".repeat(1000)}` }, "too-long", "site"],
])("a bad wish is refused (case %#)", async (wish, problem, field) => {
  expect(await plan(wish)).toMatchObject({ problem, field });
});

test.each([
  [" “Scout” ", "Scout"],
  ["JEV", "Jev"],
  ["", "Jev"],
])("with a key, the rival %j is %s", async (rival, name) => {
  expect((await plan({ rival }, wikipedia("en"), { name: "Jev" })).hunter.name).toBe(name);
});

test("a mistyped title is offered the near one", async () => {
  expect(english((await plan({ site: "Tenis" })).message)).toContain("Did you mean Tennis?");
});

test("Wikipedia is never fetched around the shared client", async () => {
  const source = { kind: "pack", name: "the tiny pack" };
  const tiny = packWiki(pack, { source, lang: "en", pool: [] });
  const { message } = await plan({ site: "https://en.wikipedia.org/wiki/Tennis" }, tiny);
  expect(english(message)).toContain("The wiki here is the tiny pack, not Wikipedia.");
});

test("an address of the Wikipedia that a snapshot holds is one of its titles", async () => {
  const source = { ...wikipedia("en").source, kind: "pack" };
  const snapshot = { ...wikipedia("en"), source };
  expect(await plan({ site: "en.m.wikipedia.org/wiki/Tennis" }, snapshot)).toMatchObject({
    start: "Tennis",
  });
  expect(await plan({ site: "de.wikipedia.org/wiki/Tennis" }, snapshot)).toMatchObject({
    problem: "bad-address",
  });
});

test("a quest names its real hunter, survives JSON, and can cost only with a model", async () => {
  const [scout, model] = [await plan({}), await plan({}, wikipedia("en"), { name: "own-model" })];
  expect(scout.hunter).toEqual({ name: "Scout", basis: "scores" });
  expect(model.hunter).toEqual({ name: "own-model", basis: "probabilities" });
  expect(Quest.parse(JSON.parse(JSON.stringify(model)))).toEqual(model);
  expect([worstCaseUsd(scout), worstCaseUsd(model) > 0]).toEqual([0, true]);
});

// Whole hunts, through the real SDK. The stand-in's answers are scripted, and say nothing about Jev.
import { afterEach, beforeEach, expect, test } from "vitest";
import { readSettings } from "../../bot/settings.ts";
import { createRacers } from "../../bot/wiring/racers.ts";
import { openWikis } from "../../bot/wiring/wikis.ts";
import { createFetcher } from "../../core/crawl/fetcher.ts";
import { Quest, Reading } from "../../core/games/hunt/hunt.ts";
import { worstCaseUsd } from "../../core/games/hunt/hunters/jev.ts";
import { obstacleReason } from "../../core/games/hunt/obstacles.ts";
import { planQuest } from "../../core/games/hunt/plan.ts";
import { outcome } from "../../core/games/hunt/progress.ts";
import { huntRound } from "../../core/games/hunt/round.ts";
import { findingOf } from "../../core/games/hunt/view.ts";
import { english } from "../../core/words/text.ts";
import { type Models, startModels } from "../stand-ins/models.ts";
import {
  loopbackResolver,
  page,
  redirect,
  type Site,
  startSite,
  status,
} from "../stand-ins/site.ts";
import { haveSharedData, sharedData } from "../support/needs.ts";
import { believing } from "./believing.ts";
import { haveRealPages, realPage } from "./real-pages.ts";

const PRICE = "What is the monthly price of the cheapest paid plan?";
const PRICING = page("Pricing", "<h2>Basic</h2><p>Only $10 per user/month, billed yearly.");
const KNOWS_PRICE = { passages: { $10: 0.97 }, spans: ["$10 per user/month"] };
const MERCURY = "What is the boiling point of mercury?";
const PACK = { WIKI_PACK: sharedData("wikispeedia") };

let models: Models;
let site: Site;
const at = (path, host = "example.com") => `http://${host}:${site.port}${path}`;
const pagesAsked = () => site.requests.filter((path) => !/\.(txt|xml)$/.test(path));

beforeEach(async () => {
  [models, site] = await Promise.all([
    startModels(),
    startSite({}, (path) => realPage(path.slice(1))),
  ]);
});
afterEach(async () => {
  expect(models.violations).toEqual([]);
  await Promise.all([models.close(), site.close()]);
});

/** Hunts as a worker would: each round has a new fetcher, and knows only what the log holds. */
async function hunt(wish, env: Record<string, string> = models.env) {
  const settings = readSettings(env);
  const { wikis } = await openWikis(settings);
  const { decider } = createRacers(settings);
  const parts = { wikis, wiki: wikis("en"), decider, retry: { firstDelayMs: 1, totalMs: 3000 } };
  const stored = (value) => JSON.parse(JSON.stringify(value));
  const quest = Quest.parse(stored(await planQuest({ site: at("/"), ...wish }, parts.wiki, parts)));
  const readings = [];
  for (let more = true; more; ) {
    const fetcher = createFetcher({
      allowLocal: false,
      resolver: loopbackResolver,
      isPublic: () => true,
    });
    const round = await huntRound(quest, readings, { ...parts, fetcher }).finally(fetcher.close);
    readings.push(...Reading.array().parse(stored(round)));
    more = round.length > 0;
  }
  const end = outcome(readings);
  expect(end.costUsd).toBeLessThanOrEqual(worstCaseUsd(quest));
  const { page, trail = [], ...answer } = end.answer ?? {};
  const path = trail.map(({ title }) => title);
  return { ...end, found: page !== undefined, answer, page, quest, readings, path };
}

test("the hunt stops as soon as no lead can beat the answer", async () => {
  const links = { "/about": "About", "/pricing": "Pricing", "/docs": "Docs", "/blog": "Blog" };
  Object.assign(site.pages, {
    "/": page("Home", "Hello", links),
    "/pricing": PRICING,
    "/docs": "Docs",
  });
  models.scorer = believing({ ...KNOWS_PRICE, links: { Pricing: 0.96, Docs: 0.7, Blog: 0.6 } });
  const end = await hunt({ question: PRICE });
  expect(end).toMatchObject({
    answer: {
      span: "$10 per user/month",
      passage: "Basic › Only $10 per user/month, billed yearly.",
    },
    page: { url: at("/pricing") },
    path: ["Home", "Pricing"],
    pagesRead: 3,
  });
  expect(pagesAsked().sort()).toEqual(["/", "/docs", "/pricing"]);
  const tokens = models.requests.reduce((sum, request) => sum + request.tokens, 0);
  expect(end.costUsd).toBeCloseTo(tokens * 0.042e-6, 9);
});

test.each([
  ["the sitemap", "/sitemap.xml", () => `<urlset><url><loc>${at("/plans")}</loc></url></urlset>`],
  ["llms.txt", "/llms.txt", () => "# Shop\n- [Costs](/plans)"],
])("an answer that only %s leads to", async (_, path, listing) => {
  // The first page is held back until the listing has been asked for, so they must overlap.
  site.pages["/"] = async (response) => {
    await expect.poll(() => site.requests).toContain(path);
    status(200, { "content-type": "text/html" }, page("Home", "Hello"))(response);
  };
  Object.assign(site.pages, { [path]: listing(), "/plans": PRICING });
  models.scorer = believing({ ...KNOWS_PRICE, links: { "/plans": 0.9 } });
  expect((await hunt({ question: PRICE })).path).toEqual(["Home", "Pricing"]);
});

test("a cold trail sinks, and the hunt goes back", async () => {
  Object.assign(site.pages, {
    "/": page("Home", "Hello", { "/blog": "Blog", "/news": "News", "/help": "Help" }),
    "/blog": page("Blog", "Stories", { "/old": "Older", "/tags": "Tags" }),
    "/news": page("News", "Stories", { "/press": "Press" }),
    "/help": page("Help", "Billing", { "/pricing": "Pricing" }),
    "/old": page("Older", "Stories"),
    "/pricing": PRICING,
  });
  const links = {
    Blog: 0.8,
    News: 0.7,
    Help: 0.4,
    Older: 0.5,
    Tags: 0.45,
    Press: 0.42,
    Pricing: 0.9,
  };
  models.scorer = believing({ ...KNOWS_PRICE, links });
  const { readings, path } = await hunt({ question: PRICE, pages: 6 });
  expect(readings.map(({ title }) => title)).toEqual([
    "Home",
    "Blog",
    "News",
    "Help",
    "Older",
    "Pricing",
  ]);
  expect(path).toEqual(["Home", "Help", "Pricing"]);
});

test.each([
  ["Jev", "Jev read 8 pages of example.com, and none answers that."],
  ["Scout", "Scout read 8 pages of example.com, and no passage is close enough to the question."],
])("what %s says when the site does not say", async (hunter, words) => {
  const links = Object.fromEntries(Array.from({ length: 99 }, (_, n) => [`/${n}`, `Page ${n}`]));
  for (const path of ["/", ...Object.keys(links)])
    site.pages[path] = page("Shop", "Our CEO has a name.", links);
  models.scorer = believing({ links: { Page: 0.3 }, passages: { CEO: 0.5 } });
  const wish = { question: "What is the name of the CEO's dog?", pages: 8 };
  const end = await hunt(wish, hunter === "Jev" ? models.env : {});
  expect(english(findingOf(end.quest, end.readings, "example.com").notFound)).toBe(words);
  expect(pagesAsked()).toHaveLength(8);
  expect(end.readings[0]).toMatchObject({ links: 99, leads: { length: 12 } });
});

test("what robots.txt disallows is neither asked about nor fetched", async () => {
  Object.assign(site.pages, {
    "/robots.txt": "User-agent: *\nDisallow: /pricing",
    "/sitemap.xml": `<urlset><url><loc>${at("/pricing/all")}</loc></url></urlset>`,
    "/": page("Home", "Hello", {
      "/pricing": "Pricing",
      [at("/pricing", "www.example.com")]: "Plans",
    }),
    "/pricing": PRICING,
  });
  models.scorer = believing({ ...KNOWS_PRICE, links: { pricing: 0.9 } });
  const { found, readings } = await hunt({ question: PRICE });
  expect([found, pagesAsked()]).toEqual([false, ["/"]]);
  expect(readings).toMatchObject([{ links: 1 }, { title: "Plans", obstacle: "robots" }]);
});

test("links and redirects off the site are not followed, and subdomains are", async () => {
  const links = {
    "/out": "Plans",
    [at("/ad", "other.org")]: "Plans",
    [at("/pricing", "docs.example.com")]: "Docs",
  };
  Object.assign(site.pages, {
    "/": page("Home", "Hello", links),
    "/out": redirect(at("/away", "other.org")),
    "/pricing": PRICING,
  });
  models.scorer = believing({ ...KNOWS_PRICE, links: { Plans: 0.9, Docs: 0.5 } });
  const end = await hunt({ question: PRICE });
  expect(obstacleReason(end.readings[1])).toBe(`redirects off the site, to other.org:${site.port}`);
  expect(end.page.url).toBe(at("/pricing", "docs.example.com"));
  expect(pagesAsked().sort()).toEqual(["/", "/out", "/pricing"]);
});

test("two leads to one page are one reading, and a passing failure of Jev is retried", async () => {
  const home = page("Home", "Hello", { "/a": "Plans", "/b": "Plans" });
  Object.assign(site.pages, {
    "/": home,
    "/a": redirect("/p"),
    "/b": redirect("/p"),
    "/p": PRICING,
  });
  models.scorer = believing({ ...KNOWS_PRICE, links: { Plans: 0.9 } });
  models.fault = () => (models.requests.length === 2 ? "500" : undefined);
  const end = await hunt({ question: PRICE });
  expect(end).toMatchObject({ found: true, pagesRead: 2 });
  expect(end.readings.flatMap(({ obstacle }) => obstacle ?? [])).toEqual(["already-read"]);
});

const RESTART = "What is the default restart policy of a Pod?";
const field = (name, text) => `<dt>${name}</dt><dd>${text}</dd>`;
const WRONG_FIELD = {
  links: { Lifecycle: 0.9 },
  passages: { "Defaults to": 0.9 },
  spans: ["ClusterFirst", "Always"],
  checks: { dnsPolicy: 0.1, restartPolicy: 0.95 },
};

test("a real value from the wrong field gives way to the right field of the page", async () => {
  const fields =
    field("dnsPolicy", "Defaults to ClusterFirst.") + field("restartPolicy", "Defaults to Always.");
  site.pages["/"] = page("Pod API", `<dl>${fields}</dl>`);
  models.scorer = believing(WRONG_FIELD);
  const { answer } = await hunt({ question: RESTART });
  expect(answer).toEqual({ span: "Always", passage: "restartPolicy › Defaults to Always." });
});

test("a real value from the wrong field does not end the hunt", async () => {
  site.pages["/"] = page("Pod API", `<dl>${field("dnsPolicy", "Defaults to ClusterFirst.")}</dl>`, {
    "/life": "Lifecycle",
  });
  site.pages["/life"] = page("Lifecycle", "<h2>restartPolicy</h2>Defaults to Always.");
  models.scorer = believing(WRONG_FIELD);
  expect(await hunt({ question: RESTART })).toMatchObject({
    answer: { span: "Always" },
    path: ["Pod API", "Lifecycle"],
  });
});

test("“what year” does not pull toward calendar pages, even when Jev would", async () => {
  const links = { "/1817": "1817", "/c": "19th century", "/d": "June 12", "/ships": "Ships" };
  site.pages["/"] = page("Bicycle", "Two wheels", links);
  site.pages["/ships"] = page("Ships", "The Titanic sank in 1912.");
  const calendar = { 1817: 0.9, century: 0.9, June: 0.9 };
  models.scorer = believing({
    links: { ...calendar, Ships: 0.2 },
    passages: { sank: 0.9 },
    spans: ["1912"],
  });
  expect((await hunt({ question: "What year did the Titanic sink?" })).answer.span).toBe("1912");
  expect(pagesAsked()).toEqual(["/", "/ships"]);
});

test.runIf(haveSharedData())(
  "from Tennis to mercury, where only the field tells links apart",
  async () => {
    const beliefs = {
      links: { "Mercury (element)": 0.95, "": 0.04 },
      fields: { Clay: 0.6, Aluminium: 0.9, Silicon: 0.9 },
      passages: { "Boiling point 629.88": 0.97 },
      spans: ["629.88 K (356.73 ° C, 674.11 ° F)"],
    };
    models.scorer = believing(beliefs);
    const wish = { question: MERCURY, site: "Tennis" };
    const end = await hunt(wish, { ...models.env, ...PACK });
    expect(end.path).toEqual(["Tennis", "Clay", "Aluminium", "Mercury (element)"]);
    expect(end.answer.span).toBe(beliefs.spans[0]);
    expect((await hunt({ ...wish, pages: 9 }, { ...models.env, ...PACK })).found).toBe(false);
  },
);

test.runIf(haveSharedData())("Scout goes from Tennis to mercury with no key", async () => {
  const end = await hunt({ question: MERCURY, site: "Tennis" }, PACK);
  expect(end).toMatchObject({ page: { title: "Mercury (element)" }, costUsd: 0 });
  expect(end.answer.span).toContain("Boiling point 629.88 K");
});

test.runIf(haveRealPages())("Scout finds a table row in PostgreSQL's manual", async () => {
  const question = "What is the range of smallint in numeric types?";
  const { answer } = await hunt({ question, site: at("/postgres/index.html") }, {});
  expect(answer.span).toMatch(/^Name: smallint · .* · Range: -32768 to \+32767$/);
});

test.runIf(haveRealPages()).each([255, 26, 2])(
  "a huge page fits a model of %i options",
  async (maxOptions) => {
    await models.close();
    models = await startModels({ maxOptions });
    models.scorer = believing({ passages: { Alaska: 0.5, "Alaska from": 0.9 }, spans: ["1867"] });
    const question = "What year did the United States buy Alaska from Russia?";
    const wish = { question, site: at("/pages/parsoid-en-United_States-2019"), pages: 1 };
    const env = { ...models.directEnv, JEV_MAX_OPTIONS: String(maxOptions) };
    expect((await hunt(wish, env)).answer.span).toBe("1867");
  },
);

test("a page of long words in a heavy script stays inside the token limits", async () => {
  const links = Object.fromEntries(
    Array.from({ length: 2000 }, (_, n) => [`/${n}`, "頁".repeat(200)]),
  );
  site.pages["/"] = page("大", `<p>${"語".repeat(599)}`.repeat(1000), links);
  models.scorer = believing({ passages: { 語: 0.9 } });
  const { readings } = await hunt({ question: "何?", pages: 1 });
  expect(readings).toMatchObject([{ status: "read", warmth: expect.closeTo(0.9) }]);
});

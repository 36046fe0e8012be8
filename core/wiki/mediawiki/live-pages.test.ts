import { expect, test, vi } from "vitest";
import { liveWiki } from "../../../test/support/live-wiki.ts";
import { articleInBrief, raceArticles } from "../../course/race-articles.ts";
import { FRESH_MS, localCache } from "./cache.ts";

const html = '<p>Tea is from <a href="./China">there</a>, like <a href="./Silk">silk</a>.</p>';
const WORLD = {
  articles: { Tea: { links: [], html }, Silk: { links: [] } },
  redirects: { Cha: "Tea" },
};

const statuses = ({ requests }) =>
  requests.filter(({ kind }) => kind === "page").map(({ status }) => status);
const opening = ({ sections }) => sections[0].blocks[0].text;

test.each([
  ["a player's hop", "player", [200]],
  ["setting up a race", "setup", [200]],
  ["a racer's hop", "racer", [200, 200]],
])("after %s, any number read a page for these requests", async (_, priority, requests) => {
  const { wiki, server } = await liveWiki(WORLD);
  await wiki.page("Tea", priority);
  const texts = await Promise.all([1, 2, 3].map(() => wiki.text("Tea", "player")));
  expect(await wiki.text("Tea", "player")).toEqual(texts[0]);
  expect(statuses(server)).toEqual(requests);
});

test("a racer's hop never touches the texts", async () => {
  const textCache = { get: vi.fn(), set: vi.fn() };
  const { wiki, clock } = await liveWiki(WORLD, { textCache });
  await wiki.page("Cha", "racer");
  clock.now += FRESH_MS;
  expect((await wiki.page("Cha", "racer")).title).toBe("Tea");
  expect([textCache.get.mock.calls, textCache.set.mock.calls]).toEqual([[], []]);
});

test("a stale page costs a reader one request, whether or not its text is kept", async () => {
  const { wiki, server, clock } = await liveWiki(WORLD);
  await wiki.page("Tea", "racer");
  for (const _ of [1, 2]) {
    clock.now += FRESH_MS;
    await wiki.page("Tea", "player");
    await wiki.text("Tea", "player");
  }
  expect(statuses(server)).toEqual([200, 200, 304]);
});

test("one process reads the page that another fetched", async () => {
  const shared = { cache: localCache(), textCache: localCache() };
  const worker = await liveWiki(WORLD, shared);
  const bot = await liveWiki(WORLD, { ...shared, url: worker.server.env.WIKI_URL });
  await worker.wiki.page("Cha", "player");
  expect((await bot.wiki.text("Tea", "player")).document.links).toEqual(["China", "Silk"]);
  expect(statuses(worker.server)).toEqual([307, 200]);
});

test("the frozen links rule a text that has changed, and equal races share it", async () => {
  const { wiki } = await liveWiki(WORLD);
  const frozen = () => ({
    title: "Tea",
    lead: "",
    sections: [{ name: "Lead", part: "lead", links: ["India", "Silk"] }],
  });
  await wiki.page("Tea", "setup");
  const read = raceArticles();
  const article = await read(frozen(), wiki, wiki.source);
  expect(opening(article)).toEqual([
    "Tea is from ",
    "there",
    ", like ",
    { text: "silk", link: 1 },
    ".",
  ]);
  expect(article).toMatchObject({ unplaced: [0], isWhole: true, credit: { licence: "CC BY 4.0" } });
  expect(await read(frozen(), wiki, wiki.source)).toBe(article);
});

test.each(["Gone", "Cha"])("a page that is now %s is read from its frozen lead", async (title) => {
  const { wiki } = await liveWiki(WORLD);
  const frozen = {
    title,
    lead: "Of silk.",
    sections: [{ name: "Lead", part: "lead", links: ["India", "Silk"] }],
  };
  const article = await raceArticles()(frozen, wiki, wiki.source);
  expect([opening(article), article.unplaced]).toEqual([
    ["Of ", { text: "silk", link: 1 }, "."],
    [0],
  ]);
  expect(articleInBrief(frozen, "en", wiki.source).sections).toEqual(article.sections);
});

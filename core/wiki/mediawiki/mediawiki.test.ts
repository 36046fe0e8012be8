import { Agent } from "undici";
import { describe, expect, onTestFinished, test } from "vitest";
import { startWikipedia } from "../../../test/stand-ins/wikipedia.ts";
import { liveWiki } from "../../../test/support/live-wiki.ts";
import { linksOf } from "../wiki.ts";
import { createAllowance } from "./allowance.ts";
import { FRESH_MS, localCache } from "./cache.ts";
import { localMeter } from "./meter.ts";

const WORLD = {
  articles: {
    Coffee: { links: ["Tea"], paragraphs: ["Coffee came from Ethiopia.", "Long. ".repeat(1000)] },
    "Coffee bean": { links: [] },
    Tea: { links: ["Coffee"] },
    "Help:Editing": { links: [] },
  },
  redirects: { Java: "Coffee", Editing: "Help:Editing", Here: "There", There: "Here" },
};

const pagesAsked = (server) =>
  server.requests
    .filter(({ kind }) => kind === "page")
    .map(({ title, status }) => `${title} ${status}`);
const allowing = (perMinute) => ({ allowance: createAllowance(localMeter(Date.now), perMinute) });

describe("pages", () => {
  test("a redirect to a cached page costs one request, and none after that", async () => {
    const { wiki, server } = await liveWiki(WORLD);
    for (const title of ["Coffee", "Java", "Java"]) {
      expect((await wiki.page(title, "racer")).title).toBe("Coffee");
    }
    expect(pagesAsked(server)).toEqual(["Coffee 200", "Java 307"]);
  });

  test("a redirect that is served as a page is followed too", async () => {
    const { wiki, server } = await liveWiki({ ...WORLD, servesRedirectPages: true });
    expect((await wiki.page("Java", "racer")).title).toBe("Coffee");
    expect(pagesAsked(server)).toEqual(["Java 200", "Coffee 200"]);
  });

  test("a 503 says how long to wait", async () => {
    const { wiki, server } = await liveWiki(WORLD);
    await wiki.page("Tea", "racer");
    server.fault = () => "503";
    await expect(wiki.page("Coffee", "racer")).rejects.toMatchObject({
      failure: { transient: true, status: 503, retryAfterMs: 1000 },
    });
  });

  test("another wiki's title names no article", async () => {
    const { wiki } = await liveWiki(WORLD);
    expect(await wiki.canonical(["wikt:tea", "tea"])).toEqual([undefined, "Tea"]);
  });

  test("a long page comes back whole from a thread, and one that is too long keeps its links", async () => {
    const links = Array.from({ length: 2500 }, (_, n) => `Page ${n}`);
    const paragraphs = ["Short.", "Long. ".repeat(300_000)];
    const articles = { Long: { links }, Vast: { links: ["Long"], paragraphs } };
    const { wiki } = await liveWiki({ articles });
    expect((await wiki.text("Long", "player")).document.links).toEqual(links);
    expect(linksOf(await wiki.page("Vast", "player"))).toEqual(["Long"]);
    await expect(wiki.text("Vast", "player")).rejects.toMatchObject({ obstacle: "too-large" });
  });

  test.each(["Nowhere", "Editing", "Here", "..", "a|b"])("%s is no article", async (title) => {
    const { wiki } = await liveWiki(WORLD);
    expect(await wiki.page(title, "racer")).toBeUndefined();
  });

  test("identical requests in flight are merged", async () => {
    const { wiki, server } = await liveWiki(WORLD);
    await Promise.all(["Tea", "Tea", "Tea", "Coffee"].map((title) => wiki.page(title, "player")));
    expect(server.requests).toHaveLength(3);
  });

  test("a page is fresh for a while, and is then revalidated", async () => {
    const { wiki, server, clock, counted } = await liveWiki(WORLD);
    const links = async () => linksOf(await wiki.page("Tea", "racer"));
    await links();
    clock.now += FRESH_MS;
    expect(await links()).toEqual(["Coffee"]);
    server.edit("Tea", { links: ["Milk"] });
    expect(await links()).toEqual(["Coffee"]);
    clock.now += FRESH_MS;
    expect(await links()).toEqual(["Milk"]);
    expect(pagesAsked(server)).toEqual(["Tea 200", "Tea 304", "Tea 200"]);
    expect(counted).toEqual(["miss", "miss", "hit", "miss"]);
  });

  test("a page that was cached under the first link rules is read again", async () => {
    const cache = localCache();
    const { wiki, server } = await liveWiki(WORLD, { cache });
    const page = { title: "Tea", lead: "", sections: [], ambiguous: [] };
    const key = `1 ${server.env.WIKI_URL.replace("{lang}", "en")} page Tea`;
    await cache.set(key, JSON.stringify({ value: { page }, at: 0 }));
    expect(linksOf(await wiki.page("Tea", "racer"))).toEqual(["Coffee"]);
  });

  test("stale answers stand in while the wiki fails", async () => {
    const { wiki, server, clock } = await liveWiki(WORLD);
    const ask = () => Promise.all([wiki.page("Tea", "racer"), wiki.lookUp(["Java"])]);
    const first = await ask();
    clock.now += FRESH_MS;
    server.fault = () => "500";
    expect(await ask()).toEqual(first);
  });

  test("a hunt gets the whole text", async () => {
    const { wiki } = await liveWiki(WORLD);
    const { page, document } = await wiki.text("Java", "spare");
    expect(page.title).toBe("Coffee");
    expect(document.sections[0].blocks).toContainEqual({
      type: "paragraph",
      text: ["Coffee came from Ethiopia."],
    });
  });

  test("more titles than one call holds are all looked up", async () => {
    const titles = Array.from({ length: 70 }, (_, n) => `Page ${n}`);
    const { wiki } = await liveWiki({ articles: new Map(titles.map((t) => [t, { links: [] }])) });
    const found = await wiki.lookUp(titles);
    expect(found.map(({ description }) => description)).toEqual(
      titles.map((t) => `${t} is an article.`),
    );
  });
});

describe("failures", () => {
  test.each([
    ["500", /having trouble \(500\)/],
    ["nonsense", /makes no sense/],
    ["silence", /not answering/],
  ])("%s may pass, and is not remembered", async (fault, message) => {
    const { wiki, server } = await liveWiki(WORLD, fault === "silence" ? { timeoutMs: 1000 } : {});
    server.fault = (kind) => (kind === "siteinfo" ? undefined : fault);
    const calls = [wiki.page("Tea", "racer"), wiki.canonical(["Tea"])];
    for (const { reason } of await Promise.allSettled(calls)) {
      expect(reason.message).toMatch(message);
      expect(reason.failure).toMatchObject({ service: "wiki", transient: true });
    }
    server.fault = undefined;
    expect((await wiki.page("Tea", "racer")).title).toBe("Tea");
  });

  test("a 429 holds every request, in every language", async () => {
    const { wiki, wikis, server, counted } = await liveWiki(WORLD, {
      allowance: createAllowance(
        localMeter(() => 0),
        undefined,
      ),
    });
    server.fault = () => "429";
    await expect(wiki.canonical(["Tea"])).rejects.toMatchObject({
      failure: { transient: true, status: 429, retryAfterMs: 1000 },
    });
    expect(await wikis("de").roomInMs()).toBe(1000);
    expect(await wikis("de").complete("Kaffee")).toEqual([]);
    expect([server.requests.length, counted]).toEqual([1, ["limited"]]);
  });

  test("a language with no wiki is a permanent failure that says what to check", async () => {
    const { wikis } = await liveWiki(WORLD);
    const failure = {
      message: expect.stringMatching(/no wiki at .*\/xx\/w\. Check the language/),
      failure: { transient: false },
    };
    await expect(wikis("xx").page("Tea", "setup")).rejects.toMatchObject(failure);
    await expect(wikis("xx").canonical(["Tea"])).rejects.toMatchObject(failure);
    expect(() => wikis("en.example.org/")).toThrow(/not a language code/);
  });

  test("a language whose host does not exist is a permanent failure too", async () => {
    const unknownHost = Object.assign(new Error("no such host"), { code: "ENOTFOUND" });
    const dispatcher = new Agent({ connect: (_, done) => done(unknownHost, null) });
    onTestFinished(() => dispatcher.destroy());
    const { wiki } = await liveWiki(WORLD, { dispatcher });
    await expect(wiki.canonical(["Tea"])).rejects.toMatchObject({ failure: { transient: false } });
  });

  test("a wiki that is down may come back", async () => {
    const gone = await startWikipedia(WORLD);
    await gone.close();
    const { wiki } = await liveWiki(WORLD, { url: gone.env.WIKI_URL });
    await expect(wiki.canonical(["Tea"])).rejects.toMatchObject({ failure: { transient: true } });
  });

  test("a racer is served though a hunt that asked first is turned away", async () => {
    const { wiki } = await liveWiki(WORLD, allowing(5));
    await wiki.page("Coffee", "racer");
    const [hunt, racer] = await Promise.allSettled([
      wiki.page("Tea", "spare"),
      wiki.page("Tea", "racer"),
    ]);
    expect(hunt.reason.failure).toMatchObject({
      transient: true,
      retryAfterMs: expect.any(Number),
    });
    expect(racer.value.title).toBe("Tea");
  });
});

describe("search", () => {
  test("completion falls back on earlier answers when there is no room to spare", async () => {
    const { wiki, server } = await liveWiki(WORLD, allowing(3));
    expect(await wiki.complete("co")).toEqual([]);
    expect(await wiki.complete("cof")).toEqual(["Coffee", "Coffee bean"]);
    expect(await wiki.complete("coffee b")).toEqual(["Coffee bean"]);
    expect(server.requests).toHaveLength(1);
  });

  test("a question is searched by its key words when no article has them all", async () => {
    const { wiki } = await liveWiki(WORLD);
    expect(await wiki.search("Why is Coffee said to be from Ethiopia?")).toEqual(["Coffee"]);
    expect(await wiki.search("?!")).toEqual([]);
  });

  test("the English Wikipedia completes and draws from the pool, with no request", async () => {
    const refusing = new Agent({ connect: (_, done) => done(new Error("no network"), null) });
    onTestFinished(() => refusing.destroy());
    const setting = {
      url: "https://{lang}.wikipedia.org/w",
      dispatcher: refusing,
      pools: { en: ["Tea", "Tennis"] },
    };
    const { wiki } = await liveWiki(WORLD, setting);
    expect(wiki.source).toEqual({
      kind: "wikipedia",
      name: "Wikipedia",
      articleBase: "https://en.wikipedia.org/wiki/",
    });
    expect(await wiki.complete("tenn")).toEqual(["Tennis"]);
    expect(await wiki.wellKnown(() => 0)).toEqual(["Tea", "Tennis"]);
  });
});

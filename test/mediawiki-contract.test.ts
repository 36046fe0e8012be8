import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readSettings } from "../bot/settings.ts";
import { checkWiki, type OpenWikis, openWikis } from "../bot/wiring/wikis.ts";
import { planCourse } from "../core/course/plan-course.ts";
import { unmarked } from "../core/reading/document.ts";
import { unplacedIn } from "../core/reading/relink.ts";
import { articleUrl, linksOf, type Wiki } from "../core/wiki/wiki.ts";
import { haveMediaWiki, startMediaWiki } from "./support/mediawiki.ts";

const AWKWARD = [
  "Springer Science+Business Media",
  "F/A-18 Hornet",
  "AT&T",
  "100% Pure",
  "Who?",
  "M*A*S*H",
  "1. FC Köln",
  "Star Trek: Voyager",
];
const ALIASES = Array.from({ length: 12 }, (_, n) => `Alias ${n}`);

const PAGES = {
  Coffee: `<div class="hatnote">For the colour, see [[Brown]].</div>
{| class="infobox"
| [[Ethiopia]] and [[Tea]]
|}
'''Coffee''' is a drink,<ref>From [[Source]]</ref> like [[tea]].<sup>[[Project:Citation needed|citation needed]]</sup>
[[Coffee#History|Itself]], [[Nowhere]], [[:File:Cup.png]], [[:Category:Drinks]], [[wikipedia:Espresso]].
== History ==
[[Boney]] drank it. [[Coffee history]]
== Trivia ==
${AWKWARD.map((title) => `* [[${title}]]`).join("\n")}
<references/>
<div class="navbox">[[Orphan's friend]]</div>
[[Category:Drinks]]`,
  Tea: "Tea is a drink. See [[Coffee]] and [[Alias 3]].",
  Napoleon: "Napoleon (1769–1821) was the Emperor of the French. He was exiled to Elba.",
  Boney: "#REDIRECT [[Napoleon]]",
  "Coffee history": "#REDIRECT [[Coffee#History]]",
  "Project shortcut": "#REDIRECT [[Project:Citation needed]]",
  "Project:Citation needed": "Policy.",
  '"Lanterns"': "A song.",
  Lanterns: "Lamps.",
  Orphan: "Nothing links here.",
  "Orphan alias": "#REDIRECT [[Orphan]]",
  ...Object.fromEntries(
    [...AWKWARD, "Brown", "Ethiopia", "Source", "Orphan's friend", "United States"].map((title) => [
      title,
      "An article. See [[Coffee]].",
    ]),
  ),
  ...Object.fromEntries(ALIASES.map((alias) => [alias, "#REDIRECT [[United States]]"])),
};

describe.runIf(haveMediaWiki())("the client, on a real MediaWiki", () => {
  let server: Awaited<ReturnType<typeof startMediaWiki>>;
  let opened: OpenWikis;
  let wiki: Wiki;
  const plan = (start, target) =>
    planCourse(wiki, { start, target, hopLimit: 12, banned: [], random: () => 0.5 });

  beforeAll(async () => {
    server = await startMediaWiki(PAGES);
    opened = await openWikis(readSettings(server.env));
    wiki = opened.wikis("en");
  }, 180_000);
  afterAll(async () => {
    await opened?.close();
    await server?.close();
  });

  test("offers the body's article links by section", async () => {
    const page = await wiki.page("Coffee", "racer");
    expect(page.lead).toMatch(/^Coffee is a drink, like tea\./);
    expect(page.sections).toEqual([
      { name: "Lead", part: "lead", links: ["Tea"] },
      { name: "Hatnotes", part: "hatnotes", links: ["Brown"] },
      { name: "Infobox", part: "infobox", links: ["Ethiopia"] },
      { name: "History", links: ["Boney", "Coffee history"] },
      { name: "Trivia", links: AWKWARD },
    ]);
  });

  test("its text holds every link that is offered", async () => {
    const { page, document } = await wiki.text("Coffee", "player");
    expect([document.links, unplacedIn(document)]).toEqual([linksOf(page), []]);
    const headings = document.sections.map(({ heading }) => unmarked(heading));
    expect(headings).toEqual(expect.arrayContaining(["", "History", "Trivia"]));
  });

  test.each(AWKWARD)("reads, looks up and links to %s", async (title) => {
    expect((await wiki.page(title, "racer")).title).toBe(title);
    expect(await wiki.canonical([title])).toEqual([title]);
    expect((await fetch(articleUrl(wiki.source, title))).status).toBe(200);
  });

  test.each([
    ["Boney", "Napoleon"],
    ["Coffee history", "Coffee"],
    ["coffee", "Coffee"],
    ["Nowhere", undefined],
    ["Project shortcut", undefined],
    ["Special:Random", undefined],
  ])("the page of %s is %s", async (title, expected) => {
    expect((await wiki.page(title, "racer"))?.title).toBe(expected);
  });

  test("finds only articles", async () => {
    const typed = ["united_states", "NAPOLEON", "Special:Random", "wikipedia:Tea", "a|b", "Talk:"];
    expect(await wiki.canonical(typed)).toEqual([
      "United States",
      "Napoleon",
      ...Array(4).fill(undefined),
    ]);
  });

  test("plans a course, with a description from the article's first sentence", async () => {
    expect(await plan("tea", "Boney")).toMatchObject({
      course: {
        start: "Tea",
        target: "Napoleon",
        description: "Napoleon was the Emperor of the French.",
      },
      aliases: { target: ["Boney"] },
      warning: undefined,
    });
  });

  test.each([
    ['"Lanterns"', '"Lanterns"'],
    [' "Lanterns" ', '"Lanterns"'],
    ["http://wiki.test/index.php/%22Lanterns%22", '"Lanterns"'],
    ["lanterns", "Lanterns"],
    ['"Napoleon"', "Napoleon"],
  ])("the exact title wins: %j is %s", async (typed, title) => {
    expect((await plan(typed, "Tea")).course.start).toBe(title);
    expect((await plan("Tea", typed)).course.target).toBe(title);
  });

  test("pages through a target's redirects", async () => {
    const { aliases, startPage } = await plan("Tea", "United States");
    expect(aliases.target.toSorted()).toEqual(ALIASES.toSorted());
    expect(startPage.toTarget).toEqual(["Alias 3"]);
  });

  test("warns of a target that only a redirect points to", async () => {
    expect((await plan("Tea", "Orphan")).warning).toBe("unlinked-target");
  });

  test("offers near titles, though the wiki forgives no typos", async () => {
    expect(await plan("Tea", "napolean")).toMatchObject({
      problem: "missing",
      offers: ["Napoleon"],
    });
  });

  test("draws a course from the wiki's own pages", async () => {
    const { course, startPage } = await plan(undefined, "Napoleon");
    expect(course.target).toBe("Napoleon");
    expect(linksOf(startPage)).not.toContain("Boney");
  });

  test("completes and searches", async () => {
    expect(await wiki.complete("Ethi")).toEqual(["Ethiopia"]);
    expect(await wiki.complete("Zzzz")).toEqual([]);
    expect(await wiki.search("Who was exiled to Elba?")).toEqual(["Napoleon"]);
  });

  test("passes doctor's check, and fails it for the wrong folder", async () => {
    const wrong = { ...server.env, WIKI_URL: `${server.env.WIKI_URL}/wiki` };
    expect(await checkWiki(readSettings(server.env))).toMatchObject({ status: "ok" });
    expect((await checkWiki(readSettings(wrong))).detail).toMatch(/no wiki at .*WIKI_URL/);
  });
});

describe.runIf(haveMediaWiki())("a real MediaWiki with rules of its own", () => {
  const settings = `$wgLanguageCode = "zh"; $wgCapitalLinks = false;
    $wgExtraNamespaces[104] = "Anexo"; $wgExtraNamespaces[105] = "Anexo_discusión";
    $wgContentNamespaces[] = 104; $wgNamespaceAliases["A"] = 104;`;
  const pages = {
    港口: "港口（-{Port}-）有-{zh-hans:激光;zh-hant:雷射}-和-{[[燈塔]]}-。[[polish]] [[Anexo:Faros]] [[Anexo discusión:Faros]]",
    燈塔: "在[[港口]]。",
    polish: "To make smooth.",
    Polish: "Of Poland.",
    "Anexo:Faros": "Lighthouses. [[Cabo]]",
    "Anexo:Luces": "#REDIRECT [[Anexo:Faros]]",
    "Anexo discusión:Faros": "Talk.",
    Cabo: "Un cabo.",
  };
  let server: Awaited<ReturnType<typeof startMediaWiki>>;
  let opened: OpenWikis;
  const plan = (start, target) =>
    planCourse(opened.wikis("zh"), { start, target, hopLimit: 12, banned: [], random: () => 0.5 });

  beforeAll(async () => {
    server = await startMediaWiki(pages, settings);
    opened = await openWikis(readSettings(server.env));
  }, 180_000);
  afterAll(async () => {
    await opened?.close();
    await server?.close();
  });

  test("variants' words and links are read, and content namespaces are offered", async () => {
    const page = await opened.wikis("zh").page("港口", "racer");
    expect(page.lead).toMatch(/^港口（Port）有激光和燈塔。/);
    expect(linksOf(page)).toEqual(["燈塔", "polish", "Anexo:Faros"]);
  });

  test.each([
    ["polish", "polish"],
    ["Polish", "Polish"],
    ["cabo", "Cabo"],
    ["灯塔", "燈塔"],
    ["https://zh.wikipedia.org/zh-tw/燈塔", "燈塔"],
    ["Anexo:Faros", "Anexo:Faros"],
    ["A:Luces", "Anexo:Faros"],
    ["Anexo discusión:Faros", undefined],
  ])("%s means %s, at either end", async (typed, title) => {
    expect((await plan(typed, "港口")).course?.start).toBe(title);
    expect((await plan("港口", typed)).course?.target).toBe(title);
  });

  test("a content namespace's links, redirects and text count", async () => {
    expect(await plan("港口", "Cabo")).toMatchObject({ warning: undefined });
    expect((await plan("港口", "Anexo:Faros")).aliases.target).toEqual(["Anexo:Luces"]);
    expect(await opened.wikis("zh").search("Lighthouses")).toEqual(["Anexo:Faros"]);
  });
});

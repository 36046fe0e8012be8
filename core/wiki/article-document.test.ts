import { describe, expect, onTestFinished, test } from "vitest";
import { BELARUSIAN, RAY_CHARLES } from "../../test/support/kiwix.ts";
import { haveSharedData } from "../../test/support/needs.ts";
import {
  allRecordedPages,
  articleTextOf,
  RECORDED_SITE,
  recordedPage,
} from "../../test/support/recorded-pages.ts";
import { scratchFolder } from "../../test/support/scratch.ts";
import { linksIn, textsIn, unmarked } from "../reading/document.ts";
import { unplacedIn } from "../reading/relink.ts";
import { creditOf } from "./credit.ts";
import { readPage } from "./page-reader.ts";
import { splitHref, titleAt } from "./site.ts";
import { openSnapshot } from "./snapshot/snapshot.ts";
import { openSnapshotFile } from "./snapshot/snapshot-file.ts";
import { linksOf } from "./wiki.ts";

const documentOf = (body) =>
  articleTextOf(
    `<html><head><link rel="dc:isVersionOf" href="/wiki/Self"/></head><body class="mw-parser-output">${body}</body></html>`,
  ).document;
const a = (title) => `<a href="./${title}">${title}</a>`;
const outline = ({ sections }) =>
  sections.flatMap(({ heading, blocks }) => [
    ...(heading.length > 0 ? [`# ${unmarked(heading)}`] : []),
    ...blocks.map(
      (block) => `${block.type}: ${textsIn(block).map(unmarked).filter(Boolean).join(" | ")}`,
    ),
  ]);

test.each([
  ["a navbox", `<div class="navbox">${a("Tea")}</div>`, []],
  ["a navbox with no class", `<h2>End</h2><table><tr><td>${a("Tea")}${a("Self")}</table>`, []],
  ["a notice", `<div class="metadata">Fix ${a("Tea")}</div>`, []],
  ["a box kept from print", `<div class="noprint"><ul><li>${a("Tea")}</ul></div>`, []],
  ["a labelled line", `<div class="noprint">See: ${a("Tea")}</div>`, ["hatnote: See: Tea"]],
  ["references", '<h2>Notes</h2><ol class="references"><li>A book</ol>', []],
  ["a section of sections", "<h2>A</h2><h3>B</h3><h3>C</h3>c", ["# A", "# C", "paragraph: c"]],
  ["a picture", `<figure><img><figcaption>A ${a("Tea")}</figcaption></figure>`, ["caption: A Tea"]],
  [
    "an infobox with no table",
    '<aside class="portable-infobox"><h2>Tea</h2><div><h3>Kind</h3><div>Drink</div></div></aside>',
    ["infobox: Tea | Kind | Drink"],
  ],
  [
    "a map's pins",
    `<div class="od">Here</div><div class="od">${a("Tea")}</div>`,
    ["paragraph: Tea"],
  ],
])("what is read of %s", (_, body, read) => {
  expect(outline(documentOf(`<p>Lead.</p>${body}`))).toEqual(["paragraph: Lead.", ...read]);
});

test.each([
  [{ kind: "wikipedia", articleBase: "https://de.wikipedia.org/wiki/" }, "CC BY-SA 4.0"],
  [{ kind: "pack", articleBase: "https://be.wikibooks.org/wiki/" }, "CC BY-SA 4.0"],
  [{ kind: "mediawiki", licence: { name: "GFDL" } }, "GFDL"],
  [{ kind: "mediawiki", articleBase: "https://not-wikipedia.org/wiki/" }, "licence not stated"],
  [{ kind: "practice" }, "model-written"],
])("the licence of %j is %s", (source, licence) => {
  expect(creditOf({ name: "A wiki", ...source }, "Tea").licence).toBe(licence);
});

/** A footnote's mark, but not "a[100]" or "deliver[s]"; a style; markup; brackets left empty. */
const STRAY =
  /.{0,30}(?:(?<! [a-z]?)\[\d+\]|[.,)]\[[a-z]\]|\[(?:(?:note|nb|注|註|Anm)[^\]]{0,8}|edit|編集|编辑|要出典|citation needed)\]|mw-parser-output|\{[\w-]+:[^}]*\}|\\displaystyle|<\/\w+>| \(\)|\([;,]).{0,30}/;

/** Checks a text against the page that a racer is given. Gives the links that the text lacks. */
function checked({ page, document }, offered) {
  expect(page).toEqual(offered);
  expect(document.links).toEqual(linksOf(offered));
  const texts = document.sections.flatMap(({ heading, blocks }) => [
    heading,
    ...blocks.filter(({ type }) => type !== "code").flatMap(textsIn),
  ]);
  expect(texts.flatMap(linksIn).filter((link) => !document.links[link])).toEqual([]);
  const prose = texts.map((text) =>
    unmarked(text.map((part) => (part.style === "code" ? "code" : part))),
  );
  expect(prose.flatMap((line) => STRAY.exec(line) ?? [])).toEqual([]);
  return unplacedIn(document).map((link) => document.links[link]);
}

const recorded = haveSharedData();

describe.runIf(recorded)("every offered link is in a clean text", () => {
  /** These links have no words: they are flags, or parts of an image map. */
  const WORDLESS = { "legacy-en-Bengaluru-2026": ["Belarus", "United States", "China"] };

  // Vitest runs the body of a suite that it skips.
  test.each(recorded ? allRecordedPages() : [])("on %s", (name, folder) => {
    const html = recordedPage(name, folder);
    const unplaced = checked(articleTextOf(html), readPage(html, RECORDED_SITE).page);
    const inMaps = [...html.matchAll(/<area [^>]*href="([^"#]*)/g)].map(([, href]) =>
      titleAt(RECORDED_SITE, splitHref(href).path),
    );
    expect(unplaced.filter((title) => !inMaps.includes(title))).toEqual(WORDLESS[name] ?? []);
  });

  test.each([
    ["Ray Charles", RAY_CHARLES],
    ["Belarusian Wikibooks", BELARUSIAN],
  ])("on each page of the %s snapshot", async (_, path) => {
    const file = await openSnapshotFile(path);
    const setting = { lang: file.lang, pool: [], spareFolder: scratchFolder() };
    const { wiki, index, close } = await openSnapshot(file, setting);
    onTestFinished(() => close().finally(file.close));
    const unplaced = [];
    for (let article = 0; article < index.articles; article++) {
      const title = index.titleOf(article);
      const text = await wiki.text(title, "player");
      unplaced.push(...checked(text, await wiki.page(title, "racer")));
      expect(outline(text.document)[0]).not.toBe(`# ${title}`);
      expect(JSON.stringify(text.document)).not.toContain("is issued from");
    }
    expect(unplaced).toEqual([]);
    expect(creditOf(wiki.source, "Page").licence).toBe("CC BY-SA 4.0");
  });
});

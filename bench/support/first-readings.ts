// How long the event loop is held while a page is first read, by each road that reads one.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { readSettings } from "../../bot/settings.ts";
import { openWikis } from "../../bot/wiring/wikis.ts";
import { raceArticles } from "../../core/course/race-articles.ts";
import { cutAhead, cutArticle } from "../../core/games/race/panel/passages.ts";
import {
  decodedText,
  documentBlocks,
  htmlContent,
  markdownContent,
  sitemapEntries,
} from "../../core/reading/hunt-pages.ts";
import { Unreadable } from "../../core/reading/unreadable.ts";
import { packWiki } from "../../core/wiki/pack/pack.ts";
import { openSnapshot } from "../../core/wiki/snapshot/snapshot.ts";
import { openSnapshotFile } from "../../core/wiki/snapshot/snapshot-file.ts";
import type { Wiki } from "../../core/wiki/wiki.ts";
import { startWikipedia } from "../../test/stand-ins/wikipedia.ts";
import { kiwixLinks, kiwixPage, zimFromPages } from "../../test/support/kiwix.ts";
import { recordedPage } from "../../test/support/recorded-pages.ts";
import { rounded, times } from "./figures.ts";

const SITE = "https://example.com/";
const SENTENCE = "The river runs past the mill and on to the sea. ";
const link = (n: number): string => `<a href="./Page_${n}">page ${n}</a>`;
const row = (n: number): string => `<tr><td>${link(n)}<td>${n}<td><b>${n % 7}</b> km`;
const table = (rows: number): string =>
  `<table class="wikitable"><tr><th>Name<th>Number<th>Length${times(rows, row).join("")}</table>`;

const spanning = (rows: number): string =>
  `<table><tr>${"<td rowspan=0>a".repeat(50)}${"<tr><td>b".repeat(rows)}</table>`;

/** Bodies just within a limit, which cost the most, and some past one, which must be refused. */
const CRAFTED: Readonly<Record<string, string>> = {
  "Long prose": `<p>${SENTENCE.repeat(20)}</p>`.repeat(950),
  "Long table": table(6000),
  "One paragraph": `<p>${SENTENCE.repeat(20_000)}`,
  "Small marks": `<p>${"<b>a</b> b ".repeat(27_000)}`,
  "Many headings": "<h2>A</h2><p>b</p>".repeat(10_000),
  "Many links": times(100, (p) => `<p>${times(1000, (n) => link(p * 1000 + n)).join(" ")}`).join(
    "",
  ),
  "Deep nesting": "<div>".repeat(60_000),
  "Spanning cells": spanning(140),
  "More spanning cells": spanning(550),
  "Ten megabytes": `<p>${SENTENCE.repeat(9)}</p>`.repeat(22_000),
  "Thirty megabytes": `<p>${"河は海へ流れる。".repeat(40)}</p>`.repeat(31_000),
};
const RECORDED = {
  "United States": "parsoid-en-United_States-2019",
  "List of chiropterans": "legacy-en-List_of_chiropterans-2025",
};

/** The longest gap between two turns of the event loop while the work ran. */
async function heldMs(work: () => Promise<unknown>): Promise<number> {
  let [last, longest] = [performance.now(), 0];
  const timer = setInterval(() => {
    const now = performance.now();
    longest = Math.max(longest, now - last);
    last = now;
  }, 1);
  await work().catch((error: unknown) => {
    if (!(error instanceof Unreadable)) throw error;
  });
  await sleep(5);
  clearInterval(timer);
  return rounded(longest);
}

/** A player's hop, the article, its passages for a chat, and then a hunter's blocks. */
async function readEveryWay(wiki: Wiki, title: string): Promise<Record<string, number>> {
  const articles = raceArticles();
  const links = await heldMs(() => wiki.page(title, "player"));
  const page = await wiki.page(title, "player");
  if (!page) throw new Error(`${title} would not load.`);
  const text = await heldMs(() => articles(page, wiki, wiki.source));
  const article = await articles(page, wiki, wiki.source);
  const passages = await heldMs(async () => cutArticle(await cutAhead(article)));
  const hunt = await heldMs(async () => {
    const read = await wiki.text(title, "setup");
    return read && documentBlocks(read.document);
  });
  return { links, text, passages, hunt };
}

export async function firstReadings(redis: Redis): Promise<Record<string, string | number>[]> {
  const bodies = Object.entries(CRAFTED).map(([title, body]) => [title, `<p>A page.</p>${body}`]);
  const recorded = Object.entries(RECORDED).map(([title, name]) => [title, recordedPage(name)]);
  const pages = new Map([...recorded, ...bodies] as [string, string][]);
  const articles = new Map([...pages].map(([title, html]) => [title, { links: [], html }]));
  const wikipedia = await startWikipedia({ articles });
  const live = await openWikis(readSettings(wikipedia.env), { redis });
  const rows: Record<string, string | number>[] = [];
  for (const [title, html] of pages) {
    // The stand-in shares this event loop, so it renders and zips the page beforehand.
    wikipedia.prepare(title);
    const held = await readEveryWay(live.wikis("en"), title);
    // A site's page stops at 10 MB.
    const sent = {
      body: Buffer.from(Buffer.from(html).subarray(0, 10_000_000)),
      type: "text/html",
    };
    const site = await heldMs(async () =>
      htmlContent(await decodedText({ ...sent, charset: undefined }), SITE),
    );
    rows.push({ page: title, from: "live", ...held, site });
  }
  await Promise.all([live.close(), wikipedia.close()]);

  const folder = mkdtempSync(join(tmpdir(), "wikirace-reading-"));
  const stored = ["Long table", "Small marks", "Many links", "Ten megabytes"];
  const path = join(folder, "big.zim");
  await zimFromPages(
    path,
    stored.map(
      (title) => [title, kiwixPage(title, kiwixLinks(title, stored) + pages.get(title))] as const,
    ),
  );
  const file = await openSnapshotFile(path);
  const snapshot = await openSnapshot(file, { lang: "en", pool: [], spareFolder: folder });
  for (const title of stored) {
    rows.push({ page: title, from: "snapshot", ...(await readEveryWay(snapshot.wiki, title)) });
  }
  await snapshot.close().finally(file.close);
  rmSync(folder, { recursive: true });

  const pack = packWiki(
    {
      links: new Map([["River", ["Mill", "Sea"]]]),
      redirects: new Map(),
      texts: new Map([["River", times(950, () => SENTENCE.repeat(20))]]),
    },
    { source: { kind: "pack", name: "a pack" }, lang: "en", pool: [] },
  );
  rows.push({ page: "Long prose", from: "pack", ...(await readEveryWay(pack, "River")) });
  const japanese = { body: Buffer.alloc(10_000_000, 0x89), type: "text/html", charset: "sjis" };
  const xml = `<urlset>${"<a b=c/>".repeat(250_000)}`;
  const sitemap = { body: Buffer.from(xml), type: "text/xml", charset: undefined };
  const files = {
    "Open emphasis": () => markdownContent("*a ".repeat(4000), SITE),
    "Shift JIS": () => decodedText(japanese),
    "Empty sitemap": () => sitemapEntries(sitemap, 300),
  };
  for (const [page, read] of Object.entries(files)) {
    rows.push({ page, from: "site", site: await heldMs(read) });
  }
  return rows;
}

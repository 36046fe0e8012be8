// From a click on a link in Chromium to the frame that shows the next article, once that is cached.
// Usage: npm run bench -- browser [RACES]

import type { Page } from "playwright-core";
import { startWikipedia } from "../test/stand-ins/wikipedia.ts";
import { haveChromium, launchChromium } from "../test/support/chromium.ts";
import { haveSharedData } from "../test/support/needs.ts";
import { recordedPage } from "../test/support/recorded-pages.ts";
import { startSite } from "../test/web/site.ts";
import { median, percentile, rounded, target, times } from "./support/figures.ts";

const TARGET_MS = 200;
const RACES = Number(process.argv[2] ?? 8);
const HOPS = 10;

/** A reader's shortest look at a page, in which a long one is laid out to its end. */
const READING_MS = 1000;

/** Runs in the page. A timer that is set in a frame's callback fires once that frame is painted. */
const STOPWATCH = `(title) => {
  window.shown = new Promise((resolve) => {
    let clickedAt;
    addEventListener("click", (click) => { clickedAt = click.timeStamp; }, { once: true, capture: true });
    let isShown = false;
    window.watcher?.disconnect();
    window.watcher = new MutationObserver((changes) => {
      if (document.querySelector(".article h2")?.textContent !== title) return;
      if (!isShown || changes.some(({ target }) => target.closest(".prose"))) {
        window.wholeMs = performance.now() - clickedAt;
      }
      if (isShown) return;
      isShown = true;
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - clickedAt)));
    });
    window.watcher.observe(document.body, { childList: true, subtree: true });
  });
}`;

interface Waits {
  readonly shownMs: number;
  /** Until its last section is in the page. */
  readonly wholeMs: number;
}

async function click(page: Page, title: string): Promise<Waits> {
  await page.evaluate(`(${STOPWATCH})(${JSON.stringify(title)})`);
  await page.locator(`.article [title="${title}"]`).first().click();
  const shownMs: number = await page.evaluate("window.shown");
  await page.waitForTimeout(READING_MS);
  return { shownMs, wholeMs: await page.evaluate("window.wholeMs") };
}

if (!haveChromium() || !haveSharedData()) process.exit(2);

const paragraphs = times(30, (i) =>
  `This is paragraph ${i} of a page of middling length. `.repeat(8),
);
const wikipedia = await startWikipedia({
  articles: {
    "United States": { links: [], html: recordedPage("parsoid-en-United_States-2019") },
    Canada: { paragraphs, links: ["United States", ...times(200, (i) => `Place ${i}`)] },
    Earth: { links: ["Atlantis"] },
    Atlantis: { links: ["Earth"] },
  },
});
const [site, browser] = await Promise.all([startSite(wikipedia.env), launchChromium()]);

const clicks = { "United States": [] as Waits[], Canada: [] as Waits[] };
// The first race fills the caches, and is not counted.
for (let race = 0; race <= RACES; race++) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const data = { name: "race", start: "Canada", target: "Atlantis", rival: "none" };
  const { game } = await (await page.request.post(`${site.url}/api/commands`, { data })).json();
  await page.goto(`${site.url}/#race/${game}`);
  await page.waitForTimeout(READING_MS);
  for (let hop = 0; hop < (race === 0 ? 4 : HOPS); hop++) {
    const title = hop % 2 === 0 ? "United States" : "Canada";
    const waits = await click(page, title);
    if (race > 0) clicks[title].push(waits);
  }
  await page.getByRole("button", { name: "Give up" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Give up" }).click();
  await page.getByRole("button", { name: "Rematch" }).waitFor();
  await page.close();
}
await Promise.all([browser.close(), site.close()]);
await wikipedia.close();

const rows = Object.entries(clicks).map(([to, waits]) => {
  const shown = waits.map(({ shownMs }) => shownMs);
  return {
    to,
    clicks: waits.length,
    "median, ms": rounded(median(shown)),
    "p95, ms": rounded(percentile(shown, 0.95)),
    "whole, median ms": rounded(median(waits.map(({ wholeMs }) => wholeMs))),
  };
});
console.table(rows);
target(
  `a click shows a cached article's first screen within ${TARGET_MS} ms at p95`,
  rows.every((row) => row["p95, ms"] <= TARGET_MS),
);

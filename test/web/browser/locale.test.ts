import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { SERVER_WORDS } from "../../../bot/web/words.ts";
import { haveChromium } from "../../support/chromium.ts";
import { startSite } from "../site.ts";
import { clickLinks, rename } from "../tabs.ts";
import { own, useChromium } from "./fixtures.ts";

const modules = Object.values(
  import.meta.glob("../../../{core,commands,bot/web}/**/words.ts", { eager: true }),
);
const entries = modules.flatMap(Object.values).flatMap(Object.values);

/** Every message in brackets, so that what is left outside them came from no catalogue. */
const messages = Object.fromEntries(entries.map(({ id, english }) => [id, `⟦${english}⟧`]));

test("the page has no word that the help does not explain", () => {
  const said = entries
    .filter(({ id }) => /^(page|browser|web-server)/.test(id))
    .map(({ english }) => english.replace(/\{\w+[,}]/g, ""));
  expect(said.length).toBeGreaterThan(100);
  expect(said.filter((one) => /sealed|reveal|runner|racer|dealt|warmth/i.test(one))).toEqual([]);
});

describe.runIf(haveChromium())("in Chromium", () => {
  const open = useChromium();

  test("the forms and the games say nothing but the words of the server's locale, and are sent no others", async () => {
    const site = await own(
      startSite({}, { locales: [{ tag: "de", messages }], defaultLang: "de" }),
    );
    const page = await open(site.url);
    expect(await page.locator("html").getAttribute("lang")).toBe("de");
    expect(await page.locator("html").getAttribute("data-locale")).not.toContain(
      SERVER_WORDS.failed.id,
    );
    const press = (label: string) =>
      page.getByRole("button", { name: `⟦${label}⟧`, exact: true }).click();
    async function openTab(tab: string) {
      await page.locator(`nav [href="#${tab}"]`).click();
      await page.locator(`nav [href="#${tab}"][aria-current]`).waitFor();
    }
    await rename(page, "Ann");
    for (const tab of ["ask", "settings", "match", "race"]) {
      await openTab(tab);
      await expectNoEnglish(page, "form");
    }

    await page.getByRole("button", { name: "Cheese → Moon" }).click();
    await press("Play");
    await clickLinks(page, "Bacteria");
    await expectNoEnglish(page, ".hop");
    await clickLinks(page, "Earth", "Moon");
    await expectNoEnglish(page, ".map");
    for (const tab of ["leaderboard", "history"]) {
      await openTab(tab);
      await expectNoEnglish(page, "article");
    }

    await openTab("match");
    await page.getByLabel("⟦Courses⟧").fill("Pizza -> Bacteria");
    await press("Open the lobby");
    await press("Join");
    await expectNoEnglish(page, ".lobby");
    const link = await page.locator("a[href*=screen]").getAttribute("href");
    const screen = await open(new URL(link, site.url).href);
    await press("Start");
    await expectNoEnglish(screen, "figure [role=timer]");
    await clickLinks(page, "Cheese", "Bacteria");
    await expectNoEnglish(page, ".scores");
    await expectNoEnglish(screen, ".leaders");
    expect(await (await page.request.get(`${site.url}/replay/none/view`)).text()).toContain(
      "⟦No finished",
    );
  });
});

/** Names, and the practice wiki's titles. */
const NOT_OURS = new RegExp(
  readFileSync("content/practice-wiki/links.tsv", "utf8")
    .split(/\s+/)
    .map(decodeURIComponent)
    .map((title) => title.replaceAll("_", " ").replace(/[().+*?]/g, "\\$&"))
    .concat("wikirace", "Scout", "Discord", "Slack", "Ann")
    .filter((title, i, all) => title !== "" && all.indexOf(title) === i)
    .sort((a, b) => b.length - a.length)
    .join("|"),
  "g",
);

/** An article's own text, a target's description and a date come from no catalogue. */
async function expectNoEnglish(page: Page, awaited: string) {
  await page.locator(awaited).first().waitFor();
  let shown = await page.locator("#app").evaluate((live) => {
    const app = live.cloneNode(true) as Element;
    for (const node of app.querySelectorAll(".prose, .lede > bdi:only-child, time")) node.remove();
    const hints = [...app.querySelectorAll("*")].flatMap((node) =>
      ["aria-label", "placeholder", "title"].map((name) => node.getAttribute(name)),
    );
    return [app.textContent, ...hints].join(" ");
  });
  expect(shown).toContain("⟦");
  while (/⟦[^⟦⟧]*⟧/.test(shown)) shown = shown.replace(/⟦[^⟦⟧]*⟧/g, " ");
  expect.soft(shown.replace(NOT_OURS, "").match(/\p{L}+/gu), awaited).toBeNull();
}

import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { MATCH_PAGE_WORDS } from "../../../bot/web/page/match/words.ts";
import { START_WORDS } from "../../../bot/web/page/race/words.ts";
import { SITE_WORDS } from "../../../bot/web/page/site/words.ts";
import { MATCH_BUTTON_WORDS } from "../../../core/games/match/words.ts";
import { haveChromium } from "../../support/chromium.ts";
import { said } from "../../support/locales.ts";
import { startSite } from "../site.ts";
import { clickLinks, expectAccessible, PHONE, press, rename } from "../tabs.ts";
import { own, useChromium } from "./fixtures.ts";

describe.runIf(haveChromium())("in Chromium", () => {
  const open = useChromium();

  test("the page is in the browser's language, until its switch says another", async () => {
    const site = await own(startSite());
    const page = await open(site.url, { locale: "pt-PT" });
    const html = page.locator("html");
    expect(await html.getAttribute("lang")).toBe("pt-BR");
    await page.locator(".language select").selectOption({ label: "日本語" });
    await page.getByRole("link", { name: said("ja", SITE_WORDS.settings) }).waitFor();
    expect(await html.getAttribute("lang")).toBe("ja");
    expect(await page.content()).not.toContain(said("pt-BR", SITE_WORDS.settings));
    const other = await open(site.url, { locale: "it" });
    expect(await other.locator("html").getAttribute("lang")).toBe("en-GB");
  });

  test.each(["de", "ja"])(
    "in %s on a phone, nothing overflows and axe finds nothing serious",
    async (locale) => {
      const site = await own(startSite());
      const page = await open(site.url, { phone: true, locale });
      async function look(name: string, awaited: string) {
        await page.locator(awaited).first().waitFor();
        expect.soft(await overflowing(page), name).toEqual([]);
        await expectAccessible(page);
      }
      async function openTab(tab: string) {
        await page.locator(`nav [href="#${tab}"]`).click();
        await page.locator(`nav [href="#${tab}"][aria-current]`).waitFor();
      }
      await rename(page, "Ann");
      for (const tab of ["ask", "settings", "match", "race"]) {
        await openTab(tab);
        await look(tab, "form");
      }
      await page.getByRole("button", { name: "Cheese → Moon" }).click();
      await press(page, said(locale, START_WORDS.play));
      await clickLinks(page, "Bacteria");
      await look("hop", ".hop");
      await clickLinks(page, "Earth", "Moon");
      await look("result", ".map");
      for (const tab of ["leaderboard", "history"]) {
        await openTab(tab);
        await look(tab, "article");
      }
      await openTab("match");
      await page
        .getByLabel(said(locale, MATCH_PAGE_WORDS.courses), { exact: true })
        .fill("Pizza -> Bacteria");
      await press(page, said(locale, MATCH_PAGE_WORDS.openLobby));
      await press(page, said(locale, MATCH_BUTTON_WORDS.join));
      await look("lobby", ".lobby");
      await press(page, said(locale, MATCH_BUTTON_WORDS.start));
      await clickLinks(page, "Cheese", "Bacteria");
      await look("scores", ".scores");
    },
    120_000,
  );
});

/** The page if it scrolls sideways, and the controls whose words are wider than they are. */
function overflowing(page: Page) {
  return page.evaluate((width) => {
    const controls = [...document.querySelectorAll("button, .button, nav a, label")];
    const spilling = controls.filter(
      (one) => one.clientWidth > 1 && one.scrollWidth > one.clientWidth + 1,
    );
    const isWide = document.documentElement.scrollWidth > width;
    return [...(isWide ? ["the page"] : []), ...spilling.map((one) => one.textContent)];
  }, PHONE.width);
}

import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { START_WORDS } from "../../../bot/web/page/race/words.ts";
import { SITE_WORDS } from "../../../bot/web/page/site/words.ts";
import { nearestLocale } from "../../../core/words/locales.ts";
import { haveChromium } from "../../support/chromium.ts";
import { LOCALES, said } from "../../support/locales.ts";
import { button, expectAccessible, expectUncovered } from "../tabs.ts";
import { LEGS, tourIn } from "../tour/index.ts";
import { useChromium, useSite } from "./fixtures.ts";

describe.runIf(haveChromium())("in Chromium", () => {
  const open = useChromium();
  const site = useSite();

  test("the page is in the browser's language, until its switch says another", async () => {
    const page = await open(site().url, { locale: "pt-PT" });
    const html = page.locator("html");
    expect(await html.getAttribute("lang")).toBe("pt-BR");
    await page.locator(".language select").selectOption({ label: "日本語" });
    await page.getByRole("link", { name: said("ja", SITE_WORDS.settings) }).waitFor();
    expect(await html.getAttribute("lang")).toBe("ja");
    expect(await page.content()).not.toContain(said("pt-BR", SITE_WORDS.settings));
    const other = await open(site().url, { locale: "it" });
    expect(await other.locator("html").getAttribute("lang")).toBe("en-GB");
  });

  test.each(LOCALES.map(({ tag }) => tag))(
    "in %s, a phone shows Play at once, under one line of tabs",
    async (locale) => {
      const page = await open(site().url, { phone: true, locale });
      await expectUncovered(button(page, said(locale, START_WORDS.playRandom)));
      expect((await page.locator(".top nav").boundingBox())?.height).toBeLessThan(50);
    },
  );

  test.each(LOCALES.map(({ tag }) => tag))(
    "in %s, a phone shows the whole of each field's example",
    async (locale) => {
      const page = await open(site().url, { phone: true, locale });
      await page.locator("[type=radio][value=riddle]").check();
      expect(await cutExamples(page)).toEqual([]);
      for (const tab of ["match", "ask"]) {
        await page.locator(`nav [href="#${tab}"]`).click();
        await page.locator(`nav [href="#${tab}"][aria-current]`).waitFor();
        expect(await cutExamples(page)).toEqual([]);
      }
    },
  );

  // German has the longest words, and Japanese has no spaces. Axe takes most of a tour's time,
  // and finds the same in any language.
  describe.each([
    { tag: "de", withAxe: true },
    { tag: "ja", withAxe: false },
  ])("in $tag on a phone", ({ tag, withAxe }) => {
    test.each(LEGS)("every screen of %s is usable", (_, walk) =>
      walk(
        tourIn(nearestLocale(LOCALES, tag), open, async (page, screen) => {
          expect.soft(await overflowing(page), screen).toEqual([]);
          if (withAxe) await expectAccessible(page);
        }),
      ),
    );
  });
});

/** The page if it scrolls sideways, and the controls whose words are wider than they are. */
function overflowing(page: Page) {
  return page.evaluate(() => {
    const controls = [...document.querySelectorAll("button, .button, nav a, label")];
    const spilling = controls.filter(
      (one) => one.clientWidth > 1 && one.scrollWidth > one.clientWidth + 1,
    );
    const isWide = document.documentElement.scrollWidth > innerWidth;
    return [...(isWide ? ["the page"] : []), ...spilling.map((one) => one.textContent)];
  });
}

function cutExamples(page: Page) {
  return page.locator("input[placeholder]").evaluateAll((inputs: HTMLInputElement[]) =>
    inputs.flatMap((input) => {
      input.value = input.placeholder;
      return input.scrollWidth > input.clientWidth ? input.placeholder : [];
    }),
  );
}

import { describe, expect, test } from "vitest";
import { HUNT_PAGE_WORDS } from "../../../bot/web/page/hunt/words.ts";
import { MATCH_PAGE_WORDS } from "../../../bot/web/page/match/words.ts";
import { START_WORDS } from "../../../bot/web/page/race/words.ts";
import { PAGE_WORDS } from "../../../bot/web/page/shared/words.ts";
import { SITE_WORDS } from "../../../bot/web/page/site/words.ts";
import { SERVER_WORDS } from "../../../bot/web/words.ts";
import { WIKI_WORDS } from "../../../core/wiki/words.ts";
import { haveChromium } from "../../support/chromium.ts";
import { startSite } from "../site.ts";
import { own, useChromium } from "./fixtures.ts";

const CATALOGUES = [
  PAGE_WORDS,
  SITE_WORDS,
  START_WORDS,
  MATCH_PAGE_WORDS,
  HUNT_PAGE_WORDS,
  SERVER_WORDS,
  WIKI_WORDS,
];

/** Every message in brackets, so that what is left outside them came from no catalogue. */
const messages = Object.fromEntries(
  CATALOGUES.flatMap(Object.values).map(({ id, english }) => [id, `⟦${english}⟧`]),
);

const NAMES =
  /wikirace|Scout|Discord|Slack|Coffee|Napoleon|Cheese|Moon|Tennis|Mercury \(element\)/g;

describe.runIf(haveChromium())("in Chromium", () => {
  const open = useChromium();

  test("the forms say nothing but the words of the server's locale, and are sent no others", async () => {
    const site = await own(startSite({}, { locale: { tag: "de", messages } }));
    const page = await open(site.url);
    expect(await page.locator("html").getAttribute("lang")).toBe("de");
    expect(await page.locator("html").getAttribute("data-locale")).not.toContain(
      SERVER_WORDS.failed.id,
    );
    for (const tab of ["race", "match", "ask", "settings"]) {
      await page.locator(`nav [href="#${tab}"]`).click();
      await page.locator(`nav [href="#${tab}"][aria-current]`).waitFor();
      let shown = await page.locator("#app").evaluate((app) => {
        const hints = [...app.querySelectorAll("*")].flatMap((node) =>
          ["aria-label", "placeholder", "title"].map((name) => node.getAttribute(name)),
        );
        return [app.textContent, ...hints].join(" ");
      });
      expect(shown).toContain("⟦");
      while (shown.includes("⟦")) shown = shown.replace(/⟦[^⟦⟧]*⟧/g, " ");
      expect(shown.replace(NAMES, "").match(/\p{L}+/gu), tab).toBeNull();
    }
    expect(await (await page.request.get(`${site.url}/replay/none/view`)).text()).toContain(
      "⟦No finished",
    );
  });
});

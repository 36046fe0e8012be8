import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { SERVER_WORDS } from "../../../bot/web/words.ts";
import { haveChromium } from "../../support/chromium.ts";
import { startSite } from "../site.ts";
import { LEGS, tourIn } from "../tour/index.ts";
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

  const locale = { tag: "de", messages };

  test("the page is sent no words but its own", async () => {
    const site = await own(startSite({}, { locales: [locale], defaultLang: "de" }));
    const html = (await open(site.url)).locator("html");
    expect(await html.getAttribute("lang")).toBe("de");
    expect(await html.getAttribute("data-locale")).not.toContain(SERVER_WORDS.failed.id);
  });

  test.each(LEGS)("%s says nothing but the words of its locale", (_, walk) =>
    walk(tourIn(locale, open, expectNoEnglish)),
  );
});

/** Names, the wikis' titles, a model's id, and the word that `Intl` puts in a German list. */
const NOT_OURS = new RegExp(
  readFileSync("content/practice-wiki/links.tsv", "utf8")
    .split(/\s+/)
    .map(decodeURIComponent)
    .map((title) => title.replaceAll("_", " ").replace(/[().+*?]/g, "\\$&"))
    .concat("wikirace Scout Jev Discord Slack Ann Bob Gus Void".split(" "))
    .concat("google/[\\w.-]+", "\\bund\\b")
    .filter((title, i, all) => title !== "" && all.indexOf(title) === i)
    .sort((a, b) => b.length - a.length)
    .join("|"),
  "g",
);

/** An article's own text, a clue, a target's description and a date come from no catalogue. */
async function expectNoEnglish(page: Page, screen: string) {
  let shown = await page.locator("#app").evaluate((live) => {
    const app = live.cloneNode(true) as Element;
    for (const node of app.querySelectorAll(".prose, .clue, .lede > bdi:only-child, time"))
      node.remove();
    const hints = [...app.querySelectorAll("*")].flatMap((node) =>
      ["aria-label", "placeholder", "title"].map((name) => node.getAttribute(name)),
    );
    return [app.textContent, ...hints].join(" ");
  });
  expect(shown).toContain("⟦");
  while (/⟦[^⟦⟧]*⟧/.test(shown)) shown = shown.replace(/⟦[^⟦⟧]*⟧/g, " ");
  expect.soft(shown.replace(NOT_OURS, "").match(/\p{L}+/gu), screen).toBeNull();
}

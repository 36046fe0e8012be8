import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startWikipedia } from "../../stand-ins/wikipedia.ts";
import { ATLAS } from "../../support/atlas.ts";
import { haveChromium } from "../../support/chromium.ts";
import { type Site, startPackSite, startSite } from "../site.ts";
import {
  articleLink,
  button,
  clickLinks,
  expectAccessible,
  expectUncovered,
  field,
  giveUp,
  heading,
  option,
  PHONE,
  press,
  rename,
  startRace,
  texts,
} from "../tabs.ts";
import { own, useChromium } from "./fixtures.ts";

describe.runIf(haveChromium())("in Chromium", () => {
  const open = useChromium();

  test("titles and names stay text, keep their direction and fit a phone", async () => {
    const script = "<script>alert(1)</script>";
    const long = `<img src=x onerror=alert(2)>${"W".repeat(120)}`;
    const links = {
      קפה: [script, long],
      [script]: [long, "קפה"],
      [long]: ["نابليون"],
      نابليون: ["קפה"],
    };
    const page = await open((await own(startPackSite(links))).url, { phone: true });
    const fits = async () =>
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);
    await heading(page, /than Scout/);
    await rename(page, script);
    await startRace(page, "קפה", "نابليون");
    await clickLinks(page, script);
    await heading(page, script);
    await fits();
    await clickLinks(page, long);
    await press(page, "🏁 نابليون");
    await heading(page, "Route map");
    await fits();
    expect(await texts(page, ".run:first-child bdi")).toEqual([
      script,
      "קפה",
      script,
      long,
      "نابليون",
    ]);
    const isCut = (rows: Element[]) => rows.some((row) => row.scrollHeight > row.clientHeight + 1);
    expect(await page.locator(".map ol li").evaluateAll(isCut)).toBe(false);
    expect(await page.locator("main :is(script, img)").count()).toBe(0);
    const [start, target] = await Promise.all(
      (await page.locator("h1 bdi").all()).map((end) => end.boundingBox()),
    );
    expect(start?.x).toBeLessThan(target?.x ?? 0);
  });

  test("an article is read on a phone, stays text, and comes as its lead while the wiki is slow", async () => {
    const to = (title: string, words = title) =>
      `<a rel="mw:WikiLink" href="./${title}">${words}</a>`;
    const prose = `<p>${"It grows on hills, and is picked by hand. ".repeat(40)}</p>`;
    const cells = "<td>1,234.5</td>".repeat(12);
    const html = `<table class="infobox"><tr><th>Origin</th><td>${to("Ethiopia")}</td></tr></table>
      <p style="color:red" onclick="alert(1)">Coffee is a drink &lt;img src=x&gt; from ${to("Brazil", "a <i>large</i> country")}.</p>
      <script>alert(2)</script><style>p { color: red }</style><img src="http://images.test/bean.png">
      <h2>History</h2>${prose}<h2>Trade</h2><table class="wikitable"><tr><th>Tonnes</th>${cells}</tr></table>
      <ol><li>${to("Europe", "The old world")}</li></ol>${prose}`;
    const articles = { ...ATLAS.articles, Coffee: { links: [], html } };
    const wiki = await startWikipedia({ ...ATLAS, articles });
    onTestFinished(() => wiki.close());
    const page = await open((await own(startSite(wiki.env))).url, { phone: true });
    await page.route(
      "**/articles/1",
      async (route) => {
        const whole = await (await route.fetch()).json();
        await route.fulfill({
          json: { ...whole, sections: [], unplaced: [0, 1, 2], isWhole: false },
        });
      },
      { times: 1 },
    );
    await page.getByRole("checkbox", { name: "Scout" }).uncheck();
    await startRace(page, "Coffee", "Napoleon");
    await page.getByText("The wiki is slow").waitFor();
    await expect.poll(() => texts(page, ".other-links li")).toContain("Europe");
    await press(page, "Read it all");

    await articleLink(page, "Europe").waitFor();
    expect(await texts(page, ".article [role=link]")).toEqual([
      "Ethiopia",
      "a large country",
      "The old world",
    ]);
    expect(await page.locator(".prose").textContent()).toContain("<img src=x>");
    expect(
      await page.locator("main :is(script, style, img, [onclick], .prose [style])").count(),
    ).toBe(0);
    await expectUncovered(articleLink(page, "Brazil").locator("i"));
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);
    await press(page, "Contents");
    await expectAccessible(page);
    await press(page, "Trade");
    await expectUncovered(page.getByRole("heading", { name: "Trade" }));
    await field(page, "Filter the links").fill("old wor");
    wiki.fault = (kind) => (kind === "page" ? "429" : undefined);
    await option(page, "Europe").click();
    const waiting = page.getByRole("dialog", { name: "Loading Europe…" });
    expect(await waiting.textContent()).not.toMatch(/bot|Back/);
    wiki.fault = undefined;
    await press(page, "🏁 Napoleon");
    await heading(page, /arrived in 2 hops/);
  });

  describe("on a phone", () => {
    const to = (title: string) => `<p><a rel="mw:WikiLink" href="./${title}">${title}</a></p>`;
    const prose = `<p>${"It grows on hills, and is picked by hand. ".repeat(400)}</p>`;
    const html = `${to("Brazil")}${prose}<h2>History</h2>${prose}<h2>Trade</h2>${to("Europe")}${to("Void")}${prose}`;
    let wiki: Awaited<ReturnType<typeof startWikipedia>>;
    let reading: Site;
    beforeAll(async () => {
      const written = { Coffee: { links: [], html }, Void: { links: [], html: prose } };
      wiki = await startWikipedia({ ...ATLAS, articles: { ...ATLAS.articles, ...written } });
      reading = await startSite(wiki.env);
    });
    afterAll(() => reading.close().then(wiki.close));

    async function onCoffee(target = "Napoleon", expected = /^$/) {
      const page = await open(reading.url, { phone: true, expected });
      await page.getByRole("checkbox", { name: "Scout" }).uncheck();
      await startRace(page, "Coffee", target);
      await articleLink(page, "Void").waitFor();
      return page;
    }

    test("a reload and Back return to where the reader was, and a dead end says so first", async () => {
      const page = await onCoffee();
      const isThere = () => expectUncovered(articleLink(page, "Void"));
      await articleLink(page, "Void").evaluate((link) => link.scrollIntoView({ block: "center" }));
      const saved = "JSON.parse(Object.values(sessionStorage)[0] ?? '{}').px";
      await expect.poll(() => page.evaluate(saved)).toBeGreaterThan(PHONE.height);
      await page.reload();
      await isThere();
      await clickLinks(page, "Void");
      await heading(page, "Void");
      await expectUncovered(page.getByText("This page has no links."));
      await press(page, "Back");
      await heading(page, "Coffee");
      await isThere();
      await giveUp(page);
      await button(page, "Rematch").waitFor();
    });

    test("the phone's own Back stays in the race, and costs a hop only if that is confirmed", async () => {
      const page = await onCoffee();
      await page.goBack();
      await page.getByText("This is the start").waitFor();
      await press(page, "Stay here");
      await clickLinks(page, "Brazil");
      await heading(page, "Brazil");
      for (const answer of ["Stay here", "Go back a page"]) {
        await page.goBack();
        await page.getByText("Hop 2 of 12").waitFor();
        await press(page, answer);
      }
      await page.getByText("Hop 3 of 12").waitFor();
      await heading(page, "Coffee");
    });

    test("Space scrolls past the target, and the contents close at Esc or a tap outside", async () => {
      const page = await onCoffee("Europe");
      await page.keyboard.press("Space");
      await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(300);
      const contents = page.getByRole("navigation", { name: "Contents" });
      await press(page, "Contents");
      await page.keyboard.press("Escape");
      await contents.waitFor({ state: "hidden" });
      await press(page, "Contents");
      await articleLink(page, "Void").evaluate((link) => link.scrollIntoView({ block: "end" }));
      await articleLink(page, "Void").tap();
      await contents.waitFor({ state: "hidden" });
      await press(page, "🏁 Europe");
      await heading(page, /arrived in 1 hop/);
    });
  });

  test("the warning that a link led nowhere goes away, and is never in the bar", async () => {
    const wiki = await startWikipedia(ATLAS);
    onTestFinished(() => wiki.close());
    const page = await open((await own(startSite(wiki.env))).url, { phone: true });
    await page.clock.install();
    await page.getByRole("checkbox", { name: "Scout" }).uncheck();
    await startRace(page, "Coffee", "Napoleon");
    await clickLinks(page, "Lost page");
    const warning = page.getByText("That cost you no hop.");
    await warning.waitFor();
    expect(await page.locator(".bar").textContent()).not.toContain("no hop");
    await page.clock.runFor(7000);
    await warning.waitFor({ state: "detached" });
  });
});

import type { Browser, Locator } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startModels } from "../stand-ins/models.ts";
import { startWikipedia } from "../stand-ins/wikipedia.ts";
import { ATLAS } from "../support/atlas.ts";
import { haveChromium, launchChromium } from "../support/chromium.ts";
import { hold } from "../support/hold.ts";
import { type Site, startPackSite, startSite } from "./site.ts";
import {
  articleLink,
  button,
  clickLinks,
  expectAccessible,
  field,
  giveUp,
  heading,
  isUncovered,
  joinListed,
  openTab,
  option,
  PHONE,
  press,
  rename,
  startRace,
  texts,
} from "./tabs.ts";

describe.runIf(haveChromium())("in Chromium", () => {
  let browser: Browser;
  let site: Site;
  beforeAll(async () => {
    [browser, site] = await Promise.all([launchChromium(), startSite()]);
  });
  afterAll(() => Promise.all([browser.close(), site.close()]));

  const open = (url: string, options = {}) => openTab(browser, url, options);

  async function own(starting: Promise<Site>) {
    const started = await starting;
    onTestFinished(() => started.close());
    return started;
  }

  test("a newcomer reads what is in use, and is in a race with one click", async () => {
    const page = await open(site.url);
    expect(await page.locator(".parts").textContent()).toMatch(
      /practice wiki.*WIKI_CONTACT.*Scout.*AI_GATEWAY_API_KEY.*DISCORD_TOKEN.*SLACK_BOT_TOKEN/,
    );
    await expectAccessible(page);
    await press(page, "Play a random course");
    await page.getByText("Hop 1 of 12").waitFor();
    await expectAccessible(page);
    await press(page, "Cancel");
    await page.locator(".notice", { hasText: "Cancelled" }).waitFor();
  });

  test("watch a race, and open its replay in another browser", async () => {
    const page = await open(site.url);
    await press(page, "Coffee → Napoleon");
    await press(page, "Watch");
    await heading(page, /^Scout arrived in \d+ hops\.$/);
    const { path, hops } = await (await page.request.get(`${site.url}/state`)).json();
    expect(await texts(page, ".chain bdi")).toEqual(path);
    const card = page.getByRole("article", { name: "Scout, hop 1", exact: true });
    expect(await card.locator("li bdi").allTextContents()).toEqual(
      hops[0].top.map(({ title }: { title: string }) => title),
    );
    expect(await card.locator(".picked bdi").textContent()).toBe(hops[0].link);
    expect(await card.textContent()).toMatch(/wiki \d.* Scout \d.* so far/);

    await press(page, "Copy replay link");
    await page.getByText("Copied.").waitFor();
    const replay = await open(await page.evaluate("navigator.clipboard.readText()"));
    await heading(replay, "Route map");
    expect(await texts(replay, ".chain bdi")).toEqual(path);
    expect(await texts(replay, ".legend li")).toEqual(["Scout", "Shortest"]);
    await expectAccessible(replay);
  });

  test("three racers run side by side, and a phone steps through their replay", async () => {
    const models = await startModels({ latencyMs: 100 });
    onTestFinished(() => models.close());
    models.route("Cheese", "Bacteria", "Earth", "Moon");
    const paying = await own(startSite(models.env));
    const page = await open(`${paying.url}/#token=${paying.token()}`);
    await heading(page, /than Jev/);
    for (const tick of await page.getByRole("checkbox").all()) await tick.check();
    await startRace(page, "Cheese", "Moon", "Watch");
    await heading(page, "Route map");
    const lanes = await Promise.all(
      (await page.locator(".lane").all()).map((lane) => lane.boundingBox()),
    );
    expect([
      new Set(lanes.map((box) => box?.x)).size,
      new Set(lanes.map((box) => box?.y)).size,
    ]).toEqual([3, 1]);
    expect(await page.getByRole("article", { name: "Jev, hop 1" }).textContent()).toMatch(
      /Bacteria\d+%/,
    );

    const { runs } = await (await page.request.get(new URL("/state", page.url()).href)).json();
    expect(runs.map(({ racer, model }) => [racer, model])).toEqual([
      ["jev", undefined],
      ["chat", expect.stringContaining("/")],
      ["scout", undefined],
    ]);

    const phone = await open(page.url().replace("#race/", "replay/"), { phone: true });
    await phone.getByText(/^Hop 1 of \d+$/).waitFor();
    await press(phone, "Later hop");
    await phone.getByRole("article", { name: "Jev, hop 2" }).waitFor();
    const cards = await Promise.all(
      (await phone.locator(".hop").all()).map((card) => card.boundingBox()),
    );
    expect([cards.length, new Set(cards.map((box) => box?.y)).size]).toEqual([3, 1]);
    expect(await texts(phone, ".map [aria-current] bdi")).toContain("Earth");
    expect(await phone.evaluate("document.documentElement.scrollHeight")).toBeLessThan(2200);
    await expectAccessible(phone);

    await page.getByRole("link", { name: "Ask" }).click();
    await page.getByLabel("Question").fill("What is cheese made from?");
    await page.getByRole("radio", { name: "Scout" }).check();
    await press(page, "Ask");
    await page.locator(".answer .note", { hasText: "Scout" }).first().waitFor();
  });

  test("play and win by keyboard alone", async () => {
    const page = await open(site.url);
    const { keyboard } = page;
    await heading(page, /than Scout/);
    await keyboard.press("Tab");
    await keyboard.type("chees");
    await page.getByRole("option", { name: "Cheese" }).waitFor();
    for (const key of ["ArrowDown", "Tab", "Tab"]) await keyboard.press(key);
    expect(await field(page, "Start").inputValue()).toBe("Cheese");
    await keyboard.type("moon\n");
    for (const [on, typed] of [
      ["Cheese", "BACT"],
      ["Bacteria", "earth"],
    ] as const) {
      await heading(page, on);
      await keyboard.type(`${typed}\n`);
    }
    await page.getByText("The target is on this page.").waitFor();
    await keyboard.press("Enter");
    await heading(page, /^Guest \d+ wins in 3 hops/);
    await page.getByRole("link", { name: "Leaderboard" }).press("Enter");
    await page.getByText("1 friendly win").waitFor();
    await button(page, "This week").press("Enter");
    await heading(page, "Leaderboard · This week");

    await rename(page, "سلمى");
    await page.reload();
    const row = page.locator(".standings p", { hasText: "سلمى" }).first();
    await row.waitFor();
    expect(await row.locator("strong bdi").allTextContents()).toEqual(["سلمى"]);
    await expectAccessible(page);
  });

  test("a race goes on through a reload, a restart and a new token, and can be run again", async () => {
    const restarted = await own(startSite());
    const page = await open(`${restarted.url}/#settings`, {
      expected: /net::ERR_|status of 401/,
    });
    await page.getByLabel("Your name").fill("Ann");
    await press(page, "Save");
    await page.getByText("Saved.").waitFor();
    await page.getByRole("link", { name: "Race", exact: true }).click();
    await startRace(page, "Cheese", "Moon");
    await clickLinks(page, "Pizza");
    await heading(page, "Pizza");
    await page.reload();
    await heading(page, "Pizza");
    await page.getByText("Hop 2 is sealed").waitFor();
    expect(await page.locator(".hop").count()).toBe(1);

    await page.getByRole("link", { name: "Race", exact: true }).click();
    await page.getByRole("link", { name: "Back to your game" }).click();
    await heading(page, "Pizza");
    await restarted.restart({}, () => page.getByText("Reconnecting").waitFor());
    await page.getByText("Reconnecting").waitFor({ state: "detached" });
    await press(page, "Back");
    await heading(page, "Cheese");
    await restarted.restart({ WEB_TOKEN: "changed" });
    await page.getByLabel("Token").fill(`${restarted.url}/#token=changed`);
    await expectAccessible(page);
    await press(page, "Enter");
    await heading(page, "Cheese");
    await giveUp(page);
    await page.locator(".run", { hasText: /Ann.*gave up after 2 hops/ }).waitFor();
    await press(page, "Reverse");
    await heading(page, "Moon");
  });

  test("a double click on a link, or on Back, is one hop", async () => {
    const page = await open(site.url);
    await startRace(page, "Cheese", "Napoleon");
    /** The second click comes once the next page is there, and lands on one of its links. */
    async function doubleClick(on: Locator, next: string) {
      await on.click();
      await heading(page, next);
      await page.locator(".article [role=link]").first().hover();
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    }
    await doubleClick(articleLink(page, "Pizza"), "Pizza");
    await doubleClick(page.getByRole("button", { name: "Back" }), "Cheese");
    await giveUp(page);
    await page.locator(".run", { hasText: "gave up after 2 hops" }).waitFor();
  });

  test("two browsers race each other, and one's move disturbs nothing that the other is doing", async () => {
    const [ann, bob] = [await open(site.url, { phone: true }), await open(site.url)];
    await Promise.all([heading(ann, /than Scout/), heading(bob, /than Scout/)]);
    await Promise.all([rename(ann, "Ann"), rename(bob, "Bob")]);
    await startRace(ann, "Earth", "Moon");
    await joinListed(bob, "Earth → Moon");

    await ann.locator(".progress", { hasText: "Bob" }).waitFor();
    for (const control of [
      button(ann, "🏁 Moon"),
      button(ann, "Give up"),
      ann.locator(".article [role=link]").first(),
    ]) {
      expect(await isUncovered(control)).toBe(true);
    }
    const filter = field(ann, "Filter the links");
    await ann.locator(".article [role=link]").last().scrollIntoViewIfNeeded();
    await filter.fill("zzz");
    expect(await isUncovered(ann.getByText("No link matches that."))).toBe(true);
    await filter.fill("a");
    await ann.evaluate("scrollTo(0, 250)");
    await press(ann, "Give up");
    await ann.getByRole("dialog").waitFor();
    await press(bob, "🏁 Moon");
    await ann.locator(".progress", { hasText: "arrived" }).waitFor();
    await expectAccessible(ann);
    await press(ann, "Keep going");
    await ann.getByRole("dialog").waitFor({ state: "detached" });
    expect(await filter.inputValue()).toBe("a");
    expect(await ann.evaluate("scrollY")).toBeGreaterThan(200);
    await giveUp(ann);
    await Promise.all([ann, bob].map((page) => heading(page, /^Bob wins in 1 hop/)));

    await press(bob, "Reverse");
    await joinListed(ann, "Moon → Earth");
    await bob.locator(".progress", { hasText: "Ann" }).waitFor();
  });

  test("a dropped request is sent again, and seven tabs do not starve each other", async () => {
    const page = await open(site.url, { expected: /net::ERR_/ });
    let sent = 0;
    await page.route(/api\/(commands|moves)/, async (route) => {
      if (sent++ % 2 === 1) return route.continue();
      // The worst kind of loss: the server has acted, and its answer is what goes missing.
      await route.fetch();
      await route.abort();
    });
    await page.route("**/api/games/*", () => {}, { times: 1 });
    await startRace(page, "Cheese", "Tennis");
    await clickLinks(page, "Pizza");
    await heading(page, "Pizza");
    expect(await page.locator("body").textContent()).not.toContain("⚠️");
    await page.unrouteAll({ behavior: "ignoreErrors" });

    const tabs = [];
    for (let i = 0; i < 6; i++) {
      const tab = await page.context().newPage();
      await tab.goto(page.url());
      await heading(tab, "Pizza");
      tabs.push(tab);
    }
    await press(page, "Back");
    await Promise.all([page, ...tabs].map((tab) => heading(tab, "Cheese")));
  });

  test("a page that comes before its move is answered takes clicks, and the answer undoes none", async () => {
    const page = await open(site.url);
    await startRace(page, "Pizza", "Tennis");
    const { held, release } = hold();
    let isFirst = true;
    await page.route("**/api/moves", async (route) => {
      const isLate = isFirst && "link" in route.request().postDataJSON();
      if (isLate) isFirst = false;
      const response = await route.fetch();
      if (isLate) await held;
      await route.fulfill({ response });
    });
    await clickLinks(page, "Cheese", "Bacteria");
    await heading(page, "Bacteria");
    release();
    await page.unrouteAll({ behavior: "wait" });
    await clickLinks(page, "Earth");
    await page.getByText("Hop 4 of 12").waitFor();
  });

  test("filtering keeps a player in the race, and leaving the page alone puts them out", async () => {
    const timed = await own(startSite());
    const page = await open(timed.url);
    await startRace(page, "Cheese", "Moon");
    await heading(page, "Cheese");
    for (const [i, key] of [..."piz"].entries()) {
      timed.skip(90_000);
      await page.clock.setFixedTime(Date.now() + (i + 1) * 90_000);
      await Promise.all([page.waitForResponse("**/api/moves"), page.keyboard.press(key)]);
    }
    await page.keyboard.press("Enter");
    await heading(page, "Pizza");
    timed.skip(95_000);
    await press(page, "Still here");
    await page.getByText("Still there?").waitFor({ state: "detached" });
    await expect
      .poll(
        () => {
          timed.skip(60_000);
          return texts(page, ".run");
        },
        { interval: 500 },
      )
      .toContainEqual(expect.stringContaining("went idle after 1 hop"));
  });

  test("the list of titles leaves Play clear, and a bad title is answered beside its field", async () => {
    const page = await open(site.url);
    await field(page, "Target").fill("M");
    await option(page, "Moon").waitFor();
    expect(await isUncovered(button(page, "Play"))).toBe(true);
    await startRace(page, "Tennis", "Napolean", "Watch");
    const problem = page.locator(".field", { has: field(page, "Target") }).getByRole("alert");
    await problem.getByText("No article called “Napolean”.").waitFor();
    expect(await field(page, "Target").getAttribute("aria-invalid")).toBe("true");
    await problem.getByRole("button", { name: "Napoleon", exact: true }).click();
    await press(page, "Watch");
    await heading(page, "Tennis → Napoleon");
  });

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
    expect(await isUncovered(articleLink(page, "Brazil").locator("i"))).toBe(true);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);
    await press(page, "Contents");
    await expectAccessible(page);
    await press(page, "Trade");
    expect(await isUncovered(page.getByRole("heading", { name: "Trade" }))).toBe(true);
    await field(page, "Filter the links").fill("old wor");
    wiki.fault = (kind) => (kind === "page" ? "429" : undefined);
    await option(page, "Europe").click();
    await page.getByRole("dialog", { name: "Loading Europe…" }).waitFor();
    wiki.fault = undefined;
    await press(page, "🏁 Napoleon");
    await heading(page, /arrived in 2 hops/);
  });

  test("a long article's first screen comes with the move, and can be played until the rest has", async () => {
    const prose = `<p>${"It grows on hills, and is picked by hand. ".repeat(100)}</p>`;
    const html = `<p>A country.</p>${prose}<h2>Trade</h2>${prose}
      <p>With <a rel="mw:WikiLink" href="./Europe">the old world</a>.</p>`;
    const articles = { ...ATLAS.articles, Brazil: { links: [], html } };
    const wiki = await startWikipedia({ ...ATLAS, articles });
    onTestFinished(() => wiki.close());
    const page = await open((await own(startSite(wiki.env))).url, { expected: /ERR_FAILED/ });
    await page.route("**/articles/2", (route) => route.abort());
    await page.getByRole("checkbox", { name: "Scout" }).uncheck();
    await startRace(page, "Coffee", "Napoleon");
    await clickLinks(page, "Brazil");
    await page.getByText("The rest is on its way…").waitFor();
    const first = await page.getByText("A country.").elementHandle();
    await field(page, "Filter the links").fill("eur");
    await option(page, "Europe").waitFor();
    expect(await articleLink(page, "Europe").count()).toBe(0);
    await expectAccessible(page);

    await page.unroute("**/articles/2");
    await articleLink(page, "Europe").waitFor();
    expect(await first?.evaluate((paragraph) => paragraph.isConnected)).toBe(true);
    expect(await texts(page, ".contents button")).toEqual(["Brazil", "Trade"]);
    expect(await page.getByText("The rest is on its way…").count()).toBe(0);
    await option(page, "Europe").click();
    await heading(page, "Europe");
  });

  test("ask the wiki; other sites wait for the switch", async () => {
    const page = await open(`${site.url}/#ask`);
    await page.getByLabel("Question").fill("What is the boiling point of mercury?");
    await page.getByLabel("Start from").fill("docs.example.com");
    await press(page, "Ask");
    await page.getByText("are off here. Turn them on in Settings.").waitFor();
    await page.getByLabel("Start from").fill("Mercury (element)");
    await press(page, "Ask");
    await page.locator(".answer", { hasText: "356.7" }).waitFor();
    await page.getByRole("article", { name: "Page 1 · Mercury (element)" }).waitFor();

    await expectAccessible(page);

    await page.getByRole("link", { name: "Settings" }).click();
    await page.getByLabel("Your name").fill("Zoë");
    await press(page, "Save");
    await page.getByText("You play as Zoë").waitFor();
    await page.getByRole("switch").check();
    await page.getByText("Settings saved").waitFor();
    expect((await site.bot.runtime.spaces.settings("web:local")).sites).toBe(true);
    await press(page, "Erase my data…");
    await press(page, "Erase my data");
    await page.getByText("Your data here is erased.").waitFor();
    await expect.poll(() => page.getByLabel("Your name").inputValue()).toMatch(/^Guest/);
    await press(page, "Save");
    await page.getByText("You play as Guest").waitFor();
    await expectAccessible(page);
  });

  test("the token is entered once, by hand or by a link", async () => {
    const token = "a+b&c/d=";
    const { url } = await own(startSite({ WEB_TOKEN: token }));
    const typing = await open(`${url}/#token=wrong`, { expected: /status of 401/ });
    await typing.getByText("That is not the token.").waitFor();
    await typing.getByLabel("Token").fill(token);
    await press(typing, "Enter");
    await heading(typing, /than Scout/);

    const linked = await open(`${url}/#token=${token}`);
    await heading(linked, /than Scout/);
    expect([linked.url(), await linked.evaluate("document.cookie")]).toEqual([`${url}/`, ""]);
    await linked.reload();
    await heading(linked, /than Scout/);
  });
});

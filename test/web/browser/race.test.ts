import type { Locator } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { startModels } from "../../stand-ins/models.ts";
import { haveChromium } from "../../support/chromium.ts";
import { startSite } from "../site.ts";
import {
  articleLink,
  button,
  clickLinks,
  counted,
  expectAccessible,
  expectUncovered,
  field,
  giveUp,
  heading,
  joinListed,
  option,
  PHONE,
  press,
  rename,
  startRace,
  texts,
} from "../tabs.ts";
import { own, useChromium, useSite } from "./fixtures.ts";

describe.runIf(haveChromium())("in Chromium", () => {
  const open = useChromium();
  const site = useSite();

  test("a newcomer reads what is in use, and is in a race with one click", async () => {
    const page = await open(site().url);
    expect(await page.locator(".parts").textContent()).toMatch(
      /practice wiki.*npx wikirace setup.*Scout.*AI_GATEWAY_API_KEY.*DISCORD_TOKEN.*SLACK_BOT_TOKEN/,
    );
    expect(await page.getByText("wikirace setup").count()).toBe(1);
    await expectAccessible(page);
    await press(page, "Play a random course");
    await page.getByText("Hop 1 of 12").waitFor();
    await expectAccessible(page);
    await press(page, "Cancel");
    await page.locator(".notice", { hasText: "Cancelled" }).waitFor();
  });

  test("watch a race, and open its replay in another browser", async () => {
    const page = await open(site().url);
    await press(page, "Coffee → Napoleon");
    await press(page, "Watch");
    await heading(page, /^Scout arrived in \d+ hops\.$/);
    await counted(page);
    const { path, hops } = await (await page.request.get(`${site().url}/state`)).json();
    expect(await texts(page, ".chain bdi")).toEqual(path);
    const card = page.getByRole("article", { name: "Scout · Hop 1", exact: true });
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

  test("three racers run side by side, and a phone steps through their replay with no word broken", async () => {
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
    expect(await page.getByRole("article", { name: "Jev · Hop 1" }).textContent()).toMatch(
      /Bacteria\d+%/,
    );

    const { runs } = await (await page.request.get(new URL("/state", page.url()).href)).json();
    expect(runs.map(({ racer, model }) => [racer, model])).toEqual([
      ["jev", undefined],
      ["chat", expect.stringContaining("/")],
      ["scout", undefined],
    ]);

    const phone = await open(`${page.url().replace("#race/", "replay/")}/`, { phone: true });
    await phone.getByText(/^Hop 1 of \d+$/).waitFor();
    await press(phone, "Later hop");
    await phone.getByRole("article", { name: "Jev · Hop 2" }).waitFor();
    const cards = await Promise.all(
      (await phone.locator(".hop").all()).map((card) => card.boundingBox()),
    );
    expect(cards.map((box) => (box?.width ?? 0) > PHONE.width * 0.9)).toEqual([true, true, true]);
    expect(await phone.locator(".hop > .note:visible").count()).toBe(6);
    expect(await texts(phone, ".map [aria-current] bdi")).toContain("Earth");
    await expectAccessible(phone);

    await page.getByRole("link", { name: "Ask" }).click();
    await page.getByLabel("Question").fill("What is cheese made from?");
    await page.getByRole("radio", { name: "Scout" }).check();
    await press(page, "Ask");
    await page.locator(".answer .note", { hasText: "Scout" }).first().waitFor();
  });

  test("play and win by keyboard alone", async () => {
    const page = await open(site().url);
    const { keyboard } = page;
    await heading(page, /than Scout/);
    for (const key of ["Tab", "Tab"]) await keyboard.press(key);
    await keyboard.type("chees");
    await page.getByRole("option", { name: "Cheese" }).waitFor();
    for (const key of ["ArrowDown", "Tab", "Tab"]) await keyboard.press(key);
    await expect.poll(() => field(page, "Start").inputValue()).toBe("Cheese");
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
    await heading(page, /^Guest [\d ]+ wins in 3 hops/);
    await counted(page);
    await page.getByRole("link", { name: "Leaderboard" }).press("Enter");
    await page.getByText("1 win in 1 race").waitFor();
    await button(page, "This week").press("Enter");
    await heading(page, "Leaderboard · This week");

    await page.reload();
    await heading(page, "Leaderboard · This week");

    await rename(page, "سلمى");
    await page.reload();
    await heading(page, "سلمى’s record");
    await expectAccessible(page);
  });

  test("a double click on a link, or on Back, is one hop", async () => {
    const page = await open(site().url);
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
    const [ann, bob] = [await open(site().url, { phone: true }), await open(site().url)];
    await Promise.all([heading(ann, /than Scout/), heading(bob, /than Scout/)]);
    await Promise.all([rename(ann, "Ann"), rename(bob, "Bob")]);
    await startRace(ann, "Earth", "Moon");
    await joinListed(bob, "Earth → Moon");

    await ann.locator(".progress", { hasText: "Bob" }).waitFor();
    await clickLinks(ann, "Sun", "Earth");
    await ann.getByText("Hop 3 of 12").waitFor();
    for (const control of [
      button(ann, "🏁 Moon"),
      button(ann, "Give up"),
      ann.locator(".article [role=link]").first(),
    ]) {
      await expectUncovered(control);
    }
    const filter = field(ann, "Filter the links");
    await ann.locator(".article [role=link]").last().scrollIntoViewIfNeeded();
    await filter.fill("zzz");
    await expectUncovered(ann.getByText("No link matches that."));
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

  test("the list of titles leaves Play clear, and two bad titles are each answered under their field", async () => {
    const page = await open(site().url);
    await field(page, "Target").fill("M");
    await option(page, "Moon").waitFor();
    await expectUncovered(button(page, "Play"));
    await startRace(page, "Tenis", "Napolean", "Watch");
    const problem = page.locator(".field", { has: field(page, "Target") }).getByRole("alert");
    await problem.getByText("No article called “Napolean”.").waitFor();
    expect(await field(page, "Target").getAttribute("aria-invalid")).toBe("true");
    const first = page.locator(".field", { has: field(page, "Start") }).getByRole("alert");
    expect(await first.textContent()).not.toContain("Napolean");
    await first.getByRole("button", { name: "Tennis", exact: true }).click();
    await problem.getByRole("button", { name: "Napoleon", exact: true }).click();
    await press(page, "Watch");
    await heading(page, "Tennis → Napoleon");
  });

  test("a newcomer is asked for a name with their first result, which then bears it", async () => {
    const page = await open(site().url, { phone: true });
    await startRace(page, "Pizza", "Cheese");
    await press(page, "🏁 Cheese");
    await counted(page);
    await page.getByLabel("What should others call you?").fill("Nell");
    await expectAccessible(page);
    await press(page, "Save");
    await page.locator(".run", { hasText: "Nell" }).waitFor();
    await page.getByLabel("What should others call you?").waitFor({ state: "detached" });
  });

  test("a challenge's line to share can be copied", async () => {
    const page = await open(site().url, { phone: true });
    await startRace(page, "Bacteria", "Earth", "Challenge");
    await press(page, "🏁 Earth");
    await press(page, "Copy");
    await page.getByText("Copied.").waitFor();
    expect(await page.evaluate("navigator.clipboard.readText()")).toMatch(
      /^wikirace challenge .* · 1 hop$/,
    );
  });

  test("a watch that waits for its model has one Cancel", async () => {
    const models = await startModels();
    onTestFinished(() => models.close());
    models.fault = () => "429";
    const paying = await own(startSite(models.env));
    const page = await open(`${paying.url}/#token=${paying.token()}`);
    await startRace(page, "Cheese", "Moon", "Watch");
    await page.locator(".notice", { hasText: "Waiting for" }).waitFor();
    expect(await button(page, "Cancel").count()).toBe(1);
  });
});

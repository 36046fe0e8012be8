import { describe, expect, onTestFinished, test } from "vitest";
import { startModels } from "../../stand-ins/models.ts";
import { haveChromium } from "../../support/chromium.ts";
import { bestRoute, namedPlayer } from "../players.ts";
import { startSite } from "../site.ts";
import {
  button,
  clickLinks,
  counted,
  expectAccessible,
  gameIn,
  heading,
  press,
  rename,
  startRace,
  texts,
} from "../tabs.ts";
import { own, useChromium, useSite } from "./fixtures.ts";

describe.runIf(haveChromium())("in Chromium", () => {
  const open = useChromium();
  const site = useSite();

  test("a latecomer practises in the race's place, and then sees it with no badge of their own", async () => {
    const ann = await namedPlayer(site(), "Ann");
    const { game } = await ann.request({ name: "race", start: "Cheese", target: "Moon" });
    await ann.hop(game, "Pizza", "Cheese");
    const late = await open(`${site().url}/#race/${game}`, { phone: true });
    await press(late, "Practise");
    await heading(late, "Practice · Cheese → Moon");
    await clickLinks(late, "Bacteria");
    await ann.hop(game, "Bacteria", "Earth", "Moon");
    await ann.done(game);
    await clickLinks(late, "Earth", "Moon");
    const ownRun = late.locator(".run", { hasText: "arrived in 3 hops · for practice" });
    await ownRun.waitFor();
    await heading(late, "Cheese → Moon");
    expect(await ownRun.locator(".badge").count()).toBe(0);
    await expectAccessible(late);
  });

  test("a challenge shows who leads, and the history leads to its result and what it earned, and the month crowns its winner", async () => {
    const timed = await own(startSite());
    const page = await open(timed.url, { phone: true });
    await press(page, "Challenge");
    await page.getByText("Hop 1 of 12").waitFor();
    await rename(page, "Dee");
    const game = gameIn(page);
    await clickLinks(page, ...(await bestRoute(timed, game)));
    await page.locator(".run", { hasText: /Dee.*Leading/ }).waitFor();
    await expectAccessible(page);
    await page.getByRole("link", { name: "History" }).click();
    await press(page, "My panel");
    await page.getByText("You are 1st of 2 so far, counting Scout.").waitFor();

    timed.skip(86_400_000 + 1000);
    await (await namedPlayer(timed, "Eve")).click(`join.${game}`);
    await heading(page, /^Dee wins/);
    await counted(page);
    await page.getByRole("link", { name: "History" }).click();
    await page.getByText("Dee won in").waitFor();
    await expectAccessible(page);
    await page.getByRole("link", { name: /^Challenge ·/ }).click();
    await page.getByText(/^\+13 points · 1st this month · rating \d+/).waitFor();
    await expectAccessible(page);

    timed.skip(30 * 86_400_000);
    await page.getByRole("link", { name: "Leaderboard" }).click();
    const table = page.getByRole("article").first();
    await press(page, "Last month");
    await table.getByText("Dee").waitFor();
    await expectAccessible(page);
    await press(page, "Champions");
    await heading(page, /Champions/);
    await page.reload();
    await heading(page, /Champions/);
    await table.getByText("Dee").waitFor();
    await expectAccessible(page);

    await page.getByRole("link", { name: "Settings" }).click();
    await press(page, "Erase my data…");
    await press(page, "Cancel");
    await press(page, "Erase my data…");
    await press(page, "Erase my data");
    await button(page, "Cancel").waitFor({ state: "detached" });
  });

  test("when one of three rivals fails, its run says why", async () => {
    const models = await startModels();
    onTestFinished(() => models.close());
    models.route("Cheese", "Bacteria", "Earth", "Moon");
    models.fault = ({ model }) => (/jev/i.test(model) ? undefined : "no-model");
    const paying = await own(startSite(models.env));
    const page = await open(`${paying.url}/#token=${paying.token()}`);
    await heading(page, /than Jev/);
    for (const tick of await page.getByRole("checkbox").all()) await tick.check();
    await startRace(page, "Cheese", "Moon", "Watch");
    await heading(page, "Route map");
    const [facts, reason] = await texts(page, ".run:has-text('dropped out') .note");
    expect([facts, reason]).toEqual(["dropped out", expect.stringMatching(/model/i)]);
    await expectAccessible(page);
  });

  test("a speed race counts down, opens at Go, and goes on through a restart", async () => {
    const restarted = await own(startSite());
    restarted.slowClock();
    const page = await open(restarted.url, { phone: true, expected: /net::ERR_/ });
    await page.getByRole("radio", { name: "Speed race" }).check();
    await page.getByLabel("Seconds between").fill("500");
    await startRace(page, "Cheese", "Moon");
    await page.locator(".field", { hasText: "Seconds between" }).getByText("120").waitFor();
    await page.getByLabel("Seconds between").fill("120");
    await expectAccessible(page);
    await press(page, "Play");
    await page.getByText("Scout takes a hop every 120 s.").waitFor();
    await page.getByRole("timer").waitFor();
    expect(await page.locator("main").textContent()).not.toMatch(/Cheese|Moon/);
    await expectAccessible(page);
    await press(page, "Go");
    await page.getByText("Hop 1 of 50").waitFor();
    await clickLinks(page, "Pizza");
    await heading(page, "Pizza");
    await restarted.restart();
    await clickLinks(page, "Cheese", "Bacteria", "Earth", "Moon");
    await heading(page, /^Guest [\d ]+ wins/);
    await expectAccessible(page);
  });

  test("a riddle gives a clue and marks no link, goes on through a restart, and names its answer at the end", async () => {
    const restarted = await own(startSite());
    const page = await open(restarted.url, { phone: true, expected: /net::ERR_/ });
    await page.getByRole("radio", { name: "Riddle" }).check();
    await press(page, "Play");
    await page.getByText("Hop 1 of 12").waitFor();
    const [first, ...rest] = await bestRoute(restarted, gameIn(page));
    const answer = rest.pop();
    const clue = await page.getByRole("region", { name: "Clue" }).textContent();
    await expectAccessible(page);
    await restarted.restart();
    await clickLinks(page, first, ...rest);
    await page.getByText(`Hop ${rest.length + 2} of 12`).waitFor();
    await press(page, "🧩 Clue");
    // By the third hop it has grown, between its first part and its credit.
    const firstPart = clue.slice(0, clue.lastIndexOf(" ("));
    expect(await page.getByRole("dialog").textContent()).toContain(firstPart);
    await press(page, "Close");
    expect(await page.getByText("The target is on this page.").count()).toBe(0);
    expect(await page.title()).toContain("❓");
    await clickLinks(page, answer);
    await heading(page, /^Guest [\d ]+ wins/);
    expect(await page.title()).not.toContain("❓");
    await expectAccessible(page);
  });
});

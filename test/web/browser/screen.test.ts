// Games for a room: the shared screen, a knockout, and a vote.

import type { Page } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { haveChromium } from "../../support/chromium.ts";
import { guest, namedPlayer } from "../players.ts";
import { startSite } from "../site.ts";
import {
  button,
  clickLinks,
  expectAccessible,
  gameIn,
  heading,
  PROJECTOR,
  press,
  rename,
  startRace,
  texts,
} from "../tabs.ts";
import { own, useChromium, useSite } from "./fixtures.ts";

const ROUTE = ["Bacteria", "Earth", "Moon"];
const NAMES = ["Ada", "Lena", "Mateo", "Oluwaseun Adeyemi-Fitzgerald", "سلمى", "Wei", "Priyanka"];

/** Nothing scrolls or is cut off, and the clock and the leaders can be read across a room. */
async function expectFits(screen: Page) {
  const { overflow, outside, smallest } = await screen.evaluate(() => {
    const all = (selector: string) => [...document.querySelectorAll(selector)];
    return {
      overflow: document.documentElement.scrollHeight - innerHeight,
      outside: all(".screen :is(li, p, h1, svg)").filter((node) => {
        const { top, right, bottom, height } = node.getBoundingClientRect();
        const isSquashed = node.matches(".roster li") && height < 20;
        return top < 0 || right > innerWidth || bottom > innerHeight || isSquashed;
      }).length,
      smallest: Math.min(
        ...all(".leaders li, figure [role=timer]").map((node) =>
          Number.parseFloat(getComputedStyle(node).fontSize),
        ),
      ),
    };
  });
  expect({ overflow, outside }).toEqual({ overflow: 0, outside: 0 });
  expect(smallest).toBeGreaterThanOrEqual(PROJECTOR.height / 12);
  await expectAccessible(screen);
}

describe.runIf(haveChromium())("in Chromium", { timeout: 120_000 }, () => {
  const open = useChromium();
  const site = useSite();
  beforeAll(() => site().slowClock());
  async function project(link: string, url = site().url) {
    const screen = await open(new URL(link, url).href, { expected: /net::ERR_/ });
    await screen.setViewportSize(PROJECTOR);
    return screen;
  }

  test("the shared screen fits fifty players in four teams, from the QR code to the podium", async () => {
    const ann = await namedPlayer(site(), "Ann");
    const courses = "Cheese -> Moon; Earth -> Pizza";
    const { game } = await ann.request({ name: "match", teams: "4", courses });
    await ann.press(game, "Join");
    const link = await ann.invite(game);
    await ann.request({ name: "invite", game, onScreen: true });
    const guests = [];
    for (let i = 0; i < 49; i++) guests.push(await guest(site(), link, NAMES[i % NAMES.length]));
    const screen = await project((await ann.view(game)).sharedScreen);
    await screen.getByRole("img", { name: "Scan to join" }).waitFor();
    expect(await screen.locator(".roster li").count()).toBe(50);
    await expectFits(screen);

    await ann.press(game, "Start");
    for (const [i, one] of [0, 1, 2, 6].map((n) => guests[n]).entries()) {
      await one.enterRound(game);
      await one.hop(game, ...(i === 3 ? ["Pizza", "Cheese", ...ROUTE] : ROUTE));
    }
    await screen.locator(".roster li", { hasText: "5 hops" }).waitFor();
    const colours = await screen
      .locator(".roster li")
      .evaluateAll((rows) => rows.map((row) => getComputedStyle(row).borderLeftColor));
    expect([colours.length, new Set(colours).size]).toEqual([50, 4]);
    expect(await screen.locator(".screen").textContent()).not.toMatch(/Bacteria|Pizza/);
    await expectFits(screen);

    site().skip(181_000);
    await guests[4].click(`play.${game}.0`);
    await heading(screen, "Points after 1 round");
    expect(await screen.locator(".leaders li").count()).toBe(4);
    await expectFits(screen);
    await ann.click(`finish.${game}.1`);
    await heading(screen, /the match$/);
    await expectFits(screen);
  });

  test("a knockout of four: one who is out follows the rest, and the podium says who went out when", async () => {
    const cy = await open(`${site().url}/#match`, { phone: true });
    await cy.getByRole("radio", { name: "knockout" }).check();
    await cy.getByLabel("Teams").waitFor({ state: "detached" });
    await cy.getByLabel("Courses").fill("Cheese -> Moon; Pizza -> Bacteria; Bacteria -> Moon");
    await rename(cy, "Cy");
    await expectAccessible(cy);
    await press(cy, "Open the lobby");
    await cy.getByText("press Invite before Start").waitFor();
    await press(cy, "Join");
    await button(cy, "Host only").waitFor();
    await expectAccessible(cy);
    await press(cy, "Start");
    await cy.locator("#toast p", { hasText: "at least two players" }).waitFor();

    const game = gameIn(cy);
    const players = await Promise.all(
      ["Dee", "Eve", "Flo"].map((name) => namedPlayer(site(), name)),
    );
    const [dee, eve, flo] = players;
    for (const one of players) await one.press(game, "Join");
    const screen = await project((await dee.view(game)).sharedScreen);
    await press(cy, "Start");
    await clickLinks(cy, "Pizza");
    for (const one of players) await one.enterRound(game);
    await dee.hop(game, ...ROUTE);
    await flo.hop(game, "Bacteria", "Cheese");
    await screen.locator(".roster li", { hasText: /Flo.*2 hops/ }).waitFor();
    await expectFits(screen);
    await eve.hop(game, ...ROUTE);
    await flo.hop(game, ...ROUTE);
    await clickLinks(cy, "Cheese", ...ROUTE);
    await cy.getByText("You went out in round 1.").waitFor();
    await expectAccessible(cy);

    for (const route of [
      ["Cheese", "Bacteria"],
      ["Earth", "Moon"],
    ]) {
      await press(cy, "Next round");
      for (const one of [dee, eve]) await one.enterRound(game);
      await dee.hop(game, ...route);
      await cy.locator(".run", { hasText: /Dee.*arrived in 2 hops/ }).waitFor();
      await expect
        .poll(() => texts(screen, ".roster .out .figure"))
        .toEqual(Array(2).fill("out in round 1"));
      await eve.hop(game, ...route);
    }
    await Promise.all([cy, screen].map((page) => heading(page, "🏆 Dee wins the knockout")));
    await cy.locator(".scores tr", { hasText: /Flo.*out in round 1/ }).waitFor();
    await cy.locator(".scores tr", { hasText: /Scout.*beaten by Dee/ }).waitFor();
    expect(await texts(screen, ".leaders bdi")).toEqual(["Dee", "Eve"]);
    await expectFits(screen);
  });

  test("a class votes on each hop, through a restart, and nobody sees a vote until its hop closes", async () => {
    const room = await own(startSite());
    room.slowClock();
    const host = await open(room.url, { phone: true, expected: /net::ERR_/ });
    await host.getByRole("radio", { name: "Together" }).check();
    await startRace(host, "Cheese", "Moon");
    await host.getByText("Choose a link to vote for it.").waitFor();
    await rename(host, "Ann");
    const game = gameIn(host);
    await press(host, "Invite");
    await press(host, "Make the link");
    const link = await host.getByLabel("Invite link").inputValue();
    await host.getByLabel("Show it as a QR code").check();
    await press(host, "Close");
    const shared = await host.getByRole("link", { name: "Shared screen" }).getAttribute("href");
    const screen = await project(shared, room.url);
    const [gus, hal] = [await guest(room, link, "Gus"), await guest(room, link, "Hal")];
    /** Any click has the referee look at the clock. */
    async function closeHop() {
      room.skip(31_000);
      await gus.click(`join.${game}`);
    }

    await clickLinks(host, "Italy");
    await host.getByText("Your vote: Italy.").waitFor();
    await clickLinks(host, "Pizza");
    await host.getByText("Your vote: Pizza.").waitFor();
    await gus.choose(game, "Bacteria");
    const onlooker = await namedPlayer(room, "Olga");
    const seen = [await onlooker.json("/state"), await onlooker.view(game), await hal.view(game)];
    expect(JSON.stringify(seen)).not.toMatch(/Pizza|Bacteria/);
    await hal.choose(game, "Bacteria");
    await screen.getByText("3 people have voted.").waitFor();
    expect(await screen.locator(".screen").textContent()).not.toMatch(/Pizza|Bacteria/);
    await room.restart();
    await closeHop();
    await host.getByText("Bacteria won hop 1 with 2 of 3 votes. You voted for Pizza.").waitFor();
    await heading(host, "Bacteria");
    await expectAccessible(host);

    await onlooker.press(game, "Vote");
    await onlooker.choose(game, "Earth");
    await expect
      .poll(() => screen.getByRole("article", { name: "The crowd · Hop 1" }).textContent())
      .toMatch(/Bacteria67%.*Pizza33%/);
    await screen.getByRole("article", { name: "Scout · Hop 1" }).waitFor();
    await screen.getByRole("img", { name: "Scan to join" }).waitFor();
    await screen.locator("figure [role=timer]").waitFor();
    await expectFits(screen);
    await closeHop();
    await press(host, "🏁 Moon");
    await host.getByText("Your vote: Moon.").waitFor();
    await closeHop();
    await heading(host, /^The crowd wins in 3 hops/);
    await host.getByText("4 people voted.").waitFor();
    await expectAccessible(host);
    await expectFits(screen);
  });
});

// Seats and invitations in Chromium.

import { describe, expect, onTestFinished, test } from "vitest";
import { haveChromium } from "../../support/chromium.ts";
import { PRACTICE } from "../../support/drawn.ts";
import { freePort } from "../../support/free-port.ts";
import { walk } from "../../support/table.ts";
import { startWorld } from "../../support/world.ts";
import { startSite } from "../site.ts";
import {
  button,
  clickLinks,
  expectAccessible,
  expectUncovered,
  giveUp,
  heading,
  press,
  rename,
  texts,
} from "../tabs.ts";
import { own, useChromium } from "./fixtures.ts";

describe.runIf(haveChromium())("in Chromium", () => {
  const open = useChromium();

  test.each([
    { platform: "discord", phone: false, by: "keyboard" },
    { platform: "slack", phone: true, by: "pointer" },
  ] as const)(
    "a $platform player changes between the chat and a browser, by $by",
    async ({ platform, phone, by }) => {
      const PORT = String(await freePort());
      const env = { ...PRACTICE, PORT, PUBLIC_URL: `http://127.0.0.1:${PORT}` };
      const world = await startWorld(platform, { env });
      onTestFinished(() => world.close());
      world.models.route("Cheese", "Bacteria", "Earth", "Moon");
      const { ann, race, shown } = await world.table();
      const { board, panels } = await race([ann], { start: "Cheese", target: "Moon" });
      const link = panels[0].urls.find((url) => url.includes("/seat/")) as string;

      const page = await open(link, { phone, expected: /status of 403/ });
      const hop = async (from: string, to: string) => {
        await heading(page, from);
        await (by === "keyboard" ? page.keyboard.type(`${to}\n`) : clickLinks(page, to));
      };
      await hop("Cheese", "Bacteria");
      await heading(page, "Bacteria");
      expect(page.url()).toBe(link.split("#")[0]);
      await expect
        .poll(() => texts(page, ".progress .racer bdi"))
        .toEqual(["Jev", "Cheese", "Bacteria"]);
      await expectAccessible(page);

      await walk(ann, await ann.press(board, "Join"), "Earth");
      await heading(page, "Earth");
      await page.reload();
      await hop("Earth", "Moon");
      await heading(page, /^Ann wins in 3 hops/);
      await page.getByRole("article", { name: "Your run" }).getByText("Par, the fewest").waitFor();
      await shown("Ann wins");
      expect(await button(page, "Rematch").count()).toBe(0);
      expect([...world.chat.violations, world.logged.join()].join()).not.toContain(
        link.split("#")[1],
      );

      await page.goto(link.slice(0, -1));
      await page.getByText("press Open in browser on your panel").waitFor();
    },
  );

  test("a host and a guest play a match by invitation, through a restart and a closed tab", {
    timeout: 120_000,
  }, async () => {
    const site = await own(startSite());
    site.slowClock();
    const expected = /net::ERR_/;
    const ann = await open(`${site.url}/#match`, { expected });
    await ann.getByLabel("Courses").fill("Cheese -> Mooon; Earth -> Pizza");
    await rename(ann, "Ann");
    await press(ann, "Open the lobby");
    await ann.getByText("Course 1: No article called “Mooon”").waitFor();
    await expectAccessible(ann);
    await ann.getByLabel("Courses").fill("Cheese -> Moon; Pizza -> Bacteria");
    await press(ann, "Open the lobby");
    await ann.getByText("Ann is hosting, and not playing.").waitFor();
    await press(ann, "Join");
    await press(ann, "Invite");
    await press(ann, "Make the link");
    const link = await ann.getByLabel("Invite link").inputValue();
    await ann.getByLabel("Show it as a QR code").check();

    const gus = await open(link, { phone: true, expected });
    await gus.getByText("invites you").waitFor();
    await gus.getByLabel("Your name").fill("Gus");
    await gus.keyboard.press("Enter");
    await button(ann, "Remove Gus").waitFor();
    await expectAccessible(ann);
    await press(ann, "Close");
    const shared = await ann.getByRole("link", { name: "Shared screen" }).getAttribute("href");
    const wall = await open(new URL(shared as string, site.url).href, { expected });
    await wall.getByRole("img", { name: "Scan to join" }).waitFor();
    await press(ann, "Start");

    await clickLinks(gus, "Bacteria");
    await heading(gus, "Bacteria");
    await gus.locator(".credit").scrollIntoViewIfNeeded();
    await expectUncovered(gus.getByRole("timer"));
    await wall.locator(".roster li", { hasText: /Gus.*1 hop/ }).waitFor();
    await site.restart();
    await clickLinks(gus, "Earth", "Moon");
    await wall.locator(".roster li", { hasText: /🏁Gus/ }).waitFor();
    expect(await wall.locator("main").textContent()).not.toMatch(/Bacteria|Earth(?!.s only)/);
    await clickLinks(ann, "Pizza");
    await giveUp(ann);
    await wall.locator(".leaders li", { hasText: /Gus13/ }).waitFor();

    await press(ann, "Next round");
    await heading(ann, "Pizza");
    await heading(gus, "Pizza");
    await gus.goto(link);
    // Enter follows the link that has the focus, and then takes the target.
    await gus.locator(".article").getByTitle("Cheese", { exact: true }).first().press("Enter");
    await heading(gus, "Cheese");
    await gus.keyboard.press("Enter");
    await clickLinks(ann, "Cheese");
    await giveUp(ann);
    await Promise.all([ann, gus, wall].map((page) => heading(page, "🏆 Gus wins the match")));
    await expectAccessible(gus);
    await press(ann, "Play again");
    await button(ann, "Start").waitFor();
    await button(gus, "Leave").waitFor();
    await heading(wall, /^Match · /);
    await press(ann, "Leave");
    await ann.getByRole("dialog").getByText("the match ends for everyone").waitFor();
    await press(ann, "Leave and end it");
    await gus.getByText("Cancelled").waitFor();
    await ann.getByRole("link", { name: "Leaderboard" }).click();
    await heading(ann, "Ann’s record");
    expect(await ann.locator("main").textContent()).not.toContain("Gus");
  });

  test("a host is asked for a name, a guest has one seat, and one who is removed is told so", async () => {
    const site = await own(startSite());
    const ann = await open(`${site.url}/#match`);
    await press(ann, "Open the lobby");
    await ann.getByLabel("What should others call you?").fill("Ann");
    await press(ann, "Save");
    await ann.getByLabel("What should others call you?").waitFor({ state: "detached" });
    await press(ann, "Invite");
    await press(ann, "Make the link");
    const invite = () => ann.getByLabel("Invite link").inputValue();
    const link = await invite();

    const gina = await open(link, { phone: true, expected: /status of 403|net::ERR_/ });
    const otherTab = await gina.context().newPage();
    await otherTab.goto(link);
    await otherTab.getByText("Ann invites you").waitFor();
    const join = async (tab: typeof gina) => {
      await tab.getByLabel("Your name").fill("Gina");
      await press(tab, "Join");
      await button(tab, "Leave").waitFor();
    };
    await join(gina);
    await join(otherTab);
    expect(otherTab.url()).toBe(gina.url());
    await otherTab.close();
    await expect.poll(() => texts(ann, "[aria-label=Guests] bdi")).toEqual(["Gina"]);

    await press(ann, "Remove Gina");
    await gina.getByText("The host has removed you from this game.").waitFor();
    expect(await gina.locator("main").textContent()).not.toMatch(/chat|panel/);
    await expect.poll(invite).not.toBe(link);
    await gina.goto(await invite());
    await join(gina);
  });
});

// A phone has room to say each thing once, and only where it is true.

import { describe, expect, test } from "vitest";
import { haveChromium } from "../../support/chromium.ts";
import { startSite } from "../site.ts";
import {
  button,
  clickLinks,
  counted,
  expectUncovered,
  giveUp,
  heading,
  press,
  startRace,
} from "../tabs.ts";
import { own, useChromium } from "./fixtures.ts";

describe.runIf(haveChromium())("in Chromium", () => {
  const open = useChromium();
  const newcomer = async () => open((await own(startSite())).url, { phone: true });

  test("only a race says whether it counts, once a page, and a review is given once", async () => {
    const page = await newcomer();
    await page.getByRole("radio", { name: "Together" }).waitFor();
    expect(await page.locator("main").textContent()).not.toMatch(/counts/i);
    await startRace(page, "Cheese", "Moon");
    await heading(page, "Cheese");
    expect(await page.getByText("Just for fun").count()).toBe(1);
    await clickLinks(page, "Pizza");
    await heading(page, "Pizza");
    expect(await page.getByText("Just for fun").count()).toBe(1);
    await giveUp(page);
    await counted(page);
    expect(await page.getByText("Hop 1, to Pizza, cost").count()).toBe(1);
  });

  test("the question about erasing shows both of its answers with no scrolling", async () => {
    const page = await newcomer();
    await page.getByRole("link", { name: "Settings" }).click();
    await press(page, "Erase my data…");
    await expectUncovered(button(page, "Erase my data"));
    await expectUncovered(button(page, "Cancel"));
  });

  test("a toast is drawn over a dialog, and stays behind on its own screen", async () => {
    const page = await newcomer();
    await startRace(page, "Cheese", "Moon");
    await heading(page, "Cheese");
    // No toast goes away by itself from here on.
    await page.evaluate(() => {
      const wait = setTimeout;
      Object.assign(window, { setTimeout: (run, ms) => (ms < 5000 ? wait(run, ms) : 0) });
    });
    const toast = page.locator("#toast p");
    await press(page, "Invite");
    await press(page, "Make the link");
    await toast.waitFor();
    await press(page, "Close");
    await press(page, "Invite");
    // The top layer is stacked in the order of showing, and a dialog hides it from hit tests.
    const shown = await toast.elementHandle();
    await press(page, "Copy");
    await toast.getByText("Copied").waitFor();
    expect(await shown.evaluate((earlier) => earlier.isConnected)).toBe(false);
    await press(page, "Close");
    await page.getByRole("link", { name: "History" }).click();
    await toast.waitFor({ state: "detached" });
  });
});

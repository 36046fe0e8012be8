import { describe, expect, test } from "vitest";
import { haveChromium } from "../../support/chromium.ts";
import { expectAccessible, press } from "../tabs.ts";
import { useChromium, useSite } from "./fixtures.ts";

describe.runIf(haveChromium())("in Chromium", () => {
  const open = useChromium();
  const site = useSite();

  test("the practice wiki answers the example question", async () => {
    const page = await open(`${site().url}/#ask`);
    const question = page.getByLabel("Question");
    await question.fill(await question.getAttribute("placeholder"));
    await press(page, "Ask");
    await page.getByRole("link", { name: "Ask another" }).waitFor();
    expect(await page.locator(".answer").textContent()).toMatch(/^(?!.*Not found).*Leonardo/);
  });

  test("ask the wiki; other sites wait for the switch", async () => {
    const page = await open(`${site().url}/#ask`);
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
    expect((await site().bot.runtime.spaces.settings("web:local")).sites).toBe(true);
    await press(page, "Erase my data…");
    await press(page, "Erase my data");
    await page.getByText("Your data here is erased.").waitFor();
    await expect.poll(() => page.getByLabel("Your name").inputValue()).toMatch(/^Guest/);
    await press(page, "Save");
    await page.getByText("You play as Guest").waitFor();
    await expectAccessible(page);
  });
});

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Browser, Locator, Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export const PHONE = { width: 390, height: 720 };
export const PROJECTOR = { width: 1280, height: 720 };

/**
 * A new visitor. A request to any other host fails the test, and so does any console error, which
 * is how Chromium logs a breach of the content security policy.
 */
export async function openTab(
  browser: Browser,
  url: string,
  { phone = false, locale = "en-US", expected = /^$/ } = {},
) {
  const context = await browser.newContext({
    viewport: phone ? PHONE : { width: 1200, height: 800 },
    locale,
    hasTouch: phone,
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  context.setDefaultTimeout(20_000);
  const errors: string[] = [];
  context.on("console", (said) => {
    if (said.type() === "error") errors.push(`${said.text()} (${said.location().url})`);
  });
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("dialog", (dialog) => errors.push(`A script ran: ${dialog.message()}`));
  context.on("request", (request) => {
    if (new URL(request.url()).host !== new URL(url).host) errors.push(`Left for ${request.url()}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(errors.filter((error) => !expected.test(error))).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export const field = (page: Page, name: string) =>
  page.getByRole("combobox", { name, exact: true });
export const button = (page: Page | Locator, name: string) =>
  page.getByRole("button", { name, exact: true });
export const press = (page: Page, name: string) => button(page, name).click();
export const heading = (page: Page, name: string | RegExp) =>
  page.getByRole("heading", { name, exact: true }).waitFor();
export const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
export const option = (page: Page, name: string) => page.getByRole("option", { name, exact: true });

export const gameIn = (page: Page) => page.url().split("/").at(-1) as string;

/** The first link in the article that leads to this title. */
export const articleLink = (page: Page, title: string) =>
  page.locator(".article").getByTitle(title, { exact: true }).first();

/** Clicks each link in turn, once the page that it is on has come. */
export async function clickLinks(page: Page, ...titles: string[]) {
  for (const [i, title] of titles.entries()) {
    if (i > 0) await heading(page, titles[i - 1] ?? "");
    await articleLink(page, title).click();
  }
}

export async function startRace(page: Page, start: string, target: string, how = "Play") {
  await field(page, "Start").fill(start);
  await field(page, "Target").fill(target);
  await press(page, how);
}

export function joinListed(page: Page, title: string) {
  const listed = page.getByRole("listitem").filter({ hasText: title });
  return listed.getByRole("button", { name: "Join" }).click();
}

/** A race's winner is shown a moment before the standings and the history have its result. */
export const counted = (page: Page) => button(page, "Copy replay link").waitFor();

export async function giveUp(page: Page) {
  await press(page, "Give up");
  await page.getByRole("dialog").getByRole("button", { name: "Give up" }).click();
}

/** Waits for the tabs, whose request gives a browser its id. Two first requests would get two ids. */
export async function rename(page: Page, name: string) {
  await page.locator(".top nav").waitFor();
  return page.request.post(new URL("/api/name", page.url()).href, { data: { name } });
}

/** Fails on anything that axe calls serious or critical, in light or in dark. */
export async function expectAccessible(page: Page) {
  await page.evaluate(`window.axe || (() => {${AXE}})()`);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // The two differ only in their colours.
    const runOnly = colorScheme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined;
    const options = JSON.stringify({ preload: false, resultTypes: ["violations"], runOnly });
    const found = await page.evaluate(`axe.run(${options}).then((result) =>
      result.violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => id + ": " + nodes[0].html + nodes[0].failureSummary))`);
    expect(found, colorScheme).toEqual([]);
  }
}

/** The element comes to be on the screen with no scrolling, and with nothing over its middle. */
export function expectUncovered(element: Locator) {
  function isUncovered(node: Element) {
    const { x, y, width, height } = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }
  return expect.poll(() => element.evaluate(isUncovered)).toBe(true);
}

import type { Browser } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { launchChromium } from "../../support/chromium.ts";
import { type Site, startSite } from "../site.ts";
import { openTab } from "../tabs.ts";

/** One Chromium for a suite. Gives the way to open an address as a new visitor. */
export function useChromium() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());
  return (url: string, options = {}) => openTab(browser, url, options);
}

/** One site on the practice wiki for a suite. */
export function useSite() {
  let site: Site;
  beforeAll(async () => {
    site = await startSite();
  });
  afterAll(() => site.close());
  return () => site;
}

/** A site that lasts for one test. */
export async function own(starting: Promise<Site>) {
  const started = await starting;
  onTestFinished(() => started.close());
  return started;
}

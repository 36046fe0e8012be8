import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { haveChromium, launchChromium } from "../support/chromium.ts";
import { ace, PRACTICE, raceOf } from "../support/drawn.ts";
import { RAY_CHARLES } from "../support/kiwix.ts";
import { haveSharedData } from "../support/needs.ts";
import { onBothPlatforms } from "../support/world.ts";
import { startSite } from "../web/site.ts";
import { clickLinks, openTab, startRace } from "../web/tabs.ts";

describe.runIf(haveSharedData())("the Ray Charles file", () => {
  const DATA_DIR = mkdtempSync(join(tmpdir(), "wikirace-"));
  const env = { ...PRACTICE, AI_GATEWAY_API_KEY: "", WIKI_SNAPSHOT: RAY_CHARLES, DATA_DIR };
  afterAll(() => rmSync(DATA_DIR, { recursive: true }));

  onBothPlatforms(
    (world) => {
      test("a player races Scout", async () => {
        const { ann, race, shown } = await world.table();
        const { board, panels } = await race([ann], { start: "baby grand", target: "Being Green" });
        expect(panels[0].text).toContain("Bein' Green");
        expect((await ace(world, ann, panels[0])).text).toContain("4 hops");
        await shown(/Ann.*on the Ray Charles snapshot/s);
        await expect.poll(async () => (await raceOf(world, board)).closed).toBeDefined();
        const { source, runs } = await raceOf(world, board);
        expect(source.snapshot).toBe("c851c142-e9b3-82a1-6d4c-f352ef0e0ea6");
        expect(runs.get("scout").hops.length).toBeGreaterThanOrEqual(4);
      });
    },
    { env },
  );

  test.runIf(haveChromium())("a player races Scout in a browser", async () => {
    const [browser, site] = await Promise.all([launchChromium(), startSite(env)]);
    onTestFinished(() => Promise.all([browser.close(), site.close()]));
    const page = await openTab(browser, site.url);
    await startRace(page, "Baby Grand", "Georgia on My Mind");
    await clickLinks(page, "Ray Charles");
    await page.getByText(/hop 2/i).waitFor();
    await clickLinks(page, "Georgia on My Mind");
    await page
      .getByText(/in 2 hops/)
      .first()
      .waitFor();
    expect(await page.locator("body").textContent()).toMatch(
      /Scout.*Ray Charles snapshot|Ray Charles snapshot.*Scout/s,
    );
  });
});

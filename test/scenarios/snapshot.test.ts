import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { haveChromium, launchChromium } from "../support/chromium.ts";
import { ace, PRACTICE, raceOf, shortest } from "../support/drawn.ts";
import { RAY_CHARLES } from "../support/kiwix.ts";
import { haveSharedData } from "../support/needs.ts";
import { onScreen } from "../support/table.ts";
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

      test("a channel votes its way to the target", async () => {
        const { ann, bob, channel, shown } = await world.table();
        const course = { start: "Baby Grand", target: "Being Green", mode: "together" };
        await ann.command(channel, "race", course);
        const board = await shown("to choose hop 1");
        await bob.press(board, "Vote");
        const route = shortest(world, await raceOf(world, board));
        const { graph } = world.bot.runtime.wikis("en");
        for (let hop = 1; hop < route.length; hop++) {
          const [from, to] = route.slice(hop - 1);
          for (const voter of [ann, bob])
            await voter.pick(
              await onScreen(voter, `${from} · hop ${hop}`),
              graph.linkBetween(from, to),
            );
          await world.wait(30_000);
          expect((await shown(`Hop ${hop} · The crowd · ${from} → ${to}`)).text).toContain(
            "2 votes",
          );
        }
        const result = await shown("The crowd wins in 4 hops");
        expect(result.text).toContain(
          "Ann and Bob voted for a shortest route most often: on 4 of 4",
        );
        expect(result.text).toContain("the Ray Charles snapshot");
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

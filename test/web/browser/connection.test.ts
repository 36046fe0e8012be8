import { describe, expect, test } from "vitest";
import { haveChromium } from "../../support/chromium.ts";
import { hold } from "../../support/hold.ts";
import { startSite } from "../site.ts";
import { clickLinks, expectAccessible, giveUp, heading, press, startRace } from "../tabs.ts";
import { own, useChromium, useSite } from "./fixtures.ts";

describe.runIf(haveChromium())("in Chromium", () => {
  const open = useChromium();
  const site = useSite();

  test("a race goes on through a reload, a restart and a new token, and can be run again", async () => {
    const restarted = await own(startSite());
    const page = await open(`${restarted.url}/#settings`, {
      expected: /net::ERR_|status of 401/,
    });
    await page.getByLabel("Your name").fill("Ann");
    await press(page, "Save");
    await page.getByText("Saved.").waitFor();
    await page.getByRole("link", { name: "Race", exact: true }).click();
    await startRace(page, "Cheese", "Moon");
    await clickLinks(page, "Pizza");
    await heading(page, "Pizza");
    await page.reload();
    await heading(page, "Pizza");
    await page.getByText("Hop 2 is hidden").waitFor();
    expect(await page.locator(".hop").count()).toBe(1);
    expect(await page.locator(".beside a").count()).toBe(0);

    await page.getByRole("link", { name: "Race", exact: true }).click();
    await page.getByRole("link", { name: "Back to your game" }).click();
    await heading(page, "Pizza");
    await restarted.restart({}, () => page.getByText("Reconnecting").waitFor());
    await page.getByText("Reconnecting").waitFor({ state: "detached" });
    await press(page, "Back");
    await heading(page, "Cheese");
    await restarted.restart({ WEB_TOKEN: "changed" });
    await page.getByLabel("Token").fill(`${restarted.url}/#token=changed`);
    await expectAccessible(page);
    await press(page, "Enter");
    await heading(page, "Cheese");
    await giveUp(page);
    await page.locator(".run", { hasText: /Ann.*gave up after 2 hops/ }).waitFor();
    await press(page, "Reverse");
    await heading(page, "Moon");
  });

  test("a dropped request is sent again, and seven tabs do not starve each other", async () => {
    const page = await open(site().url, { expected: /net::ERR_/ });
    let sent = 0;
    await page.route(/api\/(commands|moves)/, async (route) => {
      if (sent++ % 2 === 1) return route.continue();
      // The worst kind of loss: the server has acted, and its answer is what goes missing.
      await route.fetch();
      await route.abort();
    });
    await page.route("**/api/games/*", () => {}, { times: 1 });
    await startRace(page, "Cheese", "Tennis");
    await clickLinks(page, "Pizza");
    await heading(page, "Pizza");
    expect(await page.locator("body").textContent()).not.toContain("⚠️");
    await page.unrouteAll({ behavior: "ignoreErrors" });

    const tabs = [];
    for (let i = 0; i < 6; i++) {
      const tab = await page.context().newPage();
      await tab.goto(page.url());
      await heading(tab, "Pizza");
      tabs.push(tab);
    }
    await press(page, "Back");
    await Promise.all([page, ...tabs].map((tab) => heading(tab, "Cheese")));
  });

  test("a page that comes before its move is answered takes clicks, and the answer undoes none", async () => {
    const page = await open(site().url);
    await startRace(page, "Pizza", "Tennis");
    const { held, release } = hold();
    let isFirst = true;
    await page.route("**/api/moves", async (route) => {
      const isLate = isFirst && "link" in route.request().postDataJSON();
      if (isLate) isFirst = false;
      const response = await route.fetch();
      if (isLate) await held;
      await route.fulfill({ response });
    });
    await clickLinks(page, "Cheese", "Bacteria");
    await heading(page, "Bacteria");
    release();
    await page.unrouteAll({ behavior: "wait" });
    await clickLinks(page, "Earth");
    await page.getByText("Hop 4 of 12").waitFor();
  });

  test("the token is entered once, by hand or by a link", async () => {
    const token = "a+b&c/d=";
    const { url } = await own(startSite({ WEB_TOKEN: token }));
    const typing = await open(`${url}/#token=wrong`, { expected: /status of 401/ });
    await typing.getByText("That is not the token.").waitFor();
    await typing.getByLabel("Token").fill(token);
    await press(typing, "Enter");
    await heading(typing, /than Scout/);

    const linked = await open(`${url}/#token=${token}`);
    await heading(linked, /than Scout/);
    expect([linked.url(), await linked.evaluate("document.cookie")]).toEqual([`${url}/`, ""]);
    await linked.reload();
    await heading(linked, /than Scout/);
  });

  test("pressing again after no answer at all opens no second game", async () => {
    const page = await open(site().url, { expected: /status of 503/ });
    const opened: string[] = [];
    await page.route("**/api/commands", async (route) => {
      const response = await route.fetch();
      opened.push(JSON.parse((await response.text()).split("\n")[0]).game);
      await route.fulfill(
        opened.length > 1 ? { response } : { status: 503, json: { error: "Not now." } },
      );
    });
    await press(page, "Challenge");
    await page.getByText("Not now.").waitFor();
    await press(page, "Challenge");
    await page.getByText("Hop 1 of 12").waitFor();
    expect(opened).toEqual([opened[0], opened[0]]);
  });
});

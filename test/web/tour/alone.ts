// The legs of the tour that one person walks.

import { onTestFinished } from "vitest";
import { HUNT_PAGE_WORDS as HUNT } from "../../../bot/web/page/hunt/words.ts";
import { ARTICLE_WORDS as ARTICLE } from "../../../bot/web/page/race/article/words.ts";
import { RACE_PAGE_WORDS as RACE, START_WORDS as START } from "../../../bot/web/page/race/words.ts";
import { PAGE_WORDS as PAGE } from "../../../bot/web/page/shared/words.ts";
import { SITE_WORDS as SITE } from "../../../bot/web/page/site/words.ts";
import { SERVER_WORDS as SERVER } from "../../../bot/web/words.ts";
import { ADMIN_WORDS } from "../../../commands/admin/words.ts";
import { PANEL_WORDS } from "../../../core/games/race/panel/words.ts";
import { RACE_BUTTON_WORDS as BUTTON } from "../../../core/games/race/words.ts";
import { SEASON_WORDS } from "../../../core/standings/words.ts";
import { startModels } from "../../stand-ins/models.ts";
import { startWikipedia } from "../../stand-ins/wikipedia.ts";
import { ATLAS } from "../../support/atlas.ts";
import { bestRoute } from "../players.ts";
import { gameIn, rename } from "../tabs.ts";
import type { Tour } from "./visitor.ts";

export async function firstRace({ start, visit }: Tour) {
  const site = await start();
  const ann = await visit(site.url);
  await ann.look("The start page", "form");
  await ann.race("Chese", "Mooon");
  await ann.look("Two misspelt titles", "[aria-invalid]");
  await ann.race("Cheese", "Moon");
  await ann.look("The first hop", ".article");
  await ann.page.goBack();
  await ann.look("The phone's Back, at the start", RACE.noWayBack);
  await ann.press(RACE.stay);
  await ann.labelled(ARTICLE.filter).fill("a");
  await ann.look("The filter", ".matches");
  await ann.labelled(ARTICLE.filter).fill("000");
  await ann.look("The filter, with no match", ARTICLE.noMatch);
  await ann.press(ARTICLE.clearFilter);
  await ann.hop("Pizza");
  await ann.look("The second hop", ".hop");
  site.skip(95_000);
  await ann.look("Idle", PANEL_WORDS.stillThere);
  await ann.press(BUTTON.stillHere);
  await ann.press(BUTTON.giveUp);
  await ann.look("Asked about giving up", "dialog");
  await ann.press(BUTTON.keepGoing);
  await ann.tab("race");
  await ann.look("The start page, in mid-race", ".resume");
  await ann.race("Earth", "Moon");
  await ann.look("A second race is refused", "form > .problem article");
  await ann.page.locator(".resume").click();
  await ann.sees(".article");
  await ann.page.goBack();
  await ann.look("The phone's Back", RACE.backCosts);
  await ann.press(RACE.goBack);
  await ann.sees(RACE.hopOf({ hop: 3, hops: 12 }));
  await ann.hop("Bacteria", "Earth");
  await ann.look("One hop from the target", RACE.targetHere);
  await ann.hop("Moon");
  await ann.look("The result", ".map");
  await ann.labelled(PAGE.whatName).fill("Ann");
  await ann.press(PAGE.saveName);
  await ann.sees(PAGE.nameSaved({ name: "Ann" }));
  await ann.press(RACE.showAll);
  await ann.look("The result, with a name and every hop", ".run:has-text('Ann')");
  await ann.press(RACE.copyReplay);
  await ann.look("The replay's link is copied", RACE.replayCopied);
}

export async function modes({ start, visit }: Tour) {
  const site = await start();
  site.slowClock();
  const ann = await visit(site.url);
  await ann.sees("form");
  await rename(ann.page, "Ann");
  await ann.choose("speed");
  await ann.labelled(START.pace).fill("500");
  await ann.race("Cheese", "Moon");
  await ann.look("A speed race's form, with a wrong pace", "[aria-invalid]");
  await ann.labelled(START.pace).fill("120");
  await ann.press(START.play);
  await ann.look("A speed race's countdown", "[role=timer]");
  await ann.press(BUTTON.go);
  await ann.look("A speed race", ".article");
  await ann.hop("Bacteria", "Earth", "Moon");
  await ann.look("A speed race's result", ".map");

  await ann.tab("race");
  await ann.choose("riddle");
  await ann.look("A riddle's form", START.question);
  await ann.press(START.play);
  await ann.look("A riddle", ".article");
  await ann.page.locator(".aim button").click();
  await ann.look("A riddle's clue", "dialog");
  await ann.press(PAGE.close);
  await ann.hop(...(await bestRoute(site, gameIn(ann.page))));
  await ann.look("A riddle's result", ".map");
}

export async function records({ start, visit }: Tour) {
  const site = await start();
  const ann = await visit(`${site.url}/#leaderboard`);
  await ann.look("An empty leaderboard", ".standings > :last-child article");
  await rename(ann.page, "Ann");
  await ann.tab("race");
  await ann.press(START.playDaily);
  await ann.look("The daily", ".article");
  await ann.hop(...(await bestRoute(site, gameIn(ann.page))));
  await ann.sees(".share");
  await ann.press(PAGE.copy);
  await ann.look("The daily, finished and still open", RACE.shareCopied);
  await ann.tab("race");
  await ann.press(START.playRandom);
  await ann.sees(".article");
  await ann.hop(...(await bestRoute(site, gameIn(ann.page))));
  await ann.look("The result of a race that counts", ".map");
  await ann.tab("race");
  await ann.press(START.challenge);
  await ann.look("A challenge", ".article");
  await ann.tab("history");
  await ann.look("The history", "article");
  await ann.tab("leaderboard");
  await ann.sees(".standings > div:nth-of-type(1) article");
  await ann.look("The leaderboard, and a record", ".standings > :last-child article");
  await ann.press(SEASON_WORDS.champions);
  await ann.look("The champions", SEASON_WORDS.noChampions);
}

export async function huntAndSettings({ start, visit }: Tour) {
  const site = await start();
  const ann = await visit(`${site.url}/#ask`);
  await ann.look("Ask", "form");
  await ann.press(HUNT.ask);
  await ann.look("Ask, with no question", "[aria-invalid]");
  await ann.labelled(HUNT.question).fill("Mercury (element)?");
  await ann.labelled(HUNT.startFrom).fill("Mercury (element)");
  await ann.press(HUNT.ask);
  await ann.look("A hunt's end", HUNT.askAnother);
  await ann.tab("settings");
  await ann.page.getByRole("switch").check();
  await ann.look("Settings, with other sites turned on", "#toast p");
  await ann.tab("ask");
  await ann.look("Ask, with other sites on", "form");
  await ann.tab("settings");
  await ann.press(SITE.erase);
  await ann.look("Asked about erasing", ADMIN_WORDS.erase);
}

export async function rivalsAndToken({ start, visit }: Tour) {
  const models = await startModels();
  onTestFinished(() => models.close());
  models.route("Cheese", "Bacteria", "Earth", "Moon");
  const site = await start(models.env);
  const ann = await visit(`${site.url}/#token=0`, /status of (40[14]|503)|net::ERR_/);
  await ann.look("A wrong token", SERVER.wrongToken);
  await ann.labelled(SITE.token).fill(site.token());
  await ann.press(SITE.enter);
  await ann.look("The start page, with a model's key", ".hero");
  for (const tick of await ann.page.getByRole("checkbox").all()) await tick.check();
  await ann.race("Cheese", "Moon", START.watch);
  await ann.look("Three rivals, watched", ".map");
  await site.restart({}, () => ann.tab("history").then(() => ann.look("No answer", PAGE.noAnswer)));
  await ann.page.goto(`${site.url}/#race/none`);
  await ann.look("A game that never was", SITE.gone);
  await ann.page.goto(`${site.url}/replay/none`);
  await ann.look("A replay that never was", SERVER.noReplay);
}

export async function reading({ start, visit }: Tour) {
  const to = (title: string) => `<a rel="mw:WikiLink" href="./${title}">${title}</a>`;
  const html = `<p>${to("Void")}</p><h2>Coffee</h2>
    <table class="wikitable"><tr><th>1</th><td>${to("Europe")}</td></tr></table>
    <figure><figcaption>${to("Lost page")}</figcaption></figure>`;
  const written = { Coffee: { links: [], html }, Void: { links: [], html: "<p>Void</p>" } };
  const wiki = await startWikipedia({ ...ATLAS, articles: { ...ATLAS.articles, ...written } });
  onTestFinished(() => wiki.close());
  const site = await start(wiki.env);
  const ann = await visit(site.url, /net::ERR_/);
  await ann.page.getByRole("checkbox").uncheck();
  await ann.look("The start page on a live wiki, with no rival", PAGE.noRacers);
  await ann.page.route(
    "**/articles/1",
    async (route) => {
      const whole = await (await route.fetch()).json();
      await route.fulfill({ json: { ...whole, sections: [], unplaced: [0], isWhole: false } });
    },
    { times: 1 },
  );
  await ann.race("Coffee", "Napoleon");
  await ann.look("Only the lead has come", RACE.readAll);
  await ann.press(RACE.readAll);
  await ann.press(ARTICLE.contents);
  await ann.look("An article's contents", ".contents.open");
  await ann.page.keyboard.press("Escape");
  await ann.hop("Lost page");
  await ann.look("A link that leads nowhere", PANEL_WORDS.costNoHop);
  await ann.hop("Void");
  await ann.look("A page with no links", RACE.noLinks);
  await site.restart({}, () => ann.look("The connection is lost", SITE.reconnecting));
  await ann.press(BUTTON.back);
  wiki.fault = (kind) => (kind === "page" ? "429" : undefined);
  await ann.sees(RACE.hopOf({ hop: 3, hops: 12 }));
  await ann.hop("Europe");
  await ann.look("A slow page", RACE.slowPage);
  wiki.fault = undefined;
}

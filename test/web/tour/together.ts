// The legs of the tour that take several people. The others play over HTTP.

import { MATCH_PAGE_WORDS as MATCH } from "../../../bot/web/page/match/words.ts";
import { START_WORDS as START } from "../../../bot/web/page/race/words.ts";
import { SCREEN_WORDS as SCREEN } from "../../../bot/web/page/screen/words.ts";
import { PAGE_WORDS as PAGE } from "../../../bot/web/page/shared/words.ts";
import { SITE_WORDS as SITE } from "../../../bot/web/page/site/words.ts";
import { SERVER_WORDS as SERVER } from "../../../bot/web/words.ts";
import { MATCH_BUTTON_WORDS as BUTTON } from "../../../core/games/match/words.ts";
import { RACE_BUTTON_WORDS } from "../../../core/games/race/words.ts";
import { guest, namedPlayer } from "../players.ts";
import { gameIn, PROJECTOR, rename } from "../tabs.ts";
import type { Tour } from "./visitor.ts";

type Visitor = Awaited<ReturnType<Tour["visit"]>>;

async function sharedScreen({ visit }: Tour, { page }: Visitor) {
  const link = await page.locator("a[href*=screen]").getAttribute("href");
  const screen = await visit(new URL(link, page.url()).href);
  await screen.page.setViewportSize(PROJECTOR);
  return screen;
}

async function invite(host: Visitor) {
  await host.press(PAGE.invite);
  await host.look("Invite, before the link is made", PAGE.makeLink);
  await host.press(PAGE.makeLink);
  await host.labelled(PAGE.showQrCode).check();
  return host.labelled(PAGE.inviteLink).inputValue();
}

export async function matchWithGuests(tour: Tour) {
  const site = await tour.start();
  site.slowClock();
  const ann = await tour.visit(`${site.url}/#match`);
  await ann.choose("mix");
  await ann.labelled(MATCH.rounds).fill("99");
  await ann.press(MATCH.openLobby);
  await ann.look("A match's form, with too many rounds", "[aria-invalid]");
  await rename(ann.page, "Ann");
  await ann.choose("classic");
  await ann.labelled(MATCH.rounds).fill("");
  await ann.labelled(MATCH.courses).fill("Cheese -> Moon; Pizza -> Bacteria");
  await ann.press(MATCH.openLobby);
  await ann.press(BUTTON.join);
  await ann.look("A lobby", BUTTON.hostOnly);
  const link = await invite(ann);

  const gus = await tour.visit(link.slice(0, -1), /status of 40[39]|net::ERR_/);
  await gus.look("Half an invitation", SERVER.wrongInvite);
  await gus.page.goto(link);
  await gus.press(SITE.join);
  await gus.look("An invitation, with no name given", "form > .problem:not(:empty)");
  await gus.labelled(SITE.guestName).fill("Gus");
  await gus.press(SITE.join);
  await gus.look("A guest in the lobby", BUTTON.leave);
  await ann.press(PAGE.copy);
  await ann.sees(PAGE.inviteCopied);
  await ann.look("Invite, with a guest", "dialog li");
  await ann.press(PAGE.close);
  const screen = await sharedScreen(tour, ann);
  await screen.look("Shared screen: a lobby", SCREEN.scan);
  await ann.press(BUTTON.leave);
  await ann.look("The host is asked about leaving", "dialog");
  await ann.press(PAGE.close);

  await ann.press(BUTTON.start);
  await gus.look("A guest in a round", ".article");
  await ann.hop("Bacteria", "Earth", "Moon");
  await ann.look("Finished, while the round goes on", ".scores");
  await screen.look("Shared screen: a round", ".roster .medal");
  await gus.hop("Pizza");
  await gus.sees(".hop");
  await gus.giveUp();
  await ann.look("Between rounds", BUTTON.nextRound);
  await screen.look("Shared screen: between rounds", SCREEN.start);
  await ann.press(BUTTON.nextRound);
  for (const one of [ann, gus]) await one.hop("Cheese", "Bacteria");
  await ann.look("The podium", BUTTON.playAgain);
  await screen.look("Shared screen: the podium", "h1:has-text('🏆')");
  await ann.press(BUTTON.playAgain);
  await gus.sees(".lobby");
  await ann.press(PAGE.invite);
  await ann.press(PAGE.removeGuest({ name: "Gus" }));
  await ann.look("A guest is removed", "#toast p");
  await gus.look("A removed guest", SERVER.removedSeat({ holder: "guest" }));
}

export async function knockout(tour: Tour) {
  const site = await tour.start();
  site.slowClock();
  const ann = await tour.visit(`${site.url}/#match`);
  await ann.choose("knockout");
  await ann.look("A knockout's form", "form");
  await rename(ann.page, "Ann");
  await ann.labelled(MATCH.courses).fill("Cheese -> Moon; Pizza -> Bacteria; Bacteria -> Moon");
  await ann.press(MATCH.openLobby);
  await ann.press(BUTTON.join);
  await ann.sees(BUTTON.hostOnly);
  await ann.press(BUTTON.start);
  await ann.look("A knockout's lobby, with too few", "#toast p");
  const game = gameIn(ann.page);
  const others = [await namedPlayer(site, "Bob"), await namedPlayer(site, "Gus")];
  for (const one of others) await one.click(`enter.${game}.0`);
  const screen = await sharedScreen(tour, ann);
  await ann.press(BUTTON.start);
  await ann.look("A knockout's round", ".article");
  for (const one of others) await one.enterRound(game);
  for (const one of others) await one.hop(game, "Bacteria", "Earth", "Moon");
  await ann.hop("Pizza", "Cheese", "Bacteria", "Earth", "Moon");
  await ann.look("Knocked out", BUTTON.nextRound);
  await screen.look("Shared screen: a knockout", ".roster .out");
  await ann.press(BUTTON.nextRound);
  for (const one of others) await one.enterRound(game);
  for (const one of others) await one.hop(game, "Cheese", "Bacteria");
  await ann.sees(MATCH.pointsAfter({ played: 2 }));
  await ann.press(BUTTON.nextRound);
  for (const one of others) await one.enterRound(game);
  for (const one of others) await one.hop(game, "Earth", "Moon");
  await ann.look("A knockout's podium", BUTTON.playAgain);
}

export async function voting(tour: Tour) {
  const site = await tour.start();
  site.slowClock();
  const ann = await tour.visit(site.url);
  await ann.choose("together");
  await ann.look("The form of a race together", "form");
  await rename(ann.page, "Ann");
  await ann.race("Pizza", "Bacteria");
  await ann.look("A race together", ".ballot");
  const link = await invite(ann);
  await ann.press(PAGE.close);
  const screen = await sharedScreen(tour, ann);
  const [gus, game] = [await guest(site, link, "Gus"), gameIn(ann.page)];
  for (const title of ["Cheese", "Bacteria"]) {
    await ann.hop(title);
    await ann.look("A vote is cast", `.ballot:has-text('${title}')`);
    await gus.choose(game, title);
    await screen.look("Shared screen: a race together", "figure [role=timer]");
    site.skip(31_000);
    await gus.click(`join.${game}`);
    await ann.sees(title === "Cheese" ? ".hop" : ".map");
  }
  await ann.look("The crowd's result", ".map");
}

export async function latecomer({ start, visit }: Tour) {
  const site = await start();
  const bob = await namedPlayer(site, "Bob");
  const { game } = await bob.request({ name: "race", start: "Cheese", target: "Moon" });
  const ann = await visit(site.url);
  await ann.look("The start page, with an open race", ".open-games li");
  await rename(ann.page, "Ann");
  await ann.race("Cheese", "Moon", START.watch);
  await ann.look("A course that is in use", "form > .problem article");
  await bob.hop(game, "Pizza", "Cheese");
  await ann.page.locator(".open-games a").click();
  await ann.look("A race, seen by an onlooker", RACE_BUTTON_WORDS.practise);
  await ann.press(RACE_BUTTON_WORDS.practise);
  await ann.look("A practice", ".article");
  await bob.hop(game, "Bacteria", "Earth", "Moon");
  await bob.done(game);
  await ann.hop("Bacteria", "Earth", "Moon");
  await ann.look("A practice's result", ".map");
}

// The rules of races and matches, as the page's JSON gives them.

import { afterEach, beforeEach, expect, test } from "vitest";
import { eraseLapsedGuests } from "../../commands/web/guests.ts";
import { clickOf } from "./client.ts";
import { bestRoute, guest, namedPlayer, seated } from "./players.ts";
import { type Site, startSite } from "./site.ts";

let site: Site;
beforeEach(async () => {
  site = await startSite();
});
afterEach(() => site.close());

const player = (name: string) => namedPlayer(site, name);
const MOON = { name: "race", start: "Cheese", target: "Moon" } as const;
const ROUTE = ["Bacteria", "Earth", "Moon"];
const said = (value: unknown) => JSON.stringify(value);

test("two friends who both press New course meet in one race, which is still hard and says so", async () => {
  const [ann, bob] = [await player("Ann"), await player("Bob")];
  let { game } = await ann.request({ name: "race", level: "hard" });
  await bob.click(`join.${game}`);
  for (const label of ["Rematch", "New course"]) {
    const route = await bestRoute(site, game);
    for (const one of [ann, bob]) await one.hop(game, ...route);
    await ann.done(game);
    const replies = await Promise.all([ann, bob].map((one) => one.press(game, label)));
    expect(replies[1].game).toBe(replies[0].game);
    expect(replies[0].game).not.toBe(game);
    game = replies[0].game;
    const { terms, lanes } = await bob.view(game);
    expect(terms).toContain("· Hard ·");
    expect(lanes.map(({ name }) => name).sort()).toEqual(["Ann", "Bob", "Scout"]);
  }
});

test("a late guest practises alone, takes no place, and is not cut short", async () => {
  const ann = await player("Ann");
  const { game } = await ann.request(MOON);
  const link = await ann.invite(game);
  await ann.hop(game, "Pizza", "Cheese");
  await expect.poll(async () => (await ann.view(game)).lanes[1].visits.length).toBe(3);
  const gus = await guest(site, link, "Gus");
  expect(await gus.view(game)).toMatchObject({ title: "Practice · Cheese → Moon", done: false });
  expect(said((await ann.view(game)).notices)).toMatch(/Gus.*for practice/);

  await gus.hop(game, "Bacteria");
  await ann.hop(game, ...ROUTE);
  await ann.done(game);
  await gus.hop(game, "Earth", "Moon");
  const { lanes, finish, game: shown } = await gus.view(game);
  expect(shown).toBe(game);
  expect(lanes.at(-1)).toMatchObject({ name: "Gus", facts: "arrived in 3 hops · for practice" });
  expect(lanes.at(-1)).not.toHaveProperty("place");
  expect(lanes.filter(({ won }) => won).map(({ name }) => name)).not.toContain("Gus");
  expect(said(finish)).toContain("you made it");
});

test("a removed guest takes no place, though they arrived first", async () => {
  const ann = await player("Ann");
  const { game } = await ann.request({ ...MOON, rival: "none" });
  const pest = await guest(site, await ann.invite(game), "Pest");
  await pest.hop(game, ...ROUTE);
  await ann.request({ name: "remove", game, guest: pest.player });
  await ann.hop(game, "Pizza", "Cheese", ...ROUTE);
  await ann.done(game);
  const { result, lanes } = await ann.view(game);
  expect([result.verdict, lanes.length]).toEqual(["Ann arrived in 5 hops.", 1]);
});

test("the review of a run that went round in a circle says what that cost", async () => {
  const ann = await player("Ann");
  const { game } = await ann.request({ ...MOON, start: "Bacteria" });
  await ann.hop(game, "Cheese", ...ROUTE);
  await ann.done(game);
  const { lanes, finish } = await ann.view(game);
  expect(lanes[0].review).toBe(
    "Hop 1, to Cheese, cost 2 extra hops. From Bacteria, the best link was Earth.",
  );
  expect(said(finish)).toContain("is 2, and you were 2 over");
});

test("the daily shows its leader while it is open, and erasing your data after it works", async () => {
  const [ann, bob] = [await player("Ann"), await player("Bob")];
  const { game } = await ann.request({ name: "daily" });
  await ann.hop(game, ...(await bestRoute(site, game)));
  await expect
    .poll(async () => said((await ann.view(game)).finish))
    .toContain("You are 1st of 2 so far, counting Scout.");
  expect((await bob.view(game)).lanes[0]).toMatchObject({ name: "Ann", place: 1, won: false });

  const erased = await ann.click(clickOf(await ann.request({ name: "forget" }), "Erase my data"));
  expect(erased.refusal).toBeUndefined();
  expect(said(await bob.view(game))).not.toContain("Ann");
});

test("Play again brings guests and the shared screen along, and a guest's name lasts as long", async () => {
  const ann = await player("Ann");
  const { game } = await ann.request({ name: "match", rounds: "1", rival: "none" });
  const link = await ann.invite(game);
  const [gus, hal] = [await guest(site, link, "Gus"), await guest(site, link, "Hal")];
  const screen = await seated(site, (await ann.view(game)).sharedScreen);
  await ann.press(game, "Host only");
  await ann.press(game, "Start");
  for (const one of [gus, hal]) await one.enterRound(game);
  for (const one of [gus, hal]) await one.hop(game, ...(await bestRoute(site, game)));
  await ann.done(game);
  expect((await ann.view(game)).scores.map(({ name }) => name)).toEqual(["Gus", "Hal"]);
  const nextFor = async (one) => (await one.json(`/api/games/${game}/next`)).address;
  expect(await nextFor(gus)).toBeUndefined();

  site.skip(86_400_000 - 60_000);
  const { game: next } = await ann.press(game, "Play again");
  expect(await nextFor(ann)).toBe(`#race/${next}`);
  expect(await nextFor(await player("Stranger"))).toBeUndefined();
  const [gusAgain, screenAgain] = [
    await seated(site, await nextFor(gus)),
    await seated(site, await nextFor(screen)),
  ];
  site.skip(120_000);
  await eraseLapsedGuests(site.bot.runtime, "web:local");
  const names = async () => (await screenAgain.view(next)).screen.players.map(({ name }) => name);
  expect(await names()).toEqual(["Gus", "Hal"]);
  expect((await gusAgain.view(next)).stage).toBe("lobby");

  await guest(site, await ann.invite(next), "gus");
  await ann.request({ name: "remove", game: next, guest: hal.player });
  expect(await names()).toEqual(["Gus", "gus 2"]);
});

test("a round that nobody plays pauses the match, and a guest can go on with it", async () => {
  const ann = await player("Ann");
  const { game } = await ann.request({ name: "match", courses: "Cheese -> Moon; Pizza -> Earth" });
  const link = await ann.invite(game);
  const [gus, hal] = [await guest(site, link, "Gus"), await guest(site, link, "Hal")];
  /** The button is read first, since the sweep may end the round as soon as the time has passed. */
  async function stayForAMinute(one) {
    const { stay } = (await one.view(game)).round.hop;
    site.skip(61_000);
    await one.click(stay);
  }
  await ann.press(game, "Start");
  await gus.enterRound(game);
  await stayForAMinute(gus);
  await expect.poll(async () => said((await gus.view(game)).card)).toContain("Nobody made a move");

  await gus.press(game, "Next round");
  await gus.enterRound(game);
  await hal.enterRound(game);
  await gus.hop(game, ...ROUTE);
  await stayForAMinute(hal);
  await expect.poll(async () => said((await hal.view(game)).round.clock)).toContain("Last call");
  await hal.hop(game, ...ROUTE);
  await expect
    .poll(async () => (await hal.view(game)).scores.map(({ points }) => points).slice(0, 2))
    .toEqual([13, 13]);
});

test("only the host can put the invitation on the shared screen, which drops it at the start", async () => {
  const [ann, bob] = [await player("Ann"), await player("Bob")];
  const { game } = await ann.request({ name: "match" });
  const link = await ann.invite(game);
  const screen = await seated(site, (await ann.view(game)).sharedScreen);
  const shown = async () => (await screen.view(game)).screen.invite;
  for (const other of [bob, screen]) await other.request({ name: "invite", game, onScreen: true });
  expect(await shown()).toBeUndefined();
  await ann.request({ name: "invite", game, onScreen: true });
  expect(await shown()).toBe(link);
  await ann.press(game, "Start");
  expect(await shown()).toBeUndefined();
});

test("nothing that the page is given names a riddle's target, or a speed race's course before its start", async () => {
  const [ann, bob, cy] = [await player("Ann"), await player("Bob"), await player("Cy")];
  const everything = async (game, host) => {
    const screen = await seated(site, (await host.view(game)).sharedScreen);
    const paths = ["/state", "/api/open-games", `/api/games/${game}/view`];
    return said([await screen.view(game), await Promise.all(paths.map((path) => bob.json(path)))]);
  };
  const question = "What pulls the tides?";
  const riddle = await ann.request({ ...MOON, question });
  await ann.invite(riddle.game);
  await bob.click(`join.${riddle.game}`);
  await bob.hop(riddle.game, "Bacteria", "Earth");
  expect(await everything(riddle.game, ann)).toContain(question);
  expect(await everything(riddle.game, ann)).not.toContain("Moon");
  expect((await bob.view(riddle.game)).hop.toTarget).toEqual([]);
  await bob.hop(riddle.game, "Moon");

  const speed = await cy.request({ name: "race", start: "Pizza", target: "Tennis", mode: "speed" });
  await cy.invite(speed.game);
  await bob.click(`join.${speed.game}`);
  expect(await everything(speed.game, cy)).not.toMatch(/Pizza|Tennis/);
  expect((await bob.send(`/api/games/${speed.game}/articles/1`)).status).toBe(409);
});

test("in a mixed match, someone who has missed two rounds comes back with Play, to a riddle", async () => {
  const [ann, bob] = [await player("Ann"), await player("Bob")];
  const { game } = await ann.request({ name: "match", mode: "mix", rounds: "3", rival: "none" });
  await bob.press(game, "Join");
  const screen = await seated(site, (await bob.view(game)).sharedScreen);
  await ann.press(game, "Start");
  for (const played of [1, 2]) {
    await ann.enterRound(game);
    await ann.hop(game, ...(await bestRoute(site, game)));
    site.skip(81_000);
    await expect.poll(async () => (await ann.view(game)).played).toBe(played);
    await ann.press(game, "Next round");
  }
  await ann.enterRound(game);
  expect((await bob.view(game)).play).toBeUndefined();
  await bob.press(game, "Play");
  expect((await bob.view(game)).round).toMatchObject({ target: "❓", hop: { number: 1 } });
  expect((await screen.view(game)).screen).toMatchObject({
    heading: expect.stringMatching(/^Round 3 of 3 · Riddle · .* → ❓$/),
    lede: expect.stringContaining("🧩"),
  });
});

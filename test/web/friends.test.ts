import { afterAll, beforeAll, expect, test } from "vitest";
import type { PageReply } from "../../bot/web/wire.ts";
import { deliver } from "../../jobs/delivery/deliver.ts";
import { loadRace } from "../../jobs/games/referee.ts";
import { clickOf } from "./client.ts";
import { namedPlayer } from "./players.ts";
import { type Site, startSite } from "./site.ts";

let site: Site;
beforeAll(async () => {
  site = await startSite();
});
afterAll(() => site.close());

const player = (name: string) => namedPlayer(site, name);

const MOON = { name: "race", start: "Cheese", target: "Moon" } as const;
const ROUTE = ["Bacteria", "Earth", "Moon"];

test("two browsers that choose one course race each other, and only they then know it", async () => {
  const [ann, bob, cy] = [await player("Ann"), await player("Bob"), await player("Cy")];
  const { game } = await ann.request(MOON);
  expect(await cy.listed(game)).toMatchObject({ runners: "Ann · Scout", join: { label: "Join" } });
  const offer = await bob.request(MOON);
  expect(() => clickOf(offer, "My panel")).toThrow();
  expect((await bob.click(clickOf(offer, "Join"))).game).toBe(game);
  await ann.hop(game, ...ROUTE);
  await bob.hop(game, "Pizza", "Cheese", ...ROUTE);
  await bob.done(game);
  expect((await bob.view(game)).lanes.map(({ who }) => who)).toEqual(["player", "you", "racer"]);
  expect(await cy.listed(game)).toBeUndefined();

  const again = await cy.request(MOON);
  await ann.click(`join.${again.game}`);
  expect((await cy.view(again.game)).terms).toMatch(/^Just for fun: the course was chosen/);
  expect((await ann.view(again.game)).terms).toMatch(/^Just for fun: you have tried this course/);
});

test("whoever was shown a race's hops, as it ran or in its replay, knows its course", async () => {
  const course = { name: "challenge", start: "Pizza", target: "Bacteria" } as const;
  const [host, ...others] = await Promise.all(["Kit", "Lou", "Max", "Nan"].map(player));
  const [onlooker, reader] = others;
  for (const one of others) await one.request({ name: "daily" });
  const { game } = await host.request({ ...course, name: "race" });
  await others[2].view(game);
  await host.hop(game, "Cheese");
  await expect.poll(async () => (await onlooker.view(game)).lanes[0].visits.length).toBe(2);
  await host.hop(game, "Bacteria");
  await host.done(game);
  await reader.send(`/replay/${game}/view`);

  const again = await others[2].request(course);
  const terms = [];
  for (const one of others) {
    await one.click(`join.${again.game}`);
    terms.push((await one.view(again.game)).terms.match(/tried|chosen/)?.[0]);
  }
  expect(terms).toEqual(["tried", "tried", "chosen"]);
});

test("a match is listed once for others to join, and a race takes a level and no rival", async () => {
  const [oli, pam] = [await player("Oli"), await player("Pam")];
  const { game } = await oli.request({ name: "match", rounds: "2", level: "easy" });
  expect((await pam.click((await pam.listed(game)).join.click)).game).toBe(game);
  expect((await oli.click(clickOf(await oli.view(game), "Start"))).game).toBe(game);
  await expect.poll(async () => (await pam.view(game)).play).toBeDefined();
  expect(await pam.listed(game)).toMatchObject({
    runners: "Oli and Pam · Scout",
    awaitsViewer: true,
  });
  expect(await pam.listed((await pam.view(game)).round.game)).toBeUndefined();
  expect(JSON.stringify((await pam.view(game)).card)).not.toMatch(/Pause|End match/);

  const alone = await pam.request({ name: "race", level: "easy", rival: "none" });
  expect(await loadRace(site.bot.runtime, alone.game)).toMatchObject({ level: "easy", racers: [] });
});

test("a challenge and the daily stay open for others after a move", async () => {
  const [dee, eve] = [await player("Dee"), await player("Eve")];
  for (const name of ["challenge", "daily"] as const) {
    const panel = await dee.request({ name });
    await dee.pick(
      panel,
      panel.card.blocks.find((block) => block.type === "picker").links[0].label,
    );
    const { join } = await eve.listed(panel.game);
    expect(await eve.click(join.click)).toMatchObject({ panel: true, game: panel.game });
    expect(await eve.listed(panel.game)).toMatchObject({ awaitsViewer: true });
  }
});

test("a lobby waits for friends until its host moves", async () => {
  const [ida, jo] = [await player("Ida"), await player("Jo")];
  const { game } = await ida.request({ name: "race", start: "Cheese", target: "Tennis" });
  await deliver(site.bot.runtime, game);
  site.skip(60_000);
  expect(await jo.click(`join.${game}`)).toMatchObject({ panel: true });
  expect((await jo.view(game)).terms).toMatch(/^Just for fun: the course was chosen/);
  await ida.hop(game, "Pizza");
  await expect.poll(async () => (await loadRace(site.bot.runtime, game))?.joinable).toBe(false);
});

test("a request that is sent again starts no second game", async () => {
  const fay = await player("Fay");
  const send = async () =>
    JSON.parse(
      (await fay.post("/api/commands", { name: "challenge" }, { "idempotency-key": "k" })).body,
    ).game;
  const [first, second] = await Promise.all([send(), send()]);
  expect([second, await send()]).toEqual([expect.stringMatching(first), first]);
});

test("every name on the board is distinct, and a new one shows at once", async () => {
  const gil = await player("Gil");
  const { game } = await gil.request({ name: "race" });
  const names = [
    await player("gil\u200b"),
    await player("Scout 🤖"),
    await player("a Former  player"),
  ].map(({ shown }) => shown);
  expect(names).toEqual(["gil 2", "Scout 2", "a Former player 2"]);
  await gil.post("/api/name", { name: "Gwen" });
  expect((await gil.view(game)).lanes[0].name).toBe("Gwen");
});

test("nothing that the page says is in a chat's words", async () => {
  const hal = await player("Hal");
  const { game } = await hal.request({ name: "race", start: "Cheese", target: "Pizza" });
  const busy = await hal.request({ name: "race" });
  expect(busy.card.blocks[1]).toMatchObject({ buttons: [{ url: `#race/${game}` }] });
  const said: (PageReply | object)[] = [
    busy.card,
    await hal.request({ name: "cancel", game }),
    await hal.view(game),
    await hal.request({ name: "forget" }),
    await hal.request({ name: "leaderboard" }),
    await hal.request({ name: "stats" }),
  ];
  expect(
    JSON.stringify(said).match(/[^"]*\b(channel|admin|messages|posted)\b[^"]*(?="[^:])/gi),
  ).toBeNull();
});

// A chat player's seat in a browser.

import { expect, test } from "vitest";
import { exportEntries } from "../../jobs/archive/export.ts";
import { loadRace } from "../../jobs/games/referee.ts";
import { connect } from "../../jobs/redis/connection.ts";
import { gameOf } from "../support/drawn.ts";
import { openNight } from "../support/night.ts";
import { visit } from "./client.ts";
import { MOON, PUBLIC_URL, usePrivateLinks } from "./private-links.ts";

const { world, root, at, sit } = usePrivateLinks();

const linkOn = ({ urls }) => urls.find((url) => url.startsWith(`${PUBLIC_URL}/seat/`));

async function walkTo(seat, ...titles: string[]) {
  for (const title of titles) {
    await seat.follow(title);
    await expect.poll(async () => JSON.stringify(await seat.view())).not.toContain("Loading");
  }
}

async function exported() {
  const redis = await connect(world().redis.url);
  const entries = [];
  for await (const entry of exportEntries(redis, world().now)) entries.push(entry);
  redis.disconnect();
  return JSON.stringify(entries);
}

test("a seat gives that seat and nothing else", async () => {
  const table = await world().table();
  const { board, panels } = await table.race([table.ann, table.bob], MOON);
  const [ann, bob] = [await sit(linkOn(panels[0])), await sit(linkOn(panels[1]))];
  const other = gameOf(await table.ann.command(table.channel, "challenge"));
  await walkTo(bob, "Pizza");

  const seen = await ann.view();
  expect(JSON.stringify(seen)).not.toMatch(/Pizza|Bacteria|"Earth"|🟩|closer|Par, the/);
  expect(seen.lanes.map(({ who, facts }) => [who, facts])).toContainEqual([
    "player",
    "1 hop so far",
  ]);
  expect(await ann.view(other)).toMatchObject({ type: "gone" });
  expect((await ann.send(`/api/games/${other}/articles/1`)).status).toBe(409);
  expect((await ann.send(`/api/games/${ann.game}/articles/2`)).status).toBe(409);

  const forbidden = [
    { name: "race" },
    { name: "match" },
    { name: "daily" },
    { name: "ask", question: "What is cheese?" },
    { name: "settings", sites: "on" },
    { name: "leaderboard" },
    { name: "cancel", game: ann.game },
    { name: "invite", game: ann.game },
    ...[`rematch.${ann.game}`, `again.${ann.game}`, `move.${other}`, "forget", "board.all"].map(
      (click) => ({ name: "click", click }),
    ),
  ];
  for (const request of forbidden) {
    expect((await ann.request(request)).refusal?.code, request.name).toBe("only-a-seat");
  }
  expect((await ann.click((await bob.view()).hop.stay)).refusal?.code).toBe("not-your-panel");

  // Her cookie opens neither the page nor another seat.
  const cookie = [...ann.jar].map((pair) => pair.join("=")).join("; ");
  expect((await visit(root()).send("/state", { cookie })).status).toBe(401);
  for (const path of ["/state", "/api/titles", "/api/home"]) {
    expect((await ann.send(path)).status).toBe(401);
  }
  const asBob = await at(linkOn(panels[1])).send(`/api/games/${ann.game}/view`, { cookie });
  expect(asBob.status).toBe(403);

  await walkTo(ann, "Bacteria", "Earth", "Moon");
  const finished = await ann.view();
  expect(JSON.stringify(finished.finish)).toContain("Par, the fewest");
  expect(finished.lanes[0].visits[3].mark).toBe("closer");
  expect(JSON.stringify(await bob.view())).not.toMatch(/closer|Par, the|⛳/);

  await bob.click((await bob.view()).hop.stay.replace("stay", "yield"));
  await expect.poll(async () => (await ann.view()).done).toBe(true);
  const result = await ann.view();
  const replay = await visit(root()).json(`/replay/${ann.game}/view`);
  expect(result.buttons).toEqual([]);
  expect(JSON.stringify(result)).not.toMatch(/\d ms|\$0\.0/);
  expect(JSON.stringify(replay)).toMatch(/\d ms.*\$0\.0/);
  expect(replay.lanes.map(({ visits }) => Boolean(visits[1].mark))).toEqual([true, true, true]);

  const everything = [
    JSON.stringify(table.channel.messages()),
    world().logged.join(),
    await exported(),
    JSON.stringify([result, replay, await loadRace(world().bot.runtime, gameOf(board))]),
  ].join();
  expect(everything).toContain(ann.player);
  for (const secret of [ann.secret, bob.secret, await world().bot.runtime.web.secret()]) {
    expect(everything).not.toContain(secret);
  }
});

test("a seat is given the next article only after its own move there", async () => {
  const table = await world().table();
  const { panels } = await table.race([table.ann, table.bob], MOON);
  const [ann, bob] = [await sit(linkOn(panels[0])), await sit(linkOn(panels[1]))];
  const [annHop, bobHop] = [(await ann.view()).hop, (await bob.view()).hop];
  const next = () => ann.send(`/api/games/${ann.game}/articles/2`);
  await walkTo(bob, "Pizza");
  for (const move of [
    { click: annHop.stay },
    { click: annHop.pick, link: 9999 },
    { click: bobHop.pick, link: 0 },
  ]) {
    await ann.post("/api/moves", move);
    expect((await next()).status).toBe(409);
  }
  await walkTo(ann, "Bacteria");
  expect(JSON.parse((await next()).body)).toMatchObject({ title: "Bacteria", isWhole: true });
});

test("the same move from the chat and from the browser at once is one hop", async () => {
  const table = await world().table();
  const { panels } = await table.race([table.ann], MOON);
  const ann = await sit(linkOn(panels[0]));
  const { hop } = await ann.view();
  const { links } = await ann.json(`/api/games/${ann.game}/articles/1`);
  await Promise.all([
    table.ann.pick(panels[0], "Bacteria"),
    ann.post("/api/moves", { click: hop.pick, link: links.indexOf("Bacteria") }),
  ]);
  await expect.poll(async () => (await ann.view()).hop.title).toBe("Bacteria");
  const run = (await loadRace(world().bot.runtime, ann.game))?.runs.get(ann.player);
  expect([run?.picks, run?.hops.length]).toEqual([1, 1]);
});

test("a seat lasts through a match, whose shared screen shows only what the channel may", async () => {
  const table = await world().table();
  const night = await openNight(world(), table, [], { courses: "Cheese -> Moon; Pizza -> Earth" });
  const bob = await sit(linkOn(await table.bob.press(night.lobby, "Join")));
  const ann = await sit(linkOn(await table.ann.press(night.lobby, "Join")));
  const screen = await sit((await bob.view()).sharedScreen);
  expect(JSON.stringify(await ann.view())).not.toMatch(/Cheese|"next\./);
  expect((await ann.click(night.lobby.buttons.Start)).refusal?.code).toBe("only-a-seat");
  expect((await screen.click(night.lobby.buttons.Join)).refusal?.code).toBe("only-a-seat");

  await night.next(table.ann, night.lobby, "Start");
  await night.round(1);
  expect((await bob.click(`play.${bob.game}.0`)).game).toBe(bob.game);
  await walkTo(bob, "Bacteria", "Earth", "Moon");
  const shown = await screen.view();
  expect(JSON.stringify(shown)).not.toMatch(/Bacteria|"Earth"|Pizza|Par, the|"click"|\/seat\//);
  expect(shown.round.lanes.map(({ facts }) => facts)).toContainEqual(
    expect.stringContaining("arrived in 3 hops"),
  );

  await ann.click((await ann.view()).round.hop.stay.replace("stay", "watch"));
  await expect
    .poll(async () => (await screen.view()).scores[0])
    .toMatchObject({ name: "Bob", points: 13 });
  await world().wait(21_000);
  await night.round(2);
  await bob.click(`play.${bob.game}.0`);
  expect((await bob.view()).round.hop.title).toBe("Pizza");
});

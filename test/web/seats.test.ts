import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eraseLapsedGuests, MAX_GUESTS } from "../../commands/web/guests.ts";
import { exportEntries } from "../../jobs/archive/export.ts";
import { loadRace } from "../../jobs/games/referee.ts";
import { connect } from "../../jobs/redis/connection.ts";
import { gameOf, PRACTICE } from "../support/drawn.ts";
import { openNight } from "../support/night.ts";
import { startWorld, type World } from "../support/world.ts";
import { clickOf, visit } from "./client.ts";

const PUBLIC_URL = "https://race.example.org/play";
const WEB_TOKEN = "only-for-the-operator";
const DAY_MS = 86_400_000;
const MOON = { start: "Cheese", target: "Moon" };

let world: World;
beforeAll(async () => {
  world = await startWorld("discord", { env: { ...PRACTICE, PUBLIC_URL, WEB_TOKEN } });
  world.models.route("Cheese", "Bacteria", "Earth", "Moon");
});
afterAll(() => world.close());

const root = () => world.bot.url.replace("localhost", "127.0.0.1");
const linkOn = ({ urls }) => urls.find((url) => url.startsWith(`${PUBLIC_URL}/seat/`));

/** A browser at a private link, whose routes are all under that link's own path. */
function at(link: string) {
  const [path, secret] = link.replace(PUBLIC_URL, "").split("#");
  const browser = visit(root() + path);
  const game = path.split("/")[2];
  const view = (id = game) => browser.json(`/api/games/${id}/view`);
  return {
    ...browser,
    secret,
    game,
    player: path.split("/")[3],
    view,
    async follow(title: string) {
      const shown = await view();
      const { hop, game: race } = shown.round ?? shown;
      const { links } = await browser.json(`/api/games/${race}/articles/${hop.number}`);
      const move = { click: hop.pick, link: links.indexOf(title) };
      return JSON.parse((await browser.post("/api/moves", move)).body);
    },
  };
}

async function sit(link: string) {
  const seat = at(link);
  const { headers } = await seat.post("/enter", { secret: seat.secret });
  // With no Path, a browser keeps it for this seat's address alone.
  expect(headers["set-cookie"]).toEqual([
    expect.stringMatching(/^wikirace-seat=[\w-]+; Max-Age=\d+; HttpOnly; SameSite=Strict$/),
  ]);
  return seat;
}

async function walkTo(seat, ...titles: string[]) {
  for (const title of titles) {
    await seat.follow(title);
    await expect.poll(async () => JSON.stringify(await seat.view())).not.toContain("Loading");
  }
}

async function exported() {
  const redis = await connect(world.redis.url);
  const entries = [];
  for await (const entry of exportEntries(redis, world.now)) entries.push(entry);
  redis.disconnect();
  return JSON.stringify(entries);
}

describe("a seat from a chat", () => {
  test("gives that seat and nothing else", async () => {
    const table = await world.table();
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
      world.logged.join(),
      await exported(),
      JSON.stringify([result, replay, await loadRace(world.bot.runtime, gameOf(board))]),
    ].join();
    expect(everything).toContain(ann.player);
    for (const secret of [ann.secret, bob.secret, await world.bot.runtime.web.secret()]) {
      expect(everything).not.toContain(secret);
    }
  });

  test("is given the next article only after its own move there", async () => {
    const table = await world.table();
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
    const table = await world.table();
    const { panels } = await table.race([table.ann], MOON);
    const ann = await sit(linkOn(panels[0]));
    const { hop } = await ann.view();
    const { links } = await ann.json(`/api/games/${ann.game}/articles/1`);
    await Promise.all([
      table.ann.pick(panels[0], "Bacteria"),
      ann.post("/api/moves", { click: hop.pick, link: links.indexOf("Bacteria") }),
    ]);
    await expect.poll(async () => (await ann.view()).hop.title).toBe("Bacteria");
    const run = (await loadRace(world.bot.runtime, ann.game))?.runs.get(ann.player);
    expect([run?.picks, run?.hops.length]).toEqual([1, 1]);
  });

  test("lasts through a match, whose shared screen shows only what the channel may", async () => {
    const table = await world.table();
    const night = await openNight(world, table, [], { courses: "Cheese -> Moon; Pizza -> Earth" });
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
    await world.wait(21_000);
    await night.round(2);
    await bob.click(`play.${bob.game}.0`);
    expect((await bob.view()).round.hop.title).toBe("Pizza");
  });
});

describe("guests", () => {
  async function hostOf(request) {
    const host = visit(root(), { authorization: `Bearer ${WEB_TOKEN}` });
    await host.send("/api/home");
    const { game } = await host.request(request);
    const view = () => host.json(`/api/games/${game}/view`);
    const invite = async () => {
      await host.request({ name: "invite", game });
      return (await view()).guests.link;
    };
    return { ...host, game, view, invite };
  }
  const knock = (link: string, name: string) =>
    at(link).post("/join", { secret: at(link).secret, name });
  const join = async (link: string, name: string) =>
    sit(JSON.parse((await knock(link, name)).body));

  test("make a race just for fun, and leave no row and no name behind", async () => {
    const host = await hostOf({ name: "race" });
    expect((await host.view()).terms).toMatch(/^Counts/);
    const stranger = visit(root(), { authorization: `Bearer ${WEB_TOKEN}` });
    expect((await stranger.request({ name: "invite", game: host.game })).refusal).toBeDefined();
    const link = await host.invite();
    expect((await host.view()).terms).toMatch(/^Just for fun: guests/);
    expect((await stranger.json(`/api/games/${host.game}/view`)).guests).toBeUndefined();

    expect((await knock(link, " \u200b ")).body).toContain("Type the name");
    const guests = await Promise.all([join(link, "Zed"), join(link, "zed ")]);
    expect((await host.view()).guests.guests.map(({ name }) => name.toLowerCase())).toEqual([
      "zed",
      "zed 2",
    ]);
    expect((await guests[0].view()).guests).toBeUndefined();
    for (const one of [host, ...guests]) {
      const move = { click: (await one.view()).hop.pick, link: 0 };
      await one.post("/api/moves", move);
      await expect.poll(async () => (await one.view()).hop?.number).toBe(2);
    }
    for (const one of [host, ...guests]) {
      await one.click((await one.view()).hop.stay.replace("stay", "yield"));
    }
    await expect.poll(async () => (await host.view()).done).toBe(true);
    const board = JSON.stringify(await host.request({ name: "leaderboard" }));
    expect(JSON.stringify(await host.request({ name: "stats" }))).toContain("1 race");
    expect(board).not.toMatch(/zed/i);
    expect((await knock(link, "Late")).body).toContain("That game is over");

    const { runtime } = world.bot;
    const names = async () => [...(await runtime.web.names("web:local")).values()].join();
    await eraseLapsedGuests(runtime, "web:local");
    expect(await names()).toMatch(/zed/i);
    await world.wait(DAY_MS + 1000);
    expect((await guests[0].view()).error).toMatch(/lapsed.*ask the host/);
    await eraseLapsedGuests(runtime, "web:local");
    expect(await names()).not.toMatch(/zed/i);
  });

  test("cannot be invited after a move", async () => {
    const host = await hostOf({ name: "challenge", ...MOON });
    await host.pick(await host.click(`move.${host.game}`), "Pizza");
    expect((await host.view()).guests).toBeUndefined();
    const { card } = await host.request({ name: "invite", game: host.game });
    expect(card.summary).toContain("too late to invite");
  });

  test("never become host, and removing one ends their seat and renews the link", async () => {
    const host = await hostOf({ name: "match", teams: "2", rival: "none" });
    const link = await host.invite();
    const [pest, friend] = [await join(link, "Pest"), await join(link, "Friend")];
    await friend.click(clickOf(await friend.view(), "🔵 Blue"));
    const stream = await visit(`${root()}/seat/${pest.game}/${pest.player}`, {
      cookie: [...pest.jar].map((pair) => pair.join("=")).join(),
    }).follow(pest.game);
    await expect.poll(() => stream.last().stage).toBe("lobby");

    await host.request({ name: "remove", game: host.game, guest: pest.player });
    await expect.poll(() => stream.ended).toBe(true);
    expect((await pest.view()).error).toContain("The host has removed you");
    expect((await knock(link, "Pest")).body).toContain("its host has renewed it");
    const { guests, card } = await host.view();
    expect(guests.guests.map(({ name }) => name)).toEqual(["Friend"]);
    expect(JSON.stringify(card)).toMatch(/Blue[^\]]* · Friend/);
    expect((await knock(guests.link, "Another")).status).toBe(200);

    expect((await host.request({ name: "race" })).card.summary).toMatch(/^Your game is still on/);
    const question = await host.click(clickOf(await host.view(), "Leave"));
    expect((await friend.view()).stage).toBe("lobby");
    await host.click(question.card.blocks.at(-1).buttons[0].click);
    expect((await friend.view()).stage).toBe("over");
  });

  test("have a limit, as do wrong tries at a link", async () => {
    const link = await (await hostOf({ name: "challenge", rival: "none" })).invite();
    const answers = await Promise.all(
      Array.from({ length: MAX_GUESTS + 1 }, (_, i) => knock(link, `Fan ${i}`)),
    );
    expect(answers.filter(({ status }) => status !== 200).map(({ body }) => body)).toEqual([
      expect.stringContaining(`${MAX_GUESTS} guests is the most`),
    ]);

    const seat = at(JSON.parse(answers.find(({ status }) => status === 200).body));
    const tries = [];
    for (let i = 0; i < 11; i++) tries.push(await seat.post("/enter", { secret: `wrong${i}` }));
    expect(tries.map(({ status }) => status)).toEqual([...Array(10).fill(403), 429]);
    expect(tries[0].body).toContain("Open the Invite link again");
    await world.wait(61_000);
    expect((await seat.post("/enter", { secret: `${seat.secret}).` })).status).toBe(200);
  });
});

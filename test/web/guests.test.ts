import { expect, test } from "vitest";
import { eraseLapsedGuests, MAX_GUESTS } from "../../commands/web/guests.ts";
import { clickOf, visit } from "./client.ts";
import { MOON, usePrivateLinks, WEB_TOKEN } from "./private-links.ts";

const DAY_MS = 86_400_000;

const { world, root, at, sit } = usePrivateLinks();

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
const join = async (link: string, name: string) => sit(JSON.parse((await knock(link, name)).body));

test("guests make a race just for fun, and leave no row and no name behind", async () => {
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

  const { runtime } = world().bot;
  const names = async () => [...(await runtime.web.names("web:local")).values()].join();
  await eraseLapsedGuests(runtime, "web:local");
  expect(await names()).toMatch(/zed/i);
  await world().wait(DAY_MS + 1000);
  expect((await guests[0].view()).error).toMatch(/lapsed.*ask the host/);
  await eraseLapsedGuests(runtime, "web:local");
  expect(await names()).not.toMatch(/zed/i);
});

test("guests cannot be invited after a move", async () => {
  const host = await hostOf({ name: "challenge", ...MOON });
  await host.pick(await host.click(`move.${host.game}`), "Pizza");
  expect((await host.view()).guests).toBeUndefined();
  const { card } = await host.request({ name: "invite", game: host.game });
  expect(card.summary).toContain("too late to invite");
});

test("guests never become host, and removing one ends their seat and renews the link", async () => {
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

test("guests have a limit, as do wrong tries at a link", async () => {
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
  await world().wait(61_000);
  expect((await seat.post("/enter", { secret: `${seat.secret}).` })).status).toBe(200);
});

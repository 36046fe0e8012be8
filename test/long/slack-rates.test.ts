import { afterAll, beforeAll, expect, test } from "vitest";
import type { SlackPlatform } from "../stand-ins/slack/index.ts";
import { COFFEE } from "../support/atlas.ts";
import { openNight } from "../support/night.ts";
import { onScreen, shownIn, walk } from "../support/table.ts";
import { startWorld, type World } from "../support/world.ts";

let world: World;
beforeAll(async () => {
  world = await startWorld("slack", { rates: true });
});
afterAll(() => world.close());

const callsIn = (space: { id: string }) =>
  world.chat.calls.filter((call) => call.space === space.id);

/** A post that is slow on its way can land within a second of the next. Unpaced, most would be refused. */
function expectPaced(space: { id: string }) {
  const refused = callsIn(space).filter(({ status }) => status !== 200);
  expect(refused.filter(({ kind, status }) => kind !== "post" || status !== 429)).toEqual([]);
  expect(refused.length).toBeLessThan(callsIn(space).length / 5);
}

test("a 20-player race stays within the edit rate, and each reveal comes before the next move", async () => {
  const { channel, space, shown, now } = await world.table();
  const players = Array.from({ length: 20 }, (_, i) => space.person(`Player ${i + 1}`));
  await players[0].command(channel, "race", COFFEE);
  const board = await shown("Press Join");
  const panels = await Promise.all(players.map((player) => player.press(board, "Join")));

  for (const [round, link] of ["Tea", "Brazil", "Portugal"].entries()) {
    const sealed = await shown(`Hop ${round + 1} · 🔒`);
    for (const [i, player] of players.entries()) panels[i] = await walk(player, panels[i], link);
    await expect.poll(() => now(sealed).text).toContain("Player 20 →");
    expect(now(sealed).history).toHaveLength(1);
  }
  // Jev arrived in three hops, so the fourth has no card.
  for (const [i, player] of players.entries()) await walk(player, panels[i], "Napoleon Bonaparte");
  expect((await shown("Jev wins in 3 hops")).text).toMatch(
    /Player 3 · 4 hops.*\n17 more players arrived/,
  );
  await expect.poll(() => now(board).text.match(/arrived in 4 hops/g)).toHaveLength(10);

  // A hundred joins and moves changed the board. The workspace may edit 50 times a minute.
  expect(callsIn(space).filter(({ kind }) => kind === "edit").length).toBeLessThan(25);
  expectPaced(space);
  expect(world.chat.violations).toEqual([]);
}, 120_000);

test("twenty races at once in one workspace all end with the right messages", async () => {
  const { space } = await world.table();
  const channels = Array.from({ length: 20 }, () => space.channel());
  await Promise.all(
    channels.map((channel, i) =>
      space.person(`P${i}`).command(channel, "race", { ...COFFEE, watch: true }),
    ),
  );
  for (const channel of channels) {
    await shownIn(channel, "Hop 3");
    await shownIn(channel, "Jev arrived in 3 hops.");
    expect(channel.messages().map(({ text }) => text.slice(0, 6))).toEqual([
      "Coffee",
      "Hop 1 ",
      "Hop 2 ",
      "Hop 3 ",
    ]);
  }
  expectPaced(space);
}, 120_000);

test("a crowded match picks, wins and plays on by submitting, and only a new round costs updates", async () => {
  const table = await world.table();
  const guests = Array.from({ length: 29 }, (_, i) => table.space.person(`Player ${i + 1}`));
  const players = [table.ann, ...guests];
  const courses = "Coffee -> Napoleon; Tea -> Napoleon";
  const night = await openNight(world, table, players, { courses });
  const { requests } = world.chat as SlackPlatform;
  requests.length = 0;

  await night.next(table.ann, night.lobby, "Start");
  const first = await night.round(1);
  const panels = await Promise.all(players.map((player) => onScreen(player, "Coffee · hop 1")));
  for (const [i, player] of players.entries()) {
    const last = await walk(player, panels[i], "Tea", "Brazil", "Portugal");
    expect(last.text).toContain("The target is on this page");
    const finish = await player.press(last, "Pick");
    expect(finish.text).toContain("You arrived");
  }
  await night.next(table.ann, await table.ann.press(await first.result(), "Play"));
  for (const player of players) await onScreen(player, "Tea · hop 1");

  // Each round's panels took one each, and 120 picks none. A page that was slow to load may have taken one.
  const updates = requests.filter(({ method }) => method === "views.update");
  expect(updates.length).toBeLessThan(2 * players.length + 10);
  expect(requests.filter(({ status }) => status !== 200)).toEqual([]);
  expect(world.chat.violations).toEqual([]);
}, 120_000);

import { afterAll, beforeAll, expect, test } from "vitest";
import { COFFEE } from "../support/atlas.ts";
import { shownIn, walk } from "../support/table.ts";
import { startWorld, type World } from "../support/world.ts";

let world: World;
beforeAll(async () => {
  world = await startWorld("slack", { rates: true });
});
afterAll(() => world.close());

const callsIn = (space: { id: string }) =>
  world.chat.calls.filter((call) => call.space === space.id);

test("a 20-player race stays within the edit rate, and each reveal comes before the next move", async () => {
  const { ann, channel, space, shown, now } = await world.table();
  const players = Array.from({ length: 20 }, (_, i) => space.person(`Player ${i + 1}`));
  await ann.command(channel, "race", COFFEE);
  const board = await shown("Press Join");
  const panels = await Promise.all(players.map((player) => player.press(board, "Join")));

  for (const [round, link] of ["Tea", "Brazil", "Portugal", "Napoleon Bonaparte"].entries()) {
    const sealed = await shown(`Hop ${round + 1} · 🔒`);
    for (const [i, player] of players.entries()) panels[i] = await walk(player, panels[i], link);
    await expect.poll(() => now(sealed).text).toContain("Player 20 →");
    expect(now(sealed).history).toHaveLength(1);
  }
  expect((await shown("Result")).text.match(/ · 4 hops/g)).toHaveLength(20);
  await expect.poll(() => now(board).text).toContain("Player 20 · arrived");

  // A hundred joins and moves changed the board. The workspace may edit 50 times a minute.
  expect(callsIn(space).filter(({ kind }) => kind === "edit").length).toBeLessThan(25);
  expect(callsIn(space).filter(({ status }) => status !== 200)).toEqual([]);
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
  expect(callsIn(space).filter(({ status }) => status !== 200)).toEqual([]);
}, 120_000);

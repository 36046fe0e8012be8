import { DateTime } from "luxon";
import { expect } from "vitest";
import { loadGame } from "../../jobs/games/referee.ts";
import { ace, gameOf } from "./drawn.ts";
import type { Options, Person } from "./platform.ts";
import type { Table } from "./table.ts";
import type { World } from "./world.ts";

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** Moves on to noon, in UTC, of the last day of next month. */
export async function skipToMonthsEnd(world: World) {
  const today = DateTime.fromMillis(world.now(), { zone: "UTC", locale: "en" });
  const noon = today.plus({ months: 1 }).endOf("month").startOf("day").set({ hour: 12 });
  await world.wait(+noon - world.now());
  return noon;
}

export const monthName = (day: DateTime) => day.toFormat("MMMM yyyy");

/** A live race on a drawn course, in which the players arrive in order. Gives its id once it is counted. */
export async function counted(world: World, table: Table, players: Person[]) {
  // Jev heads away from the target. If it made par, all would draw, and share a rating and a place.
  const { graph } = world.bot.runtime.wikis("en");
  world.models.scorer = ({ state, option }) =>
    100 ** (graph.route(String(option), String(state.target), [])?.length ?? 0);
  const { board, panels } = await table.race(players, {});
  for (const [i, player] of players.entries()) await ace(world, player, panels[i]);
  await settled(world, gameOf(board));
  return gameOf(board);
}

export function settled(world: World, id: string) {
  return expect.poll(async () => (await loadGame(world.bot.runtime, id))?.settled).toBeDefined();
}

/** Gives an admin's command, and says yes to its question. */
export async function moderate(
  { channel }: Table,
  admin: Person,
  deed: string,
  options: Options = {},
) {
  const question = await admin.command(channel, `admin ${deed}`, options);
  expect(question.text).toContain("?");
  return admin.press(question, Object.keys(question.buttons)[0]);
}

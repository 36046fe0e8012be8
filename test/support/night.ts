import { expect } from "vitest";
import { BREAK_MS } from "../../core/games/match/deadlines.ts";
import { hostOf, type Match } from "../../core/games/match/match.ts";
import { LAST_CALL_MS } from "../../core/games/race/deadlines.ts";
import { ROUND_LAPSE_MS } from "../../core/games/race/kinds.ts";
import type { Race } from "../../core/games/race/race.ts";
import { loadOfType, loadRace } from "../../jobs/games/referee.ts";
import { gameOf, shortest } from "./drawn.ts";
import type { Options, Person, Seen } from "./platform.ts";
import { eventually, giveUp, onScreen, type Table, walk } from "./table.ts";
import type { World } from "./world.ts";

/** Ann opens a match, and the players join its lobby. */
export async function openNight(
  world: World,
  table: Table,
  players: Person[],
  options: Options = {},
) {
  const reply = await table.ann.command(table.channel, "match", options);
  expect(reply.text).toContain("you are its host");
  const lobby = await eventually(
    () => table.channel.messages().findLast((message) => message.buttons.Start),
    () => `No lobby:\n${table.transcript()}`,
  );
  for (const player of players) await player.press(lobby, "Join");
  const state = async () => (await loadOfType(world.bot.runtime, "match", gameOf(reply))) as Match;

  const night = {
    lobby,
    state,
    host: async () => hostOf(await state()),
    /** The channel's own messages, without those in threads. */
    inChannel: () => table.channel.messages().filter(({ inThread }) => !inThread),

    /** The message of round n, once it is running and its racers have finished. */
    async round(n: number) {
      const posted = await eventually(
        () =>
          night
            .inChannel()
            .findLast(({ text }) => text.startsWith(`Round ${n} `) && /the round ends/i.test(text)),
        () => `Round ${n} never began:\n${table.transcript()}`,
      );
      const race = await eventually(
        async () => {
          const race = await loadRace(world.bot.runtime, (await state()).races.at(-1) ?? "");
          const runs = [...(race?.runs.values() ?? [])];
          return race?.announcedAt && runs.every((run) => !run.racer || run.status !== "running")
            ? race
            : undefined;
        },
        () => `The racers never finished round ${n}.`,
      );
      // It gets the host's buttons only once the match has heard of its round.
      await world.idle();
      const board = table.now(posted);
      return {
        board,
        race,
        /** Plays the shortest route, after `detours` hops there and back. */
        async play(person: Person, detours = 0) {
          let panel = await person.press(board, "Play");
          const route = shortest(world, race).slice(1);
          for (let i = 0; i < detours; i++) panel = await walk(person, panel, route[0], "Back");
          return walk(person, panel, ...route);
        },
        /** Makes one hop, and gives up. */
        async quit(person: Person) {
          const panel = await person.press(board, "Play");
          return giveUp(person, await walk(person, panel, shortest(world, race)[1]));
        },
        /** Its message, once that has become the result and the standings. */
        result: () =>
          eventually(
            () => (table.now(board).buttons.Details ? table.now(board) : undefined),
            () => `Round ${n} has no standings:\n${table.now(board).text}`,
          ),
      };
    },

    /** Lets the break after a round run out, and gives the next. */
    async roundAfter(round: { result(): Promise<Seen>; race: Race }) {
      await round.result();
      await world.wait(BREAK_MS);
      return night.round((round.race.round?.number ?? 0) + 1);
    },

    /** Lets a round's first minute and its last call run out. */
    lastCall: () => world.wait(ROUND_LAPSE_MS + LAST_CALL_MS),

    /** Presses Start or Next round, and waits for the panel that this opens. */
    async next(person: Person, on: Seen, label = "Next round") {
      await person.press(on, label);
      return onScreen(person, "· hop 1");
    },
  };
  return night;
}

/** The points on a podium's line for each of these names. */
export function pointsOn({ text }: Seen, ...names: string[]) {
  return names.map((name) => {
    const [, points] = new RegExp(`${name} · ([\\d.]+)`).exec(text) ?? [];
    return points && Number(points);
  });
}

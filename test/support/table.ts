import { expect, vi } from "vitest";
import { COFFEE } from "./atlas.ts";
import type { Channel, Options, Person, Seen, Space } from "./platform.ts";

/** Waits until `look` finds something. */
export function eventually<T>(
  look: () => T | undefined | Promise<T | undefined>,
  what: () => string,
  timeout = 30_000,
) {
  return vi.waitFor(
    async () => {
      const found = await look();
      if (found === undefined) throw new Error(what());
      return found;
    },
    { timeout, interval: 10 },
  );
}

const holds = (seen: Seen | undefined, words: string | RegExp) =>
  seen !== undefined &&
  (typeof words === "string" ? seen.text.includes(words) : words.test(seen.text));

/** The channel's first message that shows these words, once there is one. */
export function shownIn(channel: Channel, words: string | RegExp) {
  return eventually(
    () => channel.messages().find((message) => holds(message, words)),
    () => `The channel never showed ${words}. It holds:\n\n${transcript(channel)}`,
  );
}

/** A person's screen, once it shows these words. */
export function onScreen(person: Person, words: string | RegExp) {
  return eventually(
    () => (holds(person.screen(), words) ? person.screen() : undefined),
    () => `${person.name} never saw ${words}. The screen holds:\n\n${person.screen()?.text}`,
  );
}

export function transcript(channel: Channel) {
  return channel
    .messages()
    .map(({ text }) => text)
    .join("\n\n");
}

/** What was shown or, if that says "Loading", what takes its place. */
function loaded(person: Person, seen: Seen, loading = "Loading") {
  return seen.text.startsWith(loading) ? onScreen(person, new RegExp(`^(?!${loading})`)) : seen;
}

/** Slack shows "Loading…" for any reply that a busy machine delays. This person waits it out. */
function patient(person: Person): Person {
  const waiting =
    <Args extends unknown[]>(act: (...args: Args) => Promise<Seen>) =>
    async (...args: Args) =>
      loaded(person, await act(...args), "Loading…");
  return {
    ...person,
    command: waiting(person.command),
    press: waiting(person.press),
    forge: waiting(person.forge),
    pick: waiting(person.pick),
  };
}

/** Picks each link in turn, and gives the panel that the last one leads to. */
export async function walk(person: Person, from: Seen, ...links: string[]) {
  let panel = await loaded(person, from);
  for (const link of links) {
    panel = await (link === "Back" ? person.press(panel, link) : person.pick(panel, link));
    panel = await loaded(person, panel);
  }
  return panel;
}

export async function giveUp(person: Person, panel: Seen) {
  return person.press(await person.press(panel, "Give up"), "Give up");
}

export function createTable(plain: Space) {
  const space: Space = { ...plain, person: (...args) => patient(plain.person(...args)) };
  const channel = space.channel();
  const table = {
    space,
    channel,
    ann: space.person("Ann"),
    bob: space.person("Bob"),
    cyd: space.person("Cyd"),
    admin: space.person("Admin", { admin: true }),
    shown: (words: string | RegExp) => shownIn(channel, words),
    transcript: () => transcript(channel),
    /** Ann starts a live race, the players join, and she presses Go. Gives their panels. */
    async race(players: Person[], options: Options = COFFEE) {
      const before = channel.messages().map(({ id }) => id);
      const reply = await loaded(table.ann, await table.ann.command(channel, "race", options));
      expect(reply.text).toContain("is on");
      const board = await eventually(
        () => channel.messages().find(({ id, buttons }) => buttons.Go && !before.includes(id)),
        () => `No board:\n${table.transcript()}`,
      );
      const panels: Seen[] = [];
      for (const player of players) panels.push(await player.press(board, "Join"));
      if (!players.includes(table.ann)) await table.ann.press(reply, "Just watch");
      const afterGo = await table.ann.press(board, "Go");
      return {
        board,
        panels: panels.map((panel, i) => (players[i] === table.ann ? afterGo : panel)),
      };
    },
    /** The board as it stands now. */
    now: (message: Seen) => channel.messages().find(({ id }) => id === message.id) as Seen,
  };
  return table;
}

export type Table = ReturnType<typeof createTable>;

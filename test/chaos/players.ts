import { setTimeout as sleep } from "node:timers/promises";
import type { Channel, Person, Platform, Seen, Space } from "../support/platform.ts";
import type { Dice } from "./dice.ts";
import { courseFrom, hopsBetween, STOPS } from "./ring.ts";

/** How long a person stares at a click before trying something else. */
const STARE_MS = 4000;

/** A pick that the bot answered with "Loading", the next page or the finish. */
export interface Move {
  readonly person: Person;
  readonly game: string;
  readonly hop: number;
  readonly link: string;
}

/** A space, and what its people would swear to afterwards. */
export interface Club {
  readonly platform: Platform["name"];
  readonly space: Space;
  readonly people: Person[];
  readonly channels: Channel[];
  readonly moves: Move[];
  readonly dice: Dice;
  readonly signal: AbortSignal;
}

export async function foundClub(chat: Platform, dice: Dice, signal: AbortSignal): Promise<Club> {
  const space = await chat.space();
  const people = ["Ann", "Bob", "Cyd"].map((name) => space.person(name));
  return { platform: chat.name, space, people, channels: [], moves: [], dice, signal };
}

/** What a club's last channel and its people's screens show, to tell where they got stuck. */
export function lastSeenIn({ platform, channels, people }: Club) {
  const told = (seen?: Seen) => seen && JSON.stringify([seen.text, ...Object.keys(seen.buttons)]);
  return [
    ...(channels.at(-1)?.messages() ?? []).map((message) => `  On ${platform}: ${told(message)}`),
    ...people.map((person) => `  ${person.name} sees: ${told(person.screen())}`),
  ].join("\n");
}

/** What an action shows, or nothing if the bot does not answer in time. */
export function answerTo<T>(action: Promise<T>) {
  return Promise.race([action.catch(() => undefined), sleep(STARE_MS, undefined)]);
}

/** Tries until it gives something. */
export async function persist<T>({ signal }: Club, attempt: () => Promise<T | undefined>) {
  for (;;) {
    const outcome = await attempt();
    if (outcome !== undefined) return outcome;
    await sleep(700, undefined, { signal });
  }
}

/** One race in a new channel, until each player's run is over. */
export async function playRace(club: Club) {
  const { dice, people } = club;
  const channel = club.space.channel();
  const [ann, bob] = [0, 1].map((i) => people[(club.channels.length + i) % people.length]);
  club.channels.push(channel);
  const kind = dice.oneOf(["live", "live", "live", "drawn", "drawn", "watch", "challenge"]);
  const options = {
    ...(kind !== "drawn" && courseFrom(dice.below(STOPS))),
    ...(kind === "watch" && { watch: true }),
    ...(kind === "challenge" && { opponent: bob }),
  };
  const board = await openGame(club, channel, () =>
    ann.command(channel, kind === "challenge" ? kind : "race", options),
  );
  if (kind === "watch" || !board.buttons["My panel"]) return;

  // Opening a race puts its host in it, whether or not the bot lives to answer her.
  const players = kind === "challenge" ? [ann, bob] : [ann, bob].slice(0, 1 + dice.below(2));
  const press = (person: Person) => () =>
    person.press(board, person === ann ? "My panel" : board.buttons.Join ? "Join" : "Practise");
  const panels = await Promise.all(players.map((person) => openPanel(club, press(person))));
  if (board.buttons.Go) await answerTo(ann.press(board, "Go"));
  await Promise.all(players.map((person, i) => run(club, person, panels[i], press(person))));
}

/** A match of two rounds in a new channel, until its podium. */
export async function playMatch(club: Club) {
  const { dice, people } = club;
  const [ann] = people;
  const channel = club.space.channel();
  club.channels.push(channel);
  const { start, target } = courseFrom(dice.below(STOPS));
  const options = {
    rounds: 2,
    courses: `${start} -> ${target}`,
    ...(dice.chance(0.5) && { teams: 2 }),
  };
  const lobby = await openGame(club, channel, () => ann.command(channel, "match", options));
  // A host who wrote a course only hosts, unless she asks to play.
  await playFromLobby(club, channel, lobby, ann);
}

/** A match of two rounds that an admin schedules, and that then runs with no host. */
export async function playNight(club: Club) {
  const channel = club.space.channel();
  club.channels.push(channel);
  const admin = club.space.person("Eve", { admin: true });
  const options = { at: "in 20 seconds", rounds: 2, ping: club.space.role("Racers").mention };
  await openGame(club, channel, () => admin.command(channel, "match", options));
  const lobby = await persist(club, async () =>
    channel.messages().find(({ buttons }) => buttons.Join),
  );
  await playFromLobby(club, channel, lobby);
}

/** A knockout of all three, who must all be in its lobby. */
export async function playKnockout(club: Club) {
  const [ann] = club.people;
  const channel = club.space.channel();
  club.channels.push(channel);
  const command = () => ann.command(channel, "match", { format: "knockout" });
  await playFromLobby(club, channel, await openGame(club, channel, command), ann, 3);
}

async function playFromLobby(club: Club, channel: Channel, lobby: Seen, host?: Person, early = 2) {
  const { people } = club;
  const offering = (label: string) => channel.messages().findLast(({ buttons }) => buttons[label]);
  for (const person of people.slice(0, early)) {
    await persist(club, async () => {
      const joined = await answerTo(person.press(lobby, "Join"));
      return joined?.text.includes("You are in") || undefined;
    });
  }
  const board = await persist(club, async () => {
    if (host) await answerTo(host.press(lobby, "Start"));
    return offering("Play");
  });
  // Whoever was not in the lobby comes in by Play.
  const playing = people.map(async (person) => {
    const press = () => person.press(board, "Play");
    for (; !offering("Play again"); await sleep(2000, undefined, { signal: club.signal })) {
      const resting = person === people[0] && offering("Next round");
      if (resting) await answerTo(person.press(resting, "Next round"));
      await run(club, person, await openPanel(club, press), press);
    }
  });
  await Promise.all(playing);
}

/** Gives the command until the channel shows a game. */
async function openGame(club: Club, channel: Channel, command: () => Promise<Seen>) {
  await persist(club, async () => {
    if (channel.messages().length > 0) return true;
    const reply = await answerTo(command());
    return (
      (reply && (hopOf(reply) > 0 || /is on\b|is open|^Scheduled/.test(reply.text))) || undefined
    );
  });
  return persist(club, async () => channel.messages()[0]);
}

function openPanel(club: Club, press: () => Promise<Seen>) {
  return persist(club, async () => {
    const seen = await answerTo(press());
    return seen && (hopOf(seen) || isOver(seen)) ? seen : undefined;
  });
}

async function run(club: Club, person: Person, first: Seen, press: () => Promise<Seen>) {
  for (let panel = first; !isOver(panel); ) {
    await sleep(club.dice.below(1200));
    const next = await (panel.buttons["Give up"] && club.dice.chance(0.05)
      ? giveUp(person, panel)
      : pick(club, person, panel));
    panel = next && (hopOf(next) || isOver(next)) ? next : await openPanel(club, press);
  }
}

async function pick({ dice, moves }: Club, person: Person, panel: Seen) {
  const links = await answerTo(person.links(panel));
  const target = /🎯 (Stop \d+)/.exec(panel.text)?.[1];
  if (!links?.length || !target) return undefined;
  const [best] = links.toSorted((a, b) => hopsBetween(a, target) - hopsBetween(b, target));
  const link = dice.chance(0.1) ? dice.oneOf(links) : best;
  const seen = await answerTo(person.pick(panel, link));
  const hop = hopOf(panel);
  if (seen && !/⚠️|Try again/.test(seen.text) && hopOf(seen) !== hop) {
    const [, game] = panel.buttons.Read.split(".");
    moves.push({ person, game, hop, link });
  }
  return seen;
}

async function giveUp(person: Person, panel: Seen) {
  const asked = await answerTo(person.press(panel, "Give up"));
  return asked && answerTo(person.press(asked, "Give up"));
}

/** The hop that a panel asks for, and 0 for anything else. */
function hopOf(seen: Seen) {
  return Number(/ · hop (\d+)/.exec(seen.text)?.[1] ?? 0);
}

function isOver(seen: Seen) {
  return (
    "Hop by hop" in seen.buttons ||
    /Stopped\.|already begun|(race|match) is over|made no move|went out in round|Entries closed|^You are in\b/m.test(
      seen.text,
    )
  );
}

import { setTimeout as sleep } from "node:timers/promises";
import { BREAK_MS } from "../../core/games/match/deadlines.ts";
import { loadRace } from "../../jobs/games/referee.ts";
import { gameOf, shortest } from "../support/drawn.ts";
import type { Channel, Options, Person, Seen } from "../support/platform.ts";
import type { World } from "../support/world.ts";

const DAY_MS = 86_400_000;

/** Where either chat's payloads have words that people read, beyond a message's lines. */
const WORDED = ["placeholder", "label", "description", "title", "submit", "close"];

/**
 * Uses every command and presses the buttons that it meets, as people with this locale. It goes by
 * click ids, and so works in any language. Gives all that was shown, and the buttons that it never met.
 */
export async function tour(world: World, locale: string) {
  const space = await world.chat.space();
  const [ann, bob] = ["Ann", "Bob"].map((name) => space.person(name, { locale, admin: true }));
  const channels: Channel[] = [];
  const shown: Seen[] = [];
  const [sought, pressed] = [new Set<string>(), new Set<string>()];
  const here = () => channels.at(-1) as Channel;

  async function seen(person: Person, coming: Promise<Seen>) {
    shown.push(await coming);
    await world.idle();
    shown.push(person.screen() as Seen);
    return shown.at(-1) as Seen;
  }
  async function type(person: Person, name: string, options: Options = {}) {
    return seen(person, person.command(here(), name, options));
  }
  const verbOf = (click: string) => click.split(".")[0];
  /** Presses a button of the person's screen, or else of the channel's latest message that has it. */
  async function press(person: Person, verb: string) {
    sought.add(verb);
    for (const on of [person.screen(), ...here().messages().toReversed()]) {
      const [label] = Object.entries(on?.buttons ?? {}).find(([, id]) => verbOf(id) === verb) ?? [];
      if (!on || !label) continue;
      pressed.add(verb);
      return seen(person, person.press(on, label));
    }
    return undefined;
  }
  async function pressAll(person: Person, verbs: string) {
    for (const verb of verbs.split(" ")) await press(person, verb);
  }
  async function hop(person: Person, link: string | number = 0) {
    return seen(person, person.pick(person.screen() as Seen, link));
  }
  async function finish(person: Person) {
    const race = await loadRace(world.bot.runtime, gameOf(person.screen() as Seen));
    const { graph } = world.bot.runtime.wikis("en");
    const route = shortest(world, race);
    for (const [at, to] of route.slice(1).entries())
      await hop(person, graph.linkBetween(route[at], to));
  }
  async function wait(ms: number) {
    await world.wait(ms);
    // The sweeps that notice a deadline come round once a second.
    await sleep(1200);
    await world.idle();
    shown.push(...[ann, bob].flatMap((person) => person.screen() ?? []));
  }
  async function move() {
    channels.push(space.channel());
    if (channels.length > 1) await world.forgetRates();
  }

  await move();
  await type(ann, "help");
  await pressAll(ann, "commands rules");
  await type(ann, "settings", { "daily-channel": "here" });
  await type(ann, "settings", { "hop-limit": "99" });
  for (const wrong of [{ start: "Cofee" }, { level: "?" }, { mode: "?" }, { rival: "?" }]) {
    await type(ann, "race", wrong);
  }

  await type(ann, "race");
  await press(bob, "join");
  await press(ann, "go");
  await pressAll(bob, "read list");
  await hop(bob);
  await pressAll(bob, "back quit stay");
  await finish(ann);
  await pressAll(ann, "look");
  await pressAll(bob, "quit yield details modes");

  for (const mode of ["speed", "riddle", "together"]) {
    await move();
    await type(ann, "race", { mode });
    await press(ann, "go");
    await wait(10_000);
    await press(ann, "move");
    await hop(ann);
    await wait(30_000);
    await type(bob, "race");
    await type(ann, "cancel");
    await press(ann, "cancel");
    await wait(0);
  }

  await move();
  await type(ann, "race", { watch: true });
  await type(ann, "ask", { question: "Where is coffee grown?" });
  await type(ann, "challenge", { opponent: bob });
  await finish(ann);
  await press(bob, "decline");

  for (const options of [{ rounds: 2, teams: 2 }, { format: "knockout" }]) {
    await move();
    await type(ann, "match", options);
    await press(bob, "enter");
    await pressAll(ann, "enter next");
    for (const person of [ann, bob]) {
      await press(person, "play");
      await finish(person);
    }
    await pressAll(ann, "pause end finish scores");
    await wait(BREAK_MS);
  }

  await move();
  await type(ann, "match", { at: "Friday 20:00", repeat: "weekly" });
  await pressAll(bob, "attend absent");
  await type(ann, "match", { at: "Friday" });
  await type(ann, "cancel");
  await press(ann, "cancel");

  channels.push(channels[0]);
  await type(ann, "daily");
  await finish(ann);
  await pressAll(ann, "share remind");
  await wait(DAY_MS);
  await wait(6 * DAY_MS);
  for (const period of ["month", "all", "last week", "champions", "?"]) {
    await type(ann, "leaderboard", { period });
  }
  await type(ann, "leaderboard", { period: "all" });
  await press(ann, "post");
  await type(ann, "stats");
  await type(bob, "stats", { user: ann });
  await type(ann, "history");
  for (const name of ["admin void", "admin restore", "admin export"]) {
    await type(ann, name);
    await pressAll(ann, "admin confirm");
  }
  const cyd = space.person("Cyd", { locale });
  await type(cyd, "settings");
  for (const name of ["admin bar", "admin unbar"]) {
    await type(ann, name, { user: cyd });
    await press(ann, "confirm");
    await type(cyd, "daily");
  }
  await type(ann, "admin log");
  await type(bob, "forget");
  await press(bob, "forget");

  shown.push(...channels.flatMap((channel) => channel.messages()));
  return {
    said: [...new Set(shown.flatMap(wordsOf))],
    missed: [...sought].filter((verb) => !pressed.has(verb)),
  };
}

function wordsOf({ text, history, notification, buttons, payload }: Seen): string[] {
  const controls: string[] = [];
  JSON.stringify(payload, (field, value) => {
    if (WORDED.includes(field)) controls.push(value?.text ?? value);
    return value;
  });
  const all = [text, ...history, notification, ...Object.keys(buttons), ...controls];
  return all.filter((words) => typeof words === "string");
}

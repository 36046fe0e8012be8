import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Source } from "../../core/wiki/wiki.ts";
import { QUEUE_NAMES, type QueueName } from "../queues.ts";
import type { Runtime } from "../runtime.ts";
import type { Profile, Role } from "../store/processes.ts";

/** Which of the bot's work a process can do right, going by the settings of both. */
export interface Fitness {
  readonly queues: ReadonlySet<QueueName>;
  /** What it lacks that a bot has, in a sentence each. */
  readonly differences: readonly string[];
  /** Whether a bot is running to compare with. With none, the worker may be the one that is wrong. */
  readonly compared: boolean;
}

export function describeProcess(rt: Runtime, role: Role, sources: readonly Source[]): Profile {
  return {
    id: randomUUID(),
    name: `pid ${process.pid} on ${hostname()}`,
    role,
    wiki: [...new Set(sources.map(sourceId))].sort().join(" and "),
    racers: rt.racers.available.map((id) => rt.racers.racer(id, "full")?.name ?? id),
    chats: Object.keys(rt.chats),
  };
}

/** There may be several bots, as in a rolling deploy. A process works for each that it is like. */
export function fitnessOf(own: Profile, running: readonly Profile[]): Fitness {
  const bots = running.filter(({ role }) => role !== "worker");
  const served = own.role === "worker" && bots.length > 0 ? bots : [own];
  const lacking = (bot: Profile, part: "racers" | "chats"): string[] =>
    bot[part].filter((name) => !own[part].includes(name));
  const sameWiki = served.filter(({ wiki }) => wiki === own.wiki);
  const fit: Readonly<Record<QueueName, boolean>> = {
    racers: sameWiki.some((bot) => lacking(bot, "racers").length === 0),
    moves: sameWiki.length > 0,
    discord: own.chats.includes("discord"),
    slack: own.chats.includes("slack"),
  };
  const subject = `The ${own.role === "worker" ? "worker" : "bot"} with ${own.name}`;
  const differences = bots.flatMap((bot) => [
    ...(bot.wiki === own.wiki
      ? []
      : [`${subject} reads ${own.wiki}, and the bot with ${bot.name} reads ${bot.wiki}.`]),
    ...lacking(bot, "racers").map((name) => `${subject} has no key or setting for ${name}.`),
    ...lacking(bot, "chats").map((name) => `${subject} has no token for ${name}.`),
  ]);
  return {
    queues: new Set(QUEUE_NAMES.filter((name) => fit[name])),
    differences: [...new Set(differences)],
    compared: bots.length > 0,
  };
}

/** Tells one wiki from another, in words that an operator can read. */
export function sourceId({ name, snapshot, articleBase }: Source): string {
  return [name, snapshot ?? articleBase].filter(Boolean).join(", ");
}

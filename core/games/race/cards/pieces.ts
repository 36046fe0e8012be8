import { type Block, type Line, text } from "../../../cards/card.ts";
import { clip, count, duration, roughDuration } from "../../../format.ts";
import { wordCharge } from "../../../models/cost.ts";
import type { Thought } from "../../../racers/hop.ts";
import { spentOn } from "../../../racers/hop.ts";
import { RETRY_FOR_MS, SERVICE_NAMES, type Service } from "../../../service-error.ts";
import { articleUrl, type Source } from "../../../wiki/wiki.ts";
import { bold, type Text } from "../../../words/text.ts";
import { causeWords } from "../../causes.ts";
import type { Instant } from "../../events.ts";
import type { Practice, Stop } from "../events.ts";
import { isPlayed } from "../kinds.ts";
import { isRated } from "../race.ts";
import type { SeenRace, SeenRun } from "../sealing.ts";

/** What a view needs beyond the log. */
export interface ViewContext {
  /** Players' names by id. One who has erased their data has none. */
  readonly names: ReadonlyMap<string, string>;
  /** The platform's ids of the players who may be mentioned. */
  readonly users?: ReadonlyMap<string, string>;
  readonly publicUrl?: string | undefined;
}

/** The button that brings a player's panel back. */
export const PANEL_LABEL = "My panel";

/** Chats drop spaces at the start of a line, but not this one. */
export const INDENT = "\u2003";

const LIST = new Intl.ListFormat("en-GB");

const NAME_LENGTH = 32;

/** Long enough for nearly every title, and short enough that a card of them fits any chat. */
export const TITLE_LENGTH = 100;

export function playerName(id: string, { names }: ViewContext): string {
  return clip(names.get(id) ?? "A former player", NAME_LENGTH);
}

/** Notifies a player. These spans are the only mentions that any message has. */
export function mention(id: string, at: ViewContext): Text {
  return { text: playerName(id, at), mention: at.users?.get(id) };
}

/** Reads "in 12 seconds" where a surface can count down. */
export function countdown(at: Instant, fallback: string): Text {
  return { text: fallback, time: { at, as: "countdown" } };
}

export function nameOf(
  run: { runner: string; racer?: string | undefined },
  at: ViewContext,
): string {
  return run.racer === undefined ? playerName(run.runner, at) : clip(run.racer, NAME_LENGTH * 2);
}

/** The first few of many: "Ann, Bob and 10 more". */
export function someOf(names: readonly string[], most: number): string {
  const more = names.length - most;
  return listOf(more > 1 ? [...names.slice(0, most), `${more} more`] : names);
}

export function listOf(items: readonly string[]): string {
  return LIST.format(items);
}

export function rivalNames({ racers }: Pick<SeenRace, "racers">): string {
  return racers.length > 0
    ? listOf(racers.map(({ name }) => clip(name, NAME_LENGTH * 2)))
    : "each other";
}

export function step(from: string, to: string): string {
  return `${clip(from, TITLE_LENGTH)} → ${clip(to, TITLE_LENGTH)}`;
}

export function article(source: Source, title: string): Text {
  return { text: clip(title, TITLE_LENGTH), url: articleUrl(source, title), bold: true };
}

export function targetLine({ source, course }: SeenRace): Line {
  const description = course.description && ` · ${clip(course.description, 160)}`;
  return ["🎯 ", article(source, course.target), description];
}

/** Titles joined by arrows. Past `max` characters, titles are shortened and then the middle goes. */
export function chain(titles: readonly string[], max: number): string {
  const whole = titles.join(" → ");
  if (whole.length <= max) return whole;
  const short = titles.map((title) => clip(title, Math.max(24, max / titles.length - 3)));
  for (let cut = 0; cut < short.length - 1; cut++) {
    const kept = cut === 0 ? short : [short[0], `(${cut} more)`, ...short.slice(cut + 1)];
    if (kept.join(" → ").length <= max) return kept.join(" → ");
  }
  return clip(whole, max);
}

/** The pages that a run went through. A step back is marked, and what is sealed is a lock. */
export function routeOf(race: SeenRace, run: SeenRun): string[] {
  const pages = run.hops.map((hop) => (hop.link === undefined ? `↩ ${hop.to}` : hop.to));
  const hidden = run.status === "sealed" || run.moves > run.hops.length;
  // A racer may not have hopped yet, but to a viewer who could copy it that looks the same.
  const pending = run.status === "running" && run.racer && run.hops.length >= race.revealed;
  return [race.course.start, ...pages, ...(hidden || pending ? ["🔒"] : [])];
}

const STOP_WORDS: Readonly<Record<Stop, string>> = {
  "gave-up": "gave up",
  idle: "went idle",
  "out-of-hops": "ran out of hops",
  "out-of-time": "ran out of time",
  "cut-off": "got cut off by an outage",
  stuck: "had nowhere to go",
  "no-answer": "failed to name a link",
};

/** How a run stands: "arrived in 4 hops", "gave up after 2 hops", "3 hops so far". */
export function progress({ status, moves, failure }: SeenRun): string {
  const hops = count(moves, "hop");
  if (status === "arrived") return `arrived in ${hops}`;
  if (status === "running" || status === "sealed") return moves ? `${hops} so far` : "at the start";
  const stop = failure ? "dropped out" : STOP_WORDS[status];
  return moves > 0 ? `${stop} after ${hops}` : stop;
}

/** Why a racer dropped out, to go under its name. */
export function failureLines({ failure }: SeenRun): Line[] {
  return failure ? [[INDENT, clip(causeWords(failure), 160)]] : [];
}

export const PRACTICE_WORDS: Readonly<Record<Practice, string>> = {
  "known-course": "Practice: this course has been shown here before",
  "one-hop": "Practice: the course is one hop long",
  "second-attempt": "Practice: you have tried this course before",
  late: "Practice: you joined after a hop was revealed",
};

/** The small print: what is at stake, and the source when it is not Wikipedia. */
export function terms(race: SeenRace, practice: Practice | undefined = race.practice): string {
  const stake = practice ? PRACTICE_WORDS[practice] : isRated(race) ? "Rated" : "Friendly";
  const { banned, hopLimit } = race.course;
  return dotted(
    isPlayed(race) && stake,
    `${hopLimit} hops at most`,
    banned.length > 0 && `banned: ${clip(banned.join(", "), 120)}`,
    sourceWords(race.source),
  );
}

export function sourceWords(source: Source): string | false {
  return source.kind !== "wikipedia" && `on ${source.name}`;
}

export function dotted(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** A racer's time and cost, as far as they may be seen. Beside other racers, its model's time too. */
export function effort(race: SeenRace, run: SeenRun, precise = true): string {
  const sum = (part: (thought: Thought) => number): number =>
    run.hops.reduce((total, { thought }) => total + (thought ? part(thought) : 0), 0);
  const modelMs = sum((thought) => thought.modelMs);
  const totalMs = modelMs + sum((thought) => thought.wikiMs);
  const spent = { ...spentOn(run.hops), costUsd: run.costUsd };
  if (!precise)
    return dotted(
      run.hops.length > 0 && roughDuration(totalMs),
      (run.failure || run.costUsd >= 0.01) && wordCharge(spent),
    );
  const deciding = race.racers.length > 1 ? ` (${duration(modelMs)} deciding)` : "";
  return dotted(duration(totalMs) + deciding, wordCharge(spent));
}

export function waitingBlocks(services: readonly Service[], more = ""): Block[] {
  const names = listOf(services.map((service) => SERVICE_NAMES[service]));
  const bound = ` The bot keeps trying for up to ${duration(RETRY_FOR_MS)}, and then goes on without.`;
  return services.length > 0
    ? [text(["⏳ Waiting for ", bold(names), ` to answer.${more}`, bound])]
    : [];
}

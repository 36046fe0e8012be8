import { DateTime } from "luxon";
import { clip } from "../format.ts";
import { listOf } from "../words/quantities.ts";
import { inWords, type Phrase, type Text } from "../words/text.ts";
import { CARD_WORDS as WORDS } from "./words.ts";

// The names, titles and times that the cards of several games show.

/** What a card needs beyond its game's log. */
export interface ViewContext {
  /** Players' names by id. One who has erased their data has none. */
  readonly names: ReadonlyMap<string, string>;
  /** The platform's ids of the players who may be mentioned. */
  readonly users?: ReadonlyMap<string, string>;
  readonly publicUrl?: string | undefined;
}

/** Chats drop spaces at the start of a line, but not this one. */
export const INDENT = "\u2003";

/** Long enough for nearly every title, and short enough that a card of them fits any chat. */
export const TITLE_LENGTH = 100;

/** The id of the one run that all the voters of a race steer. No player's id is of this length. */
export const CROWD = "TheCrowd";

const NAME_LENGTH = 32;
const MEDALS = ["🥇", "🥈", "🥉"];

export function medal(place: number): string {
  return MEDALS[place - 1] ?? `${place}.`;
}

export function playerName(id: string, { names }: ViewContext): Text {
  if (id === CROWD) return WORDS.crowd;
  const name = names.get(id);
  return name === undefined ? WORDS.formerPlayer : clip(name, NAME_LENGTH);
}

export function racerName(name: string): string {
  return clip(name, NAME_LENGTH * 2);
}

export function nameOf(
  { runner, racer }: { readonly runner: string; readonly racer?: string | undefined },
  context: ViewContext,
): Text {
  return racer === undefined ? playerName(runner, context) : racerName(racer);
}

export function rivalNames(racers: readonly { readonly name: string }[]): Text {
  return racers.length > 0 ? listOf(racers.map(({ name }) => racerName(name))) : WORDS.eachOther;
}

/** Notifies a player. These spans are the only mentions that any message has. */
export function mention(id: string, context: ViewContext): Text {
  return { text: playerName(id, context), mention: context.users?.get(id) };
}

/** Reads "in 12 seconds" where a surface can count down. */
export function countdown(at: number, fallback: Text): Text {
  return { text: fallback, time: { at, as: "countdown" } };
}

export function step(from: string, to: string): string {
  return `${clip(from, TITLE_LENGTH)} → ${clip(to, TITLE_LENGTH)}`;
}

/** Titles joined by arrows. Past `max` characters, titles are shortened and then the middle goes. */
export function chain(titles: readonly string[], max: number): Phrase {
  return (locale) => {
    const whole = titles.join(" → ");
    if (whole.length <= max) return whole;
    const short = titles.map((title) => clip(title, Math.max(24, max / titles.length - 3)));
    for (let count = 0; count < short.length - 1; count++) {
      const gap = inWords(WORDS.cutFromChain({ count }), locale);
      const kept = count === 0 ? short : [short[0], gap, ...short.slice(count + 1)];
      if (kept.join(" → ").length <= max) return kept.join(" → ");
    }
    return clip(whole, max);
  };
}

/** At most `max` characters of a text, with no marks. */
export function clipped(text: Text, max: number): Phrase {
  return (locale) => clip(inWords(text, locale), max);
}

/** A moment within the coming week. A surface that can shows it in its reader's own zone. */
export function dateText(at: number, timeZone: string): Text {
  const text: Phrase = ({ tag }) =>
    DateTime.fromMillis(at, { zone: timeZone, locale: tag }).toFormat("cccc HH:mm ZZZZ");
  return { text, time: { at, as: "date" } };
}

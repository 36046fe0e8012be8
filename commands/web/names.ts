import { CARD_WORDS } from "../../core/cards/words.ts";
import { foldText } from "../../core/fold-text.ts";
import { isGuest } from "../../core/guest.ts";
import { spaceOf } from "../../core/place.ts";
import { choicesOf } from "../../core/racers/choice.ts";
import { inWords } from "../../core/words/text.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller } from "../command.ts";

/** In UTF-16 units, as cards count them. */
const NAME_LENGTH = 32;

const GRAPHEMES = new Intl.Segmenter();

/** The marks that cards give a racer and the reader, and those that they put between facts. */
const CARD_MARKS = /🤖|\(you\)|[·→]/giu;

/** Invisible, and not one of the joiners, selectors and tags that emoji and some scripts need. */
const INVISIBLE = /(?!\p{Join_Control}|\p{Variation_Selector}|\p{Emoji_Component})\p{DI}/gu;

/** A typed name as it will be shown. Empty if nothing of it can be seen. */
export function tidyName(typed: string): string {
  const name = typed
    .toWellFormed()
    .replace(INVISIBLE, "")
    .replace(CARD_MARKS, " ")
    .replace(/[\s\p{Cc}\u2800]+/gu, " ")
    .trim();
  return lookOf(name) === "" ? "" : shorten(name, NAME_LENGTH);
}

/** `wanted`, with a number after it if it looks like one of the names that are taken. */
export function distinctName(wanted: string, taken: readonly string[]): string {
  const looks = new Set(taken.map(lookOf));
  let name = wanted;
  for (let n = 2; looks.has(lookOf(name)); n++) {
    name = `${shorten(wanted, NAME_LENGTH - ` ${n}`.length)} ${n}`;
  }
  return name;
}

/** The caller under a name that no other player has, nor any racer. A chat has avatars for this. */
export async function withDistinctName(rt: Runtime, caller: Caller): Promise<Caller> {
  const space = spaceOf(caller.place);
  const player = await rt.people.find(space, caller.user);
  // A guest is gone in a day, and takes no name from anyone who stays.
  const name = await nameAmong(rt, space, caller.name, (id) => id !== player && !isGuest(id));
  return { ...caller, name };
}

/** `wanted`, made distinct from the names of racers, erased players and the players that `counts` accepts. */
export async function nameAmong(
  rt: Runtime,
  space: string,
  wanted: string,
  counts: (player: string) => boolean,
): Promise<string> {
  const others = [...(await rt.web.names(space))].flatMap(([id, name]) => (counts(id) ? name : []));
  const racers = choicesOf(rt.racers).map((id) => rt.racers.racer(id, "full")?.name ?? id);
  const erased = rt.locales.map((locale) => inWords(CARD_WORDS.formerPlayer, locale));
  return distinctName(wanted, [...others, ...racers, ...erased, "Jev"]);
}

/** Puts the caller's name on the board at once, and gives it. A newcomer is still not stored. */
export async function saveName(rt: Runtime, caller: Caller): Promise<string> {
  const space = spaceOf(caller.place);
  const { name } = await withDistinctName(rt, caller);
  if (await rt.people.find(space, caller.user)) await rt.people.enrol(space, { ...caller, name });
  return name;
}

function lookOf(name: string): string {
  return foldText(name.replace(/\p{DI}/gu, ""));
}

/** Cuts between whole characters as a reader sees them, so that no flag loses a half. */
function shorten(name: string, most: number): string {
  if (name.length <= most) return name;
  const cut = GRAPHEMES.segment(name).containing(most - 1)?.index;
  return `${name.slice(0, cut).trimEnd()}…`;
}

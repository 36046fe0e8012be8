import { foldText } from "../../core/fold-text.ts";
import { inWords, type Locale, type Text } from "../../core/words/text.ts";
import type { Declaration, Given, Option } from "./declaration.ts";

/** Puts the values that were typed in a person's language into the English that handlers read. */
export function inEnglish({ options }: Declaration, given: Given, locale: Locale): Given {
  const read = Object.entries(given).map(([name, typed]) => {
    const option = options[name];
    return [name, option && typeof typed === "string" ? meaningOf(option, typed, locale) : typed];
  });
  return Object.fromEntries(read);
}

function meaningOf(option: Option, typed: string, locale: Locale): string {
  const { choices = [], spellings = {}, unit } = option;
  const worded = [
    ...choices.flatMap(({ value, label }) => (value === label ? [] : [[value, label] as const])),
    ...Object.entries(spellings),
  ];
  const bare = bareWords(typed);
  const spells = (words: Text, wanted: string): boolean =>
    spellingsIn(words, locale).some((spelling) => bareWords(spelling) === wanted);
  if (bare === "" || worded.some(([value]) => bareWords(value) === bare)) return typed;
  const [value] = worded.find(([, words]) => spells(words, bare)) ?? [];
  const [, number, after = ""] = /^(\d+) ?(\D+)$/.exec(foldText(typed)) ?? [];
  return value ?? (unit && number && spells(unit, bareWords(after)) ? number : typed);
}

/** The spellings that one of the `TYPED_WORDS` lists. */
export function spellingsIn(words: Text, locale: Locale): string[] {
  return inWords(words, locale)
    .split(/[,、，]/)
    .map((spelling) => spelling.trim())
    .filter(Boolean);
}

/** "K.-o." is "ko". A mention keeps its mark, so that a channel called #all is not all of them. */
function bareWords(text: string): string {
  return foldText(text).replace(/[^\p{L}\d#@]/gu, "");
}

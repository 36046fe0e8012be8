import { declarationOf } from "../../commands/table/table.ts";
import { Kind } from "../../core/games/race/kinds.ts";
import { MODES } from "../../core/games/race/modes/index.ts";
import type { Mode } from "../../core/games/race/modes/mode.ts";
import { inWords, type Locale } from "../../core/words/text.ts";
import type { Choice, ModeChoice } from "./wire.ts";
import { SERVER_WORDS as WORDS } from "./words.ts";

/** Each value of a `mode` option. Two of them change no race's rules, and so are in no table. */
const DESCRIBED: Readonly<Record<string, Pick<Mode, "name" | "pitch" | "kinds" | "options">>> = {
  classic: { name: WORDS.classic, pitch: WORDS.classicPitch, kinds: Kind.options, options: [] },
  mix: { name: WORDS.mix, pitch: WORDS.mixPitch, kinds: ["round"], options: [] },
  ...MODES,
};

/** What a form offers for an option, as its command declares it. */
export function choicesFor(command: string, option: string, locale: Locale): Choice[] {
  const choices = declarationOf(command)?.options[option]?.choices ?? [];
  return choices.map(({ value, label }) => ({ value, label: inWords(label, locale) }));
}

export function modesFor(command: string, locale: Locale): ModeChoice[] {
  return choicesFor(command, "mode", locale).flatMap(({ value }) => {
    const mode = DESCRIBED[value];
    if (!mode) return [];
    const { name, pitch, kinds, options } = mode;
    return { value, label: inWords(name, locale), pitch: inWords(pitch, locale), kinds, options };
  });
}

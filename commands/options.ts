import { Level, whyNoLevels } from "../core/course/level.ts";
import { clip } from "../core/format.ts";
import type { SpaceSettings, Whereabouts } from "../core/games/space-settings.ts";
import { notReadyText, type RacerChoice, readRacers } from "../core/racers/choice.ts";
import { sourceName } from "../core/wiki/credit.ts";
import { completeLanguage, Language } from "../core/wiki/language.ts";
import { tidyTitle } from "../core/wiki/titles.ts";
import type { Wiki } from "../core/wiki/wiki.ts";
import type { Text } from "../core/words/text.ts";
import { defaultRivals, settingsAt } from "../jobs/games/open-game.ts";
import type { Runtime } from "../jobs/runtime.ts";
import { Refused } from "./refusals.ts";
import { namedChoices, type Option, wordedChoices } from "./table/declaration.ts";
import {
  CHOICE_WORDS,
  COMMAND_WORDS,
  TYPED_WORDS as TYPED,
  INPUT_WORDS as WORDS,
} from "./table/words.ts";

// The options that several commands share: how they are declared, and how they are read.

const MAX_COMPLETIONS = 25;

const { allRivals, noRival, easy, medium, hard } = CHOICE_WORDS;

export const RIVAL_CHOICES = [
  ...namedChoices("jev", "chat", "scout"),
  ...wordedChoices({ all: allRivals }),
];

export const RULE_OPTIONS = {
  rival: {
    kind: "text",
    description: COMMAND_WORDS.rival,
    alsoCalled: ["rivals"],
    choices: [...RIVAL_CHOICES, ...wordedChoices({ none: noRival })],
    spellings: { all: TYPED.all, none: TYPED.none },
  },
  lang: { ...languageOption(COMMAND_WORDS.lang), alsoCalled: ["language"] },
  level: {
    kind: "text",
    description: COMMAND_WORDS.level,
    choices: wordedChoices({ easy, medium, hard }),
    spellings: { easy: TYPED.easy, medium: TYPED.medium, hard: TYPED.hard },
  },
} as const;

type Completing<Kind> = Pick<Option, "description" | "complete"> & { readonly kind: Kind };

export function titleOption(description: Text): Completing<"title"> {
  return {
    kind: "title",
    description,
    complete: async (rt, caller, typed, { lang }) =>
      namedChoices(...(await completeTitle(rt, caller, typed, lang?.toString()))),
  };
}

export function languageOption(description: Text): Completing<"text"> {
  return {
    kind: "text",
    description,
    complete: async (_rt, _caller, typed) =>
      completeLanguage(typed).map(({ code, label }) => ({ value: code, label })),
  };
}

export async function completeTitle(
  rt: Runtime,
  where: Whereabouts,
  typed: string,
  lang: string | undefined,
): Promise<readonly string[]> {
  return (await (await wikiOf(rt, where, lang)).complete(typed)).slice(0, MAX_COMPLETIONS);
}

export async function wikiOf(
  rt: Runtime,
  where: Whereabouts,
  lang: string | undefined,
): Promise<Wiki> {
  return rt.wikis(languageOf(rt, await settingsAt(rt, where), lang));
}

export function languageOf(
  rt: Runtime,
  settings: SpaceSettings,
  typed: string | undefined,
): string {
  if (!typed?.trim()) return settings.lang ?? rt.defaultLang;
  const lang = Language.safeParse(typed).data;
  const refuse = (message: Text): Refused =>
    new Refused("bad-language", message, { field: "lang" });
  if (!lang) throw refuse(WORDS.notALanguage({ typed: clip(typed, 40) }));
  const wiki = rt.wikis(lang);
  if (wiki.lang !== lang) {
    throw refuse(WORDS.onlyOneLanguage({ source: sourceName(wiki.source), lang: wiki.lang }));
  }
  return lang;
}

export function rivalsOf(rt: Runtime, typed: string): readonly RacerChoice[] {
  const read = readRacers(typed, rt.racers);
  if ("problem" in read) throw new Refused("bad-rival", read.problem, { field: "rival" });
  return read.racers;
}

/** Racers that were chosen earlier, if they can still run. */
export function ready(rt: Runtime, racers: readonly RacerChoice[]): readonly RacerChoice[] {
  const problem = notReadyText(racers, rt.racers);
  if (problem) throw new Refused("bad-rival", problem, { field: "rival" });
  return racers;
}

/** A game's racers: those named, none, or else the space's own. */
export function chosenRacers(
  rt: Runtime,
  settings: SpaceSettings,
  typed = "",
): readonly RacerChoice[] {
  if (tidyTitle(typed) === "") return ready(rt, defaultRivals(rt, settings));
  return /^(none|nobody)$/i.test(tidyTitle(typed)) ? [] : rivalsOf(rt, typed);
}

export function levelOf(wiki: Wiki, typed = ""): Level | undefined {
  if (tidyTitle(typed) === "") return undefined;
  const level = Level.safeParse(tidyTitle(typed)).data;
  const problem = level ? whyNoLevels(wiki) : WORDS.notALevel({ typed: clip(typed, 40) });
  if (problem) throw new Refused("bad-level", problem, { field: "level" });
  return level;
}

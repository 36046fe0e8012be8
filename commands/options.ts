import { Level, whyNoLevels } from "../core/course/level.ts";
import { clip } from "../core/format.ts";
import type { SpaceSettings } from "../core/games/space-settings.ts";
import { type RacerChoice, readRacers, whyNotReady } from "../core/racers/choice.ts";
import { Language } from "../core/wiki/language.ts";
import { tidyTitle } from "../core/wiki/titles.ts";
import type { Wiki } from "../core/wiki/wiki.ts";
import { defaultRivals } from "../jobs/games/open-game.ts";
import type { Runtime } from "../jobs/runtime.ts";
import { Refused } from "./refusals.ts";

/** The options that races and matches share, read from what was typed. */

export function languageOf(
  rt: Runtime,
  settings: SpaceSettings,
  typed: string | undefined,
): string {
  if (!typed?.trim()) return settings.lang ?? rt.defaultLang;
  const lang = Language.safeParse(typed).data;
  const refuse = (message: string): Refused =>
    new Refused("bad-language", message, { field: "lang" });
  if (!lang) throw refuse(`“${clip(typed, 40)}” is not a language. Try en or Deutsch.`);
  const wiki = rt.wikis(lang);
  if (wiki.lang !== lang) {
    throw refuse(`Pages come from ${wiki.source.name}, which is only in “${wiki.lang}”.`);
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
  const problem = whyNotReady(racers, rt.racers);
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
  const problem = level
    ? whyNoLevels(wiki)
    : `“${clip(typed, 40)}” is not a level. Choose easy, medium or hard.`;
  if (problem) throw new Refused("bad-level", problem, { field: "level" });
  return level;
}

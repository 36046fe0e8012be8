import pTimeout from "p-timeout";
import { COURSE_WORDS } from "../core/course/words.ts";
import { hasChannel } from "../core/place.ts";
import { Language, languageName } from "../core/wiki/language.ts";
import { languageOfTag, nearestLocale, spokenLocale } from "../core/words/locales.ts";
import type { Locale, Text } from "../core/words/text.ts";
import { settingsAt } from "../jobs/games/open-game.ts";
import type { Runtime } from "../jobs/runtime.ts";
import type { Caller } from "./command.ts";

/** A chat wants its answer within 3 s, and must get one in some language while Redis is away. */
const SETTINGS_WAIT_MS = 500;

type Reader = Pick<Caller, "place" | "parentChannel" | "locale">;

/** A person's own language if we speak it, and else that of their channel or space. */
export async function localeOf(rt: Runtime, reader: Reader): Promise<Locale> {
  const own = spokenLocale(rt.locales, reader.locale);
  if (own) return own;
  const settings = await pTimeout(settingsAt(rt, reader), { milliseconds: SETTINGS_WAIT_MS }).catch(
    () => undefined,
  );
  return nearestLocale(rt.locales, settings?.lang ?? rt.defaultLang);
}

/** For someone whose title the wiki lacks, and who may have typed it in their own language. */
export function languageHint(rt: Runtime, reader: Reader, wikiLang: string): Text | false {
  const own = Language.safeParse(languageOfTag(reader.locale ?? "")).data;
  if (!own || own === languageOfTag(wikiLang)) return false;
  // The page has a field for the language, and no options to type.
  if (!hasChannel(reader) || rt.wikis(own).lang !== own) return false;
  return COURSE_WORDS.otherLanguage({ language: languageName(wikiLang), option: `lang:${own}` });
}

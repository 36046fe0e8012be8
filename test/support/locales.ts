import { nearestLocale, readLocales } from "../../core/words/locales.ts";
import { inWords, type Text } from "../../core/words/text.ts";

export const LOCALES = await readLocales();

export function said(tag: string, words: Text) {
  return inWords(words, nearestLocale(LOCALES, tag));
}

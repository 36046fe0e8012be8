import { z } from "zod";
import { foldText } from "../fold-text.ts";
import type { Phrase } from "../words/text.ts";

/** The Wikipedias that can be asked for by name, the large ones first. Others go by code. */
const CODES = `en de fr es ja ru it zh pt pl nl ar fa id tr ko uk sv cs he vi th hi simple
  fi hu no ro el da ca bg sr hr sk sl lt lv et ms bn ur ta te ml mr kn gu pa ne si my km lo ka hy az
  kk uz ky tg tk mn be mk sq bs sh eu gl cy ga gd br is fo nn lb fy af sw am ha yo ig zu xh so mg rw
  tl ceb war jv su min eo la ia io yi ku ckb ps sd as or sa bo ug tt ba cv ce os ast an oc co scn
  sco nds als mt ht qu gn mi haw arz zh-yue zh-min-nan zh-classical`.split(/\s+/);

/** Where Wikipedia's code is not the standard tag of its language. */
const TAGS: Readonly<Record<string, string>> = {
  als: "gsw",
  "zh-yue": "yue",
  "zh-min-nan": "nan",
  "zh-classical": "lzh",
};

/** Names in common use that `Intl` does not give. */
const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  bn: ["Bengali"],
  es: ["Castellano"],
  fa: ["Farsi"],
  id: ["Bahasa Indonesia"],
  ms: ["Bahasa Melayu"],
  no: ["Bokmål", "Norsk bokmål"],
  nn: ["Nynorsk"],
  sl: ["Slovene"],
  tl: ["Tagalog"],
  zh: ["Mandarin", "汉语", "漢語"],
};

/** `Intl` knows no Simple English, and takes "sh" for Serbian. */
const OWN_NAMES: Readonly<Record<string, readonly string[]>> = {
  simple: ["Simple English"],
  sh: ["Srpskohrvatski", "Serbo-Croatian"],
};

/** Besides its own and English, a language's name is understood in these: "Englisch", "allemand". */
const NAMING_LANGUAGES = ["de", "fr", "es", "it", "pt", "nl", "pl", "ru", "ja", "zh"];

interface NamedLanguage {
  readonly code: string;
  /** Its own name, and what its reader calls it: "Deutsch · German". */
  readonly label: Phrase;
  /** Its own names and its English ones, folded. */
  readonly names: readonly string[];
}

/** Made on first use, since `Intl` loads the data of each language. */
let named: readonly NamedLanguage[] | undefined;

/** A Wikipedia's language, by code or name. It gives a code, the only thing that is safe in a host name. */
export const Language = z
  .string()
  .overwrite(codeOf)
  .regex(/^([a-z]{2,3}(-[a-z]{1,9}){0,2}|simple)$/, "a language code, such as en or de");

/** The languages whose code or name starts as typed, then those with a later word that does. */
export function completeLanguage(typed: string): readonly NamedLanguage[] {
  const start = foldText(typed);
  const tests: readonly ((language: NamedLanguage) => boolean)[] = [
    ({ code }) => code === start,
    ({ code, names }) => [code, ...names].some((name) => name.startsWith(start)),
    ({ names }) => names.some((name) => name.includes(` ${start}`)),
  ];
  return [...new Set(tests.flatMap((test) => namedLanguages().filter(test)))];
}

/** A Wikipedia's language, as its reader calls it. */
export function languageName(code: string): Phrase {
  return ({ tag }) => OWN_NAMES[code]?.[0] ?? (CODES.includes(code) ? namerIn(tag)(code) : code);
}

/** The code of a language that is named. Anything else comes back in lower case. */
function codeOf(typed: string): string {
  const plain = typed
    // A chat sends a suggestion's whole label if it is edited, or typed past.
    .replace(/["“”„«»]| · .*/g, "")
    .trim()
    .toLowerCase();
  if (/^[a-z]{2}$/.test(plain) || CODES.includes(plain)) return plain;
  // One Wikipedia serves all of a language's regions and scripts.
  const [, regional] = /^([a-z]{2})[-_](?:[a-z]{2}|419|han[st])$/.exec(plain) ?? [];
  if (regional) return regional;
  const name = foldText(plain);
  const found = namedLanguages().find(({ names }) => names.includes(name));
  if (found) return found.code;
  // A small wiki's three-letter code must not be taken for some foreign name.
  if (/^[a-z]{3}$/.test(plain)) return plain;
  const namers = NAMING_LANGUAGES.map(namerIn);
  const isNamed = (code: string): boolean => namers.some((of) => foldText(of(code)) === name);
  return CODES.find((code) => !OWN_NAMES[code] && isNamed(code)) ?? plain;
}

function namedLanguages(): readonly NamedLanguage[] {
  if (named) return named;
  const inEnglish = namerIn("en");
  named = CODES.map((code) => {
    const shown = OWN_NAMES[code] ?? [namerIn(code)(code), inEnglish(code)];
    const label: Phrase = ({ tag }) =>
      [...new Set(OWN_NAMES[code] ?? [shown[0], namerIn(tag)(code)])].join(" · ");
    return { code, label, names: [...shown, ...(OTHER_NAMES[code] ?? [])].map(foldText) };
  });
  return named;
}

/** Names languages in one language, or in English where `Intl` does not speak it. */
function namerIn(speaker: string): (code: string) => string {
  const names = new Intl.DisplayNames([TAGS[speaker] ?? speaker, "en"], { type: "language" });
  return (code) => names.of(TAGS[code] ?? code) ?? code;
}

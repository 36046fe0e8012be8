import { BLANK } from "../../models/question.ts";
import { withoutQualifier } from "../../wiki/titles.ts";
import type { Article } from "../../wiki/wiki.ts";
import { isFormOf, isSameWord, isSmall, type Word, wordsOf } from "./word-forms.ts";

// Finds an article's names in a text, in any script.

/** Scripts in which a name runs into the next word, or into its own particle. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\p{sc=Tibt}]/u;

/** The letters of each way of writing. Japanese and Korean mix several scripts. */
const WRITINGS = [
  "\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{sc=Hang}",
  ..."Latn Cyrl Grek Arab Hebr Deva Beng Taml Telu Knda Mlym Gujr Guru Sinh Thai Laoo Khmr Mymr Tibt Geor Armn Ethi"
    .split(" ")
    .map((script) => `\\p{scx=${script}}`),
].map((letters) => ({
  own: new RegExp(`(?=\\p{L})[${letters}]`, "gu"),
  foreign: new RegExp(`(?:(?![${letters}µʻʼ])\\p{L}\\p{M}*)+`, "gu"),
}));

/** Between slashes or brackets, with a letter or a stress mark that only phonetics has. */
const PRONUNCIATION = /[/[][^/[\]]{0,60}[\u0250-\u02AFˈˌː][^/[\]]{0,60}[/\]]/gu;

const segmenter = new Intl.Segmenter("und", { granularity: "word" });

interface Span {
  readonly from: number;
  readonly to: number;
}

export interface Names {
  /** Each is found alone, in any form. */
  readonly words: readonly string[];
  /** Each is found only as a whole: "Capital of France" makes no secret of "capital". */
  readonly phrases: readonly string[];
}

export function namesOf({ title, aliases }: Pick<Article, "title" | "aliases">): Names {
  const name = withoutQualifier(title);
  const redirects = aliases.map((alias) => alias.replace(/ \(.*\)$/, ""));
  return { words: mainWordsOf(name), phrases: [name, ...redirects] };
}

function mainWordsOf(name: string): string[] {
  const all = wordsOf(name);
  const main = all.filter((word) => !isSmall(word));
  return (main.length > 0 ? main : all).flatMap(({ text }) => {
    if (!UNSPACED.test(text)) return text;
    const parts = Array.from(segmenter.segment(text), ({ segment }) => segment);
    const long = parts.filter((part) => part.length > 1);
    return long.length > 0 && parts.length > 1 ? long : text;
  });
}

export function findWord(text: string, name: string): Span[] {
  if (UNSPACED.test(name)) return findUnspaced(text, name);
  const sought = wordsOf(name);
  return spacedWords(text).filter((word) => sought.some((one) => isFormOf(word, one)));
}

export function findPhrases(text: string, phrases: readonly string[]): Span[] {
  const words = spacedWords(text);
  return phrases.flatMap((phrase) => {
    if (UNSPACED.test(phrase)) return findUnspaced(text, phrase);
    const sought = wordsOf(phrase);
    // "C++" and "The" would be found wherever their letters are.
    if (sought.every((word) => isSmall(word) || word.text.length === 1))
      return findExact(text, phrase);
    return words.flatMap(({ from }, at) => {
      const run = words.slice(at, at + sought.length);
      const isFound = sought.every((name, place) => run[place] && isSameWord(run[place], name));
      return isFound ? { from, to: run.at(-1)?.to ?? from } : [];
    });
  });
}

/** A Latin name may stand between Chinese characters, with no space. */
function spacedWords(text: string): Word[] {
  return wordsOf(text.replace(new RegExp(UNSPACED, "gu"), (letter) => " ".repeat(letter.length)));
}

function findExact(text: string, phrase: string): Span[] {
  return spansOf(text, new RegExp(`(?<![\\p{L}\\p{N}])${escaped(phrase)}(?![\\p{L}\\p{N}])`, "gu"));
}

/** Chinese articles mix simplified and traditional characters, so one of a longer name's may differ. */
function findUnspaced(text: string, name: string): Span[] {
  const letters = [...name].map(escaped);
  const variants = /^\p{sc=Han}{3,}$/u.test(name)
    ? letters.map((_, at) => letters.with(at, "\\p{sc=Han}"))
    : [letters];
  return spansOf(text, new RegExp(variants.map((variant) => variant.join("")).join("|"), "giu"));
}

/** Finds what is not in the script of an article's prose, which is mostly a native spelling. */
export function foreignFinder(prose: string): (text: string) => Span[] {
  const counts = WRITINGS.map(({ own }) => prose.match(own)?.length ?? 0);
  const most = Math.max(...counts);
  const isKnown = most > (prose.match(/\p{L}/gu)?.length ?? 0) / 3;
  const foreign = isKnown ? WRITINGS[counts.indexOf(most)]?.foreign : undefined;
  return (text) => [...spansOf(text, PRONUNCIATION), ...(foreign ? spansOf(text, foreign) : [])];
}

/** One blank stands for a whole name, so that it does not tell how many words that has. */
export function blanked(text: string, spans: readonly Span[]): string {
  let result = "";
  let end = 0;
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    const between = text.slice(end, Math.max(end, from));
    if (
      end === 0 ||
      !/^(?:[\s・·.'’-]*| (?:of|of the|the|de|da|von|van|\p{Lu}\p{Ll}+) )$/u.test(between)
    ) {
      result += between + BLANK;
    }
    end = Math.max(end, to);
  }
  return result + text.slice(end);
}

function spansOf(text: string, pattern: RegExp): Span[] {
  return Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({
    from: index,
    to: index + found.length,
  }));
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

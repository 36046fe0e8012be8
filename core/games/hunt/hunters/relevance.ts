import { timeSlicer } from "../../../graph/time-slice.ts";
import { termOf, termsOf } from "../../../reading/terms.ts";
import { rewordings, subjectOf } from "./english.ts";

/** What a word counts for when it is only akin to the question's: "Verteidiger", "Verteidigung". */
const AKIN = 0.7;

/** Two words are akin when one holds this many of the other's first letters. */
const ROOT_LETTERS = 5;

/** Chinese has no spaces, so one name is cut into different words in different sentences. */
const HAN = /^\p{sc=Han}+$/u;

/** For each of a question's terms in order, how fully a text holds it, from 0 to 1. */
type Held = readonly number[];

/** A question as it is compared with texts. */
interface Matcher {
  readonly terms: readonly string[];
  held(text: string): Held;
}

export function matcherOf(question: string): Matcher {
  const terms = [...new Set(termsOf(subjectOf(question)))];
  const reworded = new Map<string, string>();
  for (const [word, others] of rewordings(question)) {
    for (const other of termsOf(others)) reworded.set(other, termOf(word));
  }
  const known = new Map<string, Held>();
  const heldBy = (word: string): Held => {
    const held =
      known.get(word) ??
      terms.map((term) => (reworded.get(word) === term ? 1 : likeness(term, word)));
    known.set(word, held);
    return held;
  };
  return { terms, held: (text) => together(terms.length, termsOf(text).map(heldBy)) };
}

/** What each of very many items holds. Other jobs get their turns meanwhile. */
export async function heldByEach<T>(
  matcher: Matcher,
  items: readonly T[],
  textOf: (item: T) => string,
): Promise<Held[]> {
  const held: Held[] = [];
  const letOthersRun = timeSlicer();
  for (const item of items) {
    held.push(matcher.held(textOf(item)));
    await letOthersRun();
  }
  return held;
}

/** What several texts hold between them. */
export function together(terms: number, parts: readonly Held[]): Held {
  const most: number[] = Array(terms).fill(0);
  for (const held of parts) {
    for (let at = 0; at < terms; at++) most[at] = Math.max(most[at] ?? 0, held[at] ?? 0);
  }
  return most;
}

/**
 * Gives the share of a question that is held. The terms that few of `texts` hold count most. A page
 * is too small to tell all rare words from common ones, so long words count for more too.
 */
export function weighing({ terms }: Matcher, texts: readonly Held[]): (held: Held) => number {
  const weights = terms.map((term, at) => {
    const holders = texts.reduce((sum, held) => sum + (held[at] ?? 0), 0);
    return Math.log(2 + texts.length / (1 + holders)) * Math.log(1 + term.length);
  });
  const weigh = (held: Held): number =>
    held.reduce((sum, part, at) => sum + part * (weights[at] ?? 0), 0);
  const whole = weigh(weights.map(() => 1));
  return (held) => (whole > 0 ? weigh(held) / whole : 0);
}

/** Each text's share of the question, from 0 to 1. */
export function relevance(question: string, texts: readonly string[]): readonly number[] {
  const matcher = matcherOf(question);
  const held = texts.map(matcher.held);
  return held.map(weighing(matcher, held));
}

/** Of any number of items, the `max` that hold most of a question, best first. */
export async function mostRelevant<T>(
  question: string,
  items: readonly T[],
  textOf: (item: T) => string,
  max: number,
): Promise<T[]> {
  const matcher = matcherOf(question);
  const held = await heldByEach(matcher, items, textOf);
  return ranked(items, held.map(weighing(matcher, held)))
    .slice(0, max)
    .map(({ item }) => item);
}

/** The items by their scores, best first. Ties keep their order. */
export function ranked<T>(
  items: readonly T[],
  scores: readonly number[],
): readonly { readonly item: T; readonly p: number }[] {
  return items.map((item, at) => ({ item, p: scores[at] ?? 0 })).sort((a, b) => b.p - a.p);
}

function likeness(term: string, word: string): number {
  if (term === word) return 1;
  if (HAN.test(term)) {
    return (AKIN * [...term].filter((character) => word.includes(character)).length) / term.length;
  }
  // A number is the same or it is another number.
  if (Math.min(term.length, word.length) < ROOT_LETTERS || /\d/.test(term)) return 0;
  return word.includes(term.slice(0, ROOT_LETTERS)) || term.includes(word) ? AKIN : 0;
}

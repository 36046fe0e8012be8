import MiniSearch from "minisearch";
import { splitWords, termOf, termsOf } from "../../reading/terms.ts";
import { rewordings, subjectOf } from "./wording.ts";

/** How a text meets a question. Both are 0 for a text that has none of its words. */
export interface Fit {
  /** BM25, which compares only with that of the other texts. */
  readonly score: number;
  /** The share of the question's words that it holds. Words that few texts hold count most. */
  readonly share: number;
}

export function fitsOf(question: string, texts: readonly string[]): readonly Fit[] {
  const asked = new Map(termsOf(subjectOf(question)).map((term) => [term, term]));
  const terms = [...asked.keys()];
  for (const [word, others] of rewordings(question)) {
    for (const other of termsOf(others)) if (!asked.has(other)) asked.set(other, termOf(word));
  }
  const index = new MiniSearch({
    fields: ["text"],
    tokenize: splitWords,
    // The index serves one question, so it keeps only that question's words.
    processTerm: (word) => asked.get(termOf(word)),
  });
  index.addAll(texts.map((text, id) => ({ id, text })));
  const results = index.search({ queries: terms }, { processTerm: (term) => term });

  const weights = new Map(
    terms.map((term) => {
      const holders = results.filter(({ queryTerms }) => queryTerms.includes(term)).length;
      return [term, Math.log(2 + texts.length / (1 + holders))];
    }),
  );
  const weigh = (held: readonly string[]): number =>
    held.reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
  const fits = texts.map((): Fit => ({ score: 0, share: 0 }));
  for (const { id, score, queryTerms } of results) {
    fits[id] = { score, share: Math.min(1, weigh(queryTerms) / weigh(terms)) };
  }
  return fits;
}

/** Each text's share of the question, from 0 to 1. */
export function relevance(question: string, texts: readonly string[]): readonly number[] {
  return fitsOf(question, texts).map(({ share }) => share);
}

/** The items by their scores, best first. Ties keep their order. */
export function ranked<T>(
  items: readonly T[],
  scores: readonly number[],
): readonly { readonly item: T; readonly p: number }[] {
  return items.map((item, at) => ({ item, p: scores[at] ?? 0 })).sort((a, b) => b.p - a.p);
}

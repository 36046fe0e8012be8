import MiniSearch from "minisearch";
import { timeSlicer } from "../../graph/time-slice.ts";
import { splitWords, termOf, termsOf } from "../../reading/terms.ts";

/** The first search waits some 3 s for this many characters to be indexed. The articles share them. */
const INDEXED_CHARACTERS = 5_000_000;

/** An opening says what its article is about. More than the most would hold up other jobs. */
const CHARACTERS_AN_ARTICLE = { least: 1000, most: 50_000 };

const TITLE_BOOST = 1.5;

/** What an article gains when the question names every word of its title. */
const NAMED_BOOST = 2;
const MAX_RESULTS = 10;

export type Search = (words: string) => Promise<readonly string[]>;

interface ArticleOpening {
  readonly id: string;
  readonly title: string;
  readonly opening: string;
}

/** Ranks articles by their titles and openings, with BM25. The first search builds the index. */
export function indexTexts(
  titles: readonly string[],
  texts: Pick<ReadonlyMap<string, readonly string[]>, "get">,
): Search {
  let built: Promise<MiniSearch<ArticleOpening>> | undefined;

  async function build(): Promise<MiniSearch<ArticleOpening>> {
    const index = new MiniSearch<ArticleOpening>({
      fields: ["title", "opening"],
      tokenize: splitWords,
      processTerm: termOf,
    });
    const { least, most } = CHARACTERS_AN_ARTICLE;
    const length = Math.min(most, Math.max(least, INDEXED_CHARACTERS / titles.length));
    const letOthersRun = timeSlicer();
    for (const title of titles) {
      const opening = texts.get(title)?.join(" ").slice(0, length) ?? "";
      index.add({ id: title, title, opening });
      await letOthersRun();
    }
    return index;
  }

  return async (words) => {
    built ??= build();
    const asked = new Set(termsOf(words));
    const isNamed = (title: string): boolean =>
      termsOf(title.replace(/ \(.*/, "")).every((term) => asked.has(term));
    const results = (await built).search(words, { boost: { title: TITLE_BOOST } });
    // A common word matches thousands, and most could not reach the top even if they were named.
    const leastScore = (results[MAX_RESULTS - 1]?.score ?? 0) / NAMED_BOOST;
    return results
      .filter(({ score }) => score >= leastScore)
      .map(({ id, score }) => ({ id, score: isNamed(id) ? score * NAMED_BOOST : score }))
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_RESULTS)
      .map(({ id }) => id);
  };
}

import { timeSlicer } from "../../graph/time-slice.ts";
import { MAX_COMPLETIONS } from "../near-titles.ts";
import { shuffled } from "../pool.ts";
import { capitalised, exactTitle, tidyTitle } from "../titles.ts";
import type { Article, ArticleText, Page, Source, Wiki } from "../wiki.ts";
import { titleFinder } from "./title-finder.ts";
import { wellKnownIn } from "./well-known.ts";
import { indexGraph, type WikiIndex } from "./wiki-index.ts";

export interface DiskSetting {
  readonly source: Source;
  readonly lang: string;
  /** The pool of its own language, if that has one. */
  readonly pool: readonly string[];
}

/** A pack or a snapshot that is open. */
export interface DiskWiki {
  readonly wiki: Wiki;
  readonly index: WikiIndex;
  close(): Promise<void>;
}

/** What a pack and a snapshot each do their own way. Articles go by their numbers in the index. */
interface ArticleStore {
  page(article: number): Promise<Page>;
  text(article: number): Promise<ArticleText>;
  description(article: number): Promise<string>;
  search: Wiki["search"];
}

/** A wiki on disk: titles and links from its index, and the rest from its store. */
export function indexedWiki(index: WikiIndex, setting: DiskSetting, store: ArticleStore): Wiki {
  const { articleNamed, titleOf } = index;
  const graph = indexGraph(index);
  const finder = titleFinder(index);
  const wellKnown = wellKnownIn(index, setting.pool);
  const articlesOf = (titles: readonly string[]): number[] => [
    ...new Set(titles.flatMap((title) => articleNamed(title) ?? [])),
  ];
  const near = (title: string): string[] => articlesOf(finder.near(title)).map(titleOf);

  function find(typed: string): number | undefined {
    const exact = articleNamed(typed);
    if (exact !== undefined) return exact;
    for (const title of new Set([exactTitle(typed), tidyTitle(typed)])) {
      const [tidied] = articlesOf([title, capitalised(title)]);
      if (tidied !== undefined) return tidied;
      const alike = title === "" ? [] : articlesOf(finder.alike(title));
      if (alike.length === 1) return alike[0];
    }
    return undefined;
  }

  async function found<T>(
    typed: string,
    read: (article: number) => T | Promise<T>,
  ): Promise<T | undefined> {
    const article = find(typed);
    return article === undefined ? undefined : read(article);
  }

  async function eachFound<T>(
    typed: readonly string[],
    read: (article: number) => T | Promise<T>,
  ): Promise<(T | undefined)[]> {
    const pause = timeSlicer();
    const all: (T | undefined)[] = [];
    for (const title of typed) {
      await pause();
      all.push(await found(title, read));
    }
    return all;
  }

  async function articleOf(article: number): Promise<Article> {
    return {
      title: titleOf(article),
      description: await store.description(article),
      isDisambiguation: index.isDisambiguation(article),
      aliases: index.aliasesOf(article),
    };
  }

  return {
    source: setting.source,
    lang: setting.lang,
    graph,
    page: (title) => found(title, store.page),
    text: (title) => found(title, store.text),
    canonical: (typed) => eachFound(typed, titleOf),
    lookUp: (typed) => eachFound(typed, articleOf),
    isLinkedTo: async (title) => graph.linksTo(title) > 0,
    near: async (title) => near(title),
    wellKnown: async (random) => shuffled(wellKnown, random),
    async complete(typed) {
      const title = tidyTitle(typed);
      const completions = articlesOf(finder.complete(title)).slice(0, MAX_COMPLETIONS);
      return completions.length > 0 ? completions.map(titleOf) : near(title);
    },
    search: store.search,
    roomInMs: async () => 0,
  };
}

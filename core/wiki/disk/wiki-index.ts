import type { Graph } from "../../graph/graph.ts";
import { twoWaySearch } from "../../graph/two-way-search.ts";
import type { IndexFile } from "./index-file.ts";
import { NIL } from "./lists.ts";
import { hashOfTitle } from "./title-table.ts";
import { VACATED } from "./write-index.ts";

/** A wiki's titles and links, by number, read from its index as they are needed. */
export interface WikiIndex {
  readonly file: IndexFile;
  readonly articles: number;
  readonly redirects: number;
  readonly links: number;
  titleOf(title: number): string;
  /** The article that a title is, or redirects to. */
  resolve(title: number): number;
  /** The article that exactly this text names. */
  articleNamed(title: string): number | undefined;
  aliasesOf(article: number): string[];
  /** The titles that an article offers, in reading order. */
  linksFrom(article: number): Uint32Array;
  isDisambiguation(article: number): boolean;
  placeOf(article: number): number;
}

export function wikiIndex(file: IndexFile): WikiIndex {
  const articles = file.count("places");
  const slots = file.count("slots");
  // A byte an article. Every link of every page that is read is looked up in it.
  const ambiguous = file.bytes("ambiguous", 0, articles);
  const bytesOf = (title: number): Buffer => file.item("titles", "titleStarts", title);
  const titleOf = (title: number): string => bytesOf(title).toString();
  const resolve = (title: number): number =>
    title < articles ? title : file.numberAt("redirectEnds", title - articles);

  return {
    file,
    articles,
    redirects: file.count("redirectEnds"),
    links: file.count("linksIn"),
    titleOf,
    resolve,
    articleNamed(text) {
      const wanted = Buffer.from(text);
      for (let slot = hashOfTitle(wanted) % slots; ; slot = (slot + 1) % slots) {
        const title = file.numberAt("slots", slot);
        if (title === NIL) return undefined;
        if (title !== VACATED && bytesOf(title).equals(wanted)) return resolve(title);
      }
    },
    aliasesOf(article) {
      const [start = 0, end = 0] = file.numbers("aliasStarts", article, article + 2);
      return Array.from({ length: end - start }, (_, at) => titleOf(articles + start + at));
    },
    linksFrom(article) {
      const [start = 0, count = 0] = file.numbers("outRanges", 2 * article, 2 * article + 2);
      return file.numbers("linksOut", start, start + count);
    },
    isDisambiguation: (article) => ambiguous[article] === 1,
    placeOf: (article) => file.numberAt("places", article),
  };
}

/** Links stay on disk. Where they start is held in memory, so that an article costs one read. */
export function indexGraph(index: WikiIndex): Graph {
  const { file, articles, articleNamed, titleOf } = index;
  const outRanges = file.numbers("outRanges");
  const inStarts = file.numbers("inStarts");
  const redirectEnds = file.numbers("redirectEnds");
  const countOut = (article: number): number => outRanges[2 * article + 1] ?? 0;
  const countIn = (article: number): number =>
    (inStarts[article + 1] ?? 0) - (inStarts[article] ?? 0);

  function linksOut(article: number): Uint32Array {
    const start = outRanges[2 * article] ?? 0;
    const links = file.numbers("linksOut", start, start + countOut(article));
    for (let at = 0; at < links.length; at++) {
      const title = links[at] ?? 0;
      if (title >= articles) links[at] = redirectEnds[title - articles] ?? 0;
    }
    return links;
  }

  const search = twoWaySearch(
    articles,
    { count: countOut, read: linksOut },
    { count: countIn, read: (to) => file.numbers("linksIn", inStarts[to], inStarts[to + 1]) },
  );
  return {
    route(start, target, banned) {
      const [from, to] = [articleNamed(start), articleNamed(target)];
      if (from === undefined || to === undefined) return undefined;
      const avoided = banned.flatMap((title) => articleNamed(title) ?? []);
      return search(from, to, avoided)?.map(titleOf);
    },
    linkBetween(from, to) {
      const [source, end] = [articleNamed(from), articleNamed(to)];
      if (source === undefined || end === undefined) return undefined;
      const links = index.linksFrom(source);
      const link = links.includes(end) ? end : links[linksOut(source).indexOf(end)];
      return link === undefined ? undefined : titleOf(link);
    },
    linksTo(title) {
      const article = articleNamed(title);
      return article === undefined ? 0 : countIn(article);
    },
  };
}

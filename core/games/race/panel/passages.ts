import type { RaceArticle } from "../../../reading/document.ts";
import { readingThreads } from "../../../reading/off-loop.ts";
import { moduleAt } from "../../../threads.ts";
import { sectionName } from "../../../wiki/wiki.ts";
import { joined, type Phrase, type Text } from "../../../words/text.ts";
import type { ArticleLine } from "./article-lines.ts";
import { type CutPassages, cutPassages } from "./cut-passages.ts";

/** As JSON. An article of this length is cut in some 15 ms, and the longest in 300 ms. */
const SHORT_ARTICLE_LENGTH = 50_000;

/** As much of an article as a panel shows at once. */
export interface ChatPassage {
  /** The section that it starts in. */
  readonly section: Text;
  /** A heading, a line of text, or an empty line between two blocks. */
  readonly lines: readonly (Phrase | ArticleLine)[];
}

/** A section, and the passage in which it starts. */
export interface ContentsEntry {
  readonly name: Text;
  readonly isSubsection: boolean;
  readonly passage: number;
}

interface CutArticle {
  /** At least one. */
  readonly passages: readonly ChatPassage[];
  readonly contents: readonly ContentsEntry[];
}

const offLoop = readingThreads(moduleAt("./cut-passages", import.meta.url));

/** All who read a page share one article, so it is cut once. */
const alreadyCut = new WeakMap<RaceArticle, CutArticle>();
const beingCut = new WeakMap<RaceArticle, Promise<unknown>>();

export function cutArticle(article: RaceArticle): CutArticle {
  const known = alreadyCut.get(article) ?? named(cutPassages(article));
  alreadyCut.set(article, known);
  return known;
}

/** Cuts a long article on a thread, so that `cutArticle` will not hold the event loop. */
export async function cutAhead(article: RaceArticle): Promise<RaceArticle> {
  const cutting = beingCut.get(article) ?? cutIfLong(article);
  beingCut.set(article, cutting);
  await cutting;
  return article;
}

async function cutIfLong(article: RaceArticle): Promise<void> {
  if (JSON.stringify(article).length < SHORT_ARTICLE_LENGTH) return;
  alreadyCut.set(article, named(await offLoop(cutPassages, article)));
}

function named({ passages, contents }: CutPassages): CutArticle {
  return {
    passages: passages.map(({ section, lines }) => ({
      section: sectionName(section),
      lines: lines.map((line) =>
        "headings" in line ? joined(" › ", line.headings.map(sectionName)) : line,
      ),
    })),
    contents: contents.map((entry) => ({ ...entry, name: sectionName(entry.name) })),
  };
}

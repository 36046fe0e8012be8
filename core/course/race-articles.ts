import { createHash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { RaceArticle, TextDocument } from "../reading/document.ts";
import { markTitles } from "../reading/mark-titles.ts";
import { relink, unplacedIn } from "../reading/relink.ts";
import { Unreadable } from "../reading/unreadable.ts";
import { creditOf } from "../wiki/credit.ts";
import { linksOf, type Page, type Source, type Wiki } from "../wiki/wiki.ts";

/** Measured by their JSON: some 150 articles of middling length. */
const CHARACTERS_KEPT = 8_000_000;
/** After this long, an edit that left the links as they were comes through. */
const KEEP_MS = 3_600_000;

/** A page's first links are its first paragraph's, which has fewer than this. */
const LEAD_LINKS = 500;

/** A frozen page's text. One attempt, like the wiki's calls. */
export type ReadRaceArticle = (page: Page, wiki: Wiki, source: Source) => Promise<RaceArticle>;

/** Races that froze a page with the same links get the very same article. */
export function raceArticles(): ReadRaceArticle {
  const kept = new LRUCache<string, RaceArticle, { page: Page; wiki: Wiki; source: Source }>({
    maxSize: CHARACTERS_KEPT,
    sizeCalculation: (article) => JSON.stringify(article).length,
    ttl: KEEP_MS,
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context: { page, wiki, source } }) {
      const text = await wiki.text(page.title, "player").catch((error: unknown) => {
        if (!(error instanceof Unreadable)) throw error;
      });
      // Since it was frozen, the page may have gone, or have become a redirect to another.
      const document = text?.page.title === page.title ? text.document : leadOf(page);
      // Taking in a long text and numbering it each take tens of milliseconds.
      await nextTurn();
      return framed(document, page, wiki.lang, source);
    },
  });
  return (page, wiki, source) => {
    const links = createHash("sha1").update(linksOf(page).join("|")).digest("base64");
    const key = [source.name, source.snapshot, wiki.lang, page.title, links].join("|");
    return kept.forceFetch(key, { context: { page, wiki, source } });
  };
}

/** What there is to read of a frozen page while its text cannot be had. */
export function articleInBrief(page: Page, lang: string, source: Source): RaceArticle {
  return { ...framed(leadOf(page), page, lang, source), isWhole: false };
}

function leadOf(page: Page): TextDocument {
  return markTitles(
    [page.lead],
    page.sections[0]?.links.slice(0, LEAD_LINKS) ?? [],
    page.lead,
    page.title,
  );
}

function framed(document: TextDocument, page: Page, lang: string, source: Source): RaceArticle {
  const { title } = page;
  const linked = relink(document, linksOf(page));
  const credit = creditOf(source, title);
  return { ...linked, title, lang, unplaced: unplacedIn(linked), credit, isWhole: true };
}

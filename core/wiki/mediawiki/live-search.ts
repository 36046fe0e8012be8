import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { indexTitles, MAX_COMPLETIONS, type TitleIndex } from "../near-titles.ts";
import type { SiteInfo } from "../site.ts";
import { casings, isTooLong, tidyTitle } from "../titles.ts";
import type { Wiki } from "../wiki.ts";
import type { Asker, Connection } from "./connection.ts";
import type { TypedCache } from "./read-through.ts";
import { readThrough } from "./read-through.ts";

/** Discord drops an autocomplete that takes 3 s. A late answer still reaches the cache. */
const COMPLETION_WAIT_MS = 1500;
/** Fewer letters than this match too much to be worth a request. */
const STEM_LENGTH = 3;
/** With this many from the pool, the wiki is not asked for more. */
const ENOUGH_COMPLETIONS = 5;
/** Wikipedia's search refuses more. */
const MAX_SEARCH_LENGTH = 300;
const KEY_WORDS = 2;

/** A generator's pages come in no order, and with no `query` at all when nothing matches. */
export const Generated = z
  .object({
    batchcomplete: z.literal(true),
    query: z
      .object({ pages: z.array(z.object({ title: z.string(), index: z.int().default(0) })) })
      .default({ pages: [] }),
  })
  .transform(({ query }) =>
    query.pages.sort((a, b) => a.index - b.index).map(({ title }) => title),
  );

interface SearchSetting {
  readonly connection: Connection;
  readonly site: (asker: Asker) => Promise<SiteInfo>;
  /** Titles that this wiki is known to have. */
  readonly pool: TitleIndex;
  readonly results: TypedCache<readonly string[]>;
}

export function liveSearch(setting: SearchSetting): Pick<Wiki, "complete" | "near" | "search"> {
  const { connection, pool, results } = setting;
  const cached = readThrough(results);

  function startingWith(prefix: string, asker: Asker): Promise<readonly string[]> {
    const params = { generator: "prefixsearch", gpssearch: prefix, gpslimit: "100" };
    return cached(`prefix ${prefix}`, asker, () => connection.query(params, Generated, asker));
  }

  function containing(words: readonly string[]): Promise<readonly string[]> {
    const asker: Asker = { priority: "spare" };
    const gsrsearch = words.join(" ");
    const params = { generator: "search", gsrsearch, gsrwhat: "text", gsrlimit: "10" };
    return cached(`text ${gsrsearch}`, asker, async () => {
      const { contentNamespaces: gsrnamespace } = await setting.site(asker);
      return connection.query({ ...params, gsrnamespace }, Generated, asker);
    });
  }

  /** What the wiki said of an earlier keystroke, narrowed to this one. */
  async function fromEarlier(title: string): Promise<readonly string[]> {
    const prefixes = [...title].map((_, end, letters) => letters.slice(0, end + 1).join(""));
    const entries = await Promise.all(prefixes.map((prefix) => results.get(`prefix ${prefix}`)));
    return indexTitles(entries.findLast(Boolean)?.value ?? []).complete(title);
  }

  return {
    // Pages in the cache are never offered: they would give away where racers have been.
    async complete(typed) {
      const title = tidyTitle(typed);
      if (isTooLong(title)) return [];
      const own = pool.complete(title);
      if (title.length < STEM_LENGTH || own.length >= ENOUGH_COMPLETIONS) return own;
      const asked = startingWith(title, { priority: "spare", neverWaits: true })
        .catch(() => fromEarlier(title))
        .catch(() => []);
      const more = await Promise.race([asked, sleep(COMPLETION_WAIT_MS, [], { ref: false })]);
      return [...new Set([...own, ...more])].slice(0, MAX_COMPLETIONS);
    },

    async near(title) {
      const asker: Asker = { priority: "setup" };
      const words = title.replace(/[\s#<>[\]|{}\p{Cc}]+/gu, " ").trim();
      if (words === "") return [];
      const own = pool.near(words);
      const matches = await startingWith(words, asker);
      if (matches.length > 0 || own.length > 0) {
        const ranked = indexTitles(new Set([...own, ...matches])).near(words);
        return [...new Set([...ranked, ...matches])];
      }
      // Plain MediaWiki forgives neither typos nor case, so the first letters have to do.
      const [stem = ""] = casings([...words].slice(0, STEM_LENGTH).join(""));
      return indexTitles(await startingWith(stem, asker)).near(words);
    },

    async search(question) {
      // Punctuation is left out, since quotes, colons and dashes are operators to the search.
      const words = question.slice(0, MAX_SEARCH_LENGTH).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
      if (words.length === 0) return [];
      const found = await containing(words);
      // The search wants every word, and a question has some that its answer lacks.
      return found.length > 0 || words.length <= KEY_WORDS ? found : containing(keyWords(words));
    },
  };
}

/** Names first, then the longest words. A question's first word has its capital regardless. */
function keyWords(words: readonly string[]): readonly string[] {
  const isName = (word: string): number => Number(word !== words[0] && /^\p{Lu}/u.test(word));
  return words.toSorted((a, b) => isName(b) - isName(a) || b.length - a.length).slice(0, KEY_WORDS);
}

import { LRUCache } from "lru-cache";
import type { Dispatcher } from "undici";
import { ServiceError } from "../../service-error.ts";
import { Language } from "../language.ts";
import { indexTitles } from "../near-titles.ts";
import { LINK_RULES_VERSION } from "../page-reader.ts";
import { type Pools, shuffled } from "../pool.ts";
import { SITE_QUERY, SiteAnswer, type SiteInfo } from "../site.ts";
import type { Source, Wiki, Wikis } from "../wiki.ts";
import { WIKI_FAULT_WORDS } from "../words.ts";
import type { Allowance } from "./allowance.ts";
import type { Cache } from "./cache.ts";
import { type Asker, type Connection, connectToWiki } from "./connection.ts";
import { keptTexts } from "./kept-texts.ts";
import { liveArticles } from "./live-articles.ts";
import { livePages } from "./live-pages.ts";
import { Generated, liveSearch } from "./live-search.ts";
import { readThrough, type TypedCache, typedCache } from "./read-through.ts";
import { queryTitles, TITLES_PER_CALL } from "./title-query.ts";

const POOL_LANGUAGE = "en";
/** More than Wikipedia has. People can type any number of codes that it lacks. */
const MAX_LANGUAGES = 400;
/** A wiki with fewer of a sample of the pool than this is about something else. */
const ENOUGH_WELL_KNOWN = 6;

export interface MediaWikiSetting {
  /** The folder that holds api.php and rest.php, with `{lang}` where the language goes. */
  readonly url: string;
  readonly userAgent: string;
  readonly timeoutMs: number;
  readonly dispatcher: Dispatcher;
  readonly allowance: Allowance;
  readonly cache: Cache;
  /** Whole articles are many times the size of their links, and would crowd those out. */
  readonly textCache: Cache;
  readonly pools: Pools;
  readonly now: () => number;
  readonly count?: ((what: "hit" | "miss" | "limited") => void) | undefined;
}

/** A MediaWiki in each of its languages, all under one allowance and one cache. */
export function mediaWikis(setting: MediaWikiSetting): Wikis {
  const { cache, now, count, allowance } = setting;
  const englishPool = setting.pools[POOL_LANGUAGE] ?? [];
  const englishIndex = indexTitles(englishPool);
  const opened = new LRUCache<string, Wiki>({ max: MAX_LANGUAGES, memoMethod: open });

  function open(lang: string): Wiki {
    const base = baseOf(setting, lang);
    let source = sourceAt(base);
    const connection = connectTo(setting, lang);
    const cacheOf = <T>(name: string): TypedCache<T> => typedCache(cache, `${base} ${name}`, now);
    const cachedSite = readThrough<SiteInfo>(cacheOf("site"));
    async function site(asker: Asker): Promise<SiteInfo> {
      const info = await cachedSite("", asker, () =>
        connection.query(SITE_QUERY, SiteAnswer, asker),
      );
      if (info.licence && !source.licence) source = { ...source, licence: info.licence };
      return info;
    }
    const pages = livePages({
      base,
      connection,
      site,
      cached: readThrough(cacheOf(`page ${LINK_RULES_VERSION}`), count),
      texts: keptTexts(setting.textCache, base),
    });
    const ownPool = source.kind === "wikipedia" ? setting.pools[lang] : undefined;
    const pool = ownPool && ownPool !== englishPool ? indexTitles(ownPool) : englishIndex;
    const { lookUp, isLinkedTo } = liveArticles({
      connection,
      site,
      pool,
      articles: cacheOf("article"),
      linked: cacheOf("linked"),
    });

    async function wellKnown(random: () => number): Promise<readonly string[]> {
      const sample = shuffled(ownPool ?? englishPool, random).slice(0, TITLES_PER_CALL);
      if (ownPool) return sample;
      const titles = await translateTitles(connectTo(setting, POOL_LANGUAGE), sample, lang);
      // Wikipedia's own random pages are obscure, and not all are fit for a workplace.
      if (source.kind === "wikipedia" || titles.length >= ENOUGH_WELL_KNOWN) return titles;
      return shuffled(await randomArticles(connection), random);
    }

    return {
      // It has its licence once the wiki has been asked anything, and so before any game opens.
      get source() {
        return source;
      },
      lang,
      ...pages,
      canonical: async (typed) => (await lookUp(typed)).map((article) => article?.title),
      lookUp,
      isLinkedTo,
      wellKnown,
      ...liveSearch({
        connection,
        site,
        pool: ownPool ? pool : indexTitles([]),
        results: cacheOf("search"),
      }),
      roomInMs: allowance.roomInMs,
    };
  }

  return (lang) => opened.memo(lang);
}

export function connectTo(setting: MediaWikiSetting, lang: string): Connection {
  const base = baseOf(setting, lang);
  const onLimited = (): void => setting.count?.("limited");
  return connectToWiki({ ...setting, base, source: sourceAt(base), onLimited });
}

export function randomArticles(connection: Connection): Promise<readonly string[]> {
  const params = { generator: "random", grnnamespace: "0", grnlimit: `${TITLES_PER_CALL}` };
  return connection.query(params, Generated, { priority: "setup" });
}

/** Those of the pool's titles that exist in a language, as that language calls them. */
async function translateTitles(
  english: Connection,
  titles: readonly string[],
  lang: string,
): Promise<readonly string[]> {
  const params = { prop: "langlinks", lllang: lang, lllimit: "max" };
  const pages = await queryTitles(english, titles, params, { priority: "setup" });
  const carried = pages.map(
    (page) => (lang === POOL_LANGUAGE ? page : page?.langlinks?.[0])?.title,
  );
  // A link to a section means that the language has no article of its own on the subject.
  return [...new Set(carried.filter((title) => title !== undefined))].filter(
    (title) => !title.includes("#"),
  );
}

function baseOf({ url }: MediaWikiSetting, lang: string): string {
  const code = Language.safeParse(lang);
  if (code.success) return url.replaceAll("{lang}", code.data);
  throw new ServiceError(WIKI_FAULT_WORDS.notALanguage, { service: "wiki", transient: false });
}

function sourceAt(base: string): Source {
  const { host, hostname, origin } = new URL(base);
  return hostname.endsWith(".wikipedia.org")
    ? { kind: "wikipedia", name: "Wikipedia", articleBase: `${origin}/wiki/` }
    : { kind: "mediawiki", name: host, articleBase: `${base}/index.php?title=` };
}

import type { Redis } from "ioredis";
import { duration } from "../../core/format.ts";
import { userAgent } from "../../core/package.ts";
import { ServiceError } from "../../core/service-error.ts";
import {
  createAllowance,
  REQUEST_TIMEOUT_MS,
  WIKIMEDIA_REQUESTS_PER_MINUTE,
} from "../../core/wiki/mediawiki/allowance.ts";
import { CACHE_BYTES, KEEP_MS, localCache } from "../../core/wiki/mediawiki/cache.ts";
import { warmConnections } from "../../core/wiki/mediawiki/connection.ts";
import { TEXT_CACHE_BYTES, TEXT_KEEP_MS } from "../../core/wiki/mediawiki/kept-texts.ts";
import {
  connectTo,
  type MediaWikiSetting,
  mediaWikis,
  randomArticles,
} from "../../core/wiki/mediawiki/mediawiki.ts";
import { localMeter } from "../../core/wiki/mediawiki/meter.ts";
import { type Pools, readPools } from "../../core/wiki/pool.ts";
import type { Source, Wiki, Wikis } from "../../core/wiki/wiki.ts";
import { sharedCache } from "../../jobs/redis/shared-cache.ts";
import { sharedMeter } from "../../jobs/redis/shared-meter.ts";
import type { Finding } from "../adapter.ts";
import { InputError, type Settings } from "../settings.ts";
import {
  checkPack,
  checkSnapshots,
  openSetPack,
  openSnapshots,
  type WikiVerdict,
} from "./disk-wikis.ts";

const WIKIPEDIA = "https://{lang}.wikipedia.org/w";
const WIKIMEDIA_HOST =
  /(^|\.)(wiki(pedia|media|books|news|quote|source|versity|voyage|data)|wiktionary|mediawiki)\.org$/;

interface Shared {
  readonly redis: Redis;
  readonly count?: MediaWikiSetting["count"];
}

export interface OpenWikis {
  readonly wikis: Wikis;
  /** Those on disk, and the live one in the default language. */
  readonly sources: readonly Source[];
  /** What has gone wrong with their files since they were opened, in words for the operator. */
  faults(): string[];
  close(): Promise<void>;
}

/**
 * A pack if one is set. Else each language's snapshot, and the live wiki, if one is set, for the
 * other languages. With none of these, the practice wiki.
 */
export async function openWikis(settings: Settings, shared?: Shared): Promise<OpenWikis> {
  const pools = await readPools();
  const setting = isLive(settings) ? liveSetting(settings, pools, shared) : undefined;
  const live = setting && mediaWikis(setting);
  const onDisk = isPack(settings)
    ? [await openSetPack(settings, pools)]
    : await openSnapshots(settings, pools);
  const inLanguage = (lang: string): Wiki | undefined =>
    onDisk.find(({ wiki }) => wiki.lang === lang)?.wiki;
  return {
    wikis(lang) {
      const wiki =
        inLanguage(lang) ?? live?.(lang) ?? inLanguage(settings.WIKI_LANG) ?? onDisk[0]?.wiki;
      if (!wiki) throw new Error("No wiki is open.");
      return wiki;
    },
    sources: [...onDisk.map(({ wiki }) => wiki), ...(live ? [live(settings.WIKI_LANG)] : [])].map(
      ({ source }) => source,
    ),
    faults: () => onDisk.flatMap(({ faults }) => faults()),
    async close() {
      await Promise.all([setting?.dispatcher.destroy(), ...onDisk.map(({ close }) => close())]);
    },
  };
}

/** For `doctor`: every wiki in use. A live one is asked past the cache, through both its APIs. */
export async function checkWiki(settings: Settings): Promise<Finding> {
  const checks = [
    isPack(settings) ? checkPack(settings) : checkSnapshots(settings),
    ...(isLive(settings) ? [checkLive(settings)] : []),
  ];
  const verdicts = (await Promise.all(checks.map((check) => check.catch(asVerdict)))).flat();
  const worst = (["failed", "warning"] as const).find((status) =>
    verdicts.some((verdict) => verdict.status === status),
  );
  const detail = verdicts.map((verdict) => verdict.detail).join(" ");
  const unreachable = verdicts.some((verdict) => verdict.unreachable);
  return { service: "Wiki", status: worst ?? "ok", detail, ...(unreachable && { unreachable }) };
}

function asVerdict(error: unknown): WikiVerdict {
  if (!(error instanceof ServiceError || error instanceof InputError)) throw error;
  const unreachable = error instanceof ServiceError && error.failure.transient;
  return { status: "failed", detail: error.message, unreachable };
}

async function checkLive(settings: Settings): Promise<WikiVerdict> {
  const setting = liveSetting(settings, {});
  const startedAt = performance.now();
  try {
    const wiki = mediaWikis(setting)(settings.WIKI_LANG);
    const [title] = await randomArticles(connectTo(setting, settings.WIKI_LANG));
    const page = title === undefined ? undefined : await wiki.page(title, "setup");
    if (!page) {
      const detail = `${wiki.source.name} answers, but gave no article. Check WIKI_URL and WIKI_LANG.`;
      return { status: "failed", detail };
    }
    const took = duration(performance.now() - startedAt);
    return { status: "ok", detail: `${wiki.source.name} (${wiki.lang}) gave a page in ${took}.` };
  } finally {
    await setting.dispatcher.destroy();
  }
}

function isPack(settings: Settings): boolean {
  return Boolean(settings.WIKI_PACK) || (!isLive(settings) && settings.WIKI_SNAPSHOT.length === 0);
}

function isLive(settings: Settings): boolean {
  return !settings.WIKI_PACK && Boolean(settings.WIKI_CONTACT || settings.WIKI_URL);
}

function liveSetting(settings: Settings, pools: Pools, shared?: Shared): MediaWikiSetting {
  const url = settings.WIKI_URL ?? WIKIPEDIA;
  const isWikimedia = WIKIMEDIA_HOST.test(new URL(url.replaceAll("{lang}", "en")).hostname);
  if (isWikimedia && !settings.WIKI_CONTACT) {
    throw new InputError("Wikimedia asks who is calling. Set WIKI_CONTACT to your email address.");
  }
  const perMinute =
    settings.WIKI_REQUESTS_PER_MINUTE ?? (isWikimedia ? WIKIMEDIA_REQUESTS_PER_MINUTE : undefined);
  return {
    url,
    userAgent: userAgent(settings.WIKI_CONTACT),
    timeoutMs: REQUEST_TIMEOUT_MS,
    dispatcher: warmConnections(),
    allowance: createAllowance(
      shared ? sharedMeter(shared.redis) : localMeter(Date.now),
      perMinute,
    ),
    cache: shared
      ? sharedCache(shared.redis, { bytes: CACHE_BYTES, keepMs: KEEP_MS })
      : localCache(),
    textCache: shared
      ? sharedCache(shared.redis, { bytes: TEXT_CACHE_BYTES, keepMs: TEXT_KEEP_MS }, "texts")
      : localCache(),
    pools,
    now: Date.now,
    count: shared?.count,
  };
}

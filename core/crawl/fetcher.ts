import { lookup } from "node:dns/promises";
import { LRUCache } from "lru-cache";
import { userAgent } from "../package.ts";
import type { Link } from "../reading/content.ts";
import { decodedText } from "../reading/hunt-pages.ts";
import { Unreadable } from "../reading/unreadable.ts";
import { siteOf } from "../reading/web-address.ts";
import { type Client, type Download, download, MAX_PAGE_BYTES, type Wanted } from "./download.ts";
import { guardedAgent, isPublicAddress, type Resolver } from "./guard.ts";
import { foldersOf, listedPages } from "./listing.ts";
import { fetchRobots, type Robots } from "./robots.ts";

const PAGE_TIMEOUT_MS = 10_000;

/** For llms.txt and all the sitemaps together, since the first page waits for them. */
const LISTING_TIMEOUT_MS = 4000;

/** Longer than a hunt, and well inside the day for which RFC 9309 lets robots.txt be kept. */
const CACHE = { max: 100, ttl: 10 * 60_000, ignoreFetchAbort: true };

interface FetcherOptions {
  /** Only the operator's own command line may name a local address. */
  readonly allowLocal: boolean;
  /** The operator's, for the User-Agent. */
  readonly contact?: string | undefined;
  readonly resolver?: Resolver;
  readonly isPublic?: (address: string) => boolean;
  readonly timeoutMs?: number;
}

export interface WebPage {
  /** After redirects. */
  readonly url: string;
  readonly isHtml: boolean;
  readonly text: string;
  /** The Refresh header. */
  readonly refresh: string | undefined;
  /** Whether the site has set a cookie for this address. */
  readonly hasCookies: boolean;
  /** Opens this page's frame or the target of its refresh, with its cookies, as `page` would. */
  follow(url: string): Promise<WebPage>;
}

/** Reads sites other than the wiki. It never leaves the site of the address that it is given. */
export interface Fetcher {
  /** Fails with `Unreadable`. */
  page(url: string): Promise<WebPage>;
  /**
   * The pages in the llms.txt and the sitemaps of each folder that holds an address, but for the
   * folders that also hold `listedBefore`. Never fails.
   */
  listed(url: string, listedBefore?: string): Promise<readonly Link[]>;
  /** The rules of an address's origin. Fails with `Unreadable`. */
  robots(url: string): Promise<Robots>;
  close(): Promise<void>;
}

export function createFetcher(options: FetcherOptions): Fetcher {
  const { allowLocal, contact, isPublic = isPublicAddress, timeoutMs = PAGE_TIMEOUT_MS } = options;
  const resolver = options.resolver ?? ((hostname) => lookup(hostname, { all: true }));
  const client: Client = {
    dispatcher: guardedAgent(resolver, (address) => allowLocal || isPublic(address)),
    userAgent: userAgent(contact),
    timeoutMs,
  };
  const rules = new LRUCache<string, Robots>({
    ...CACHE,
    fetchMethod: (origin) => fetchRobots(client, origin),
  });
  const robots = (url: string): Promise<Robots> => rules.forceFetch(new URL(url).origin);

  /** A download that stays on the site of `from`, and within robots.txt. */
  function get(
    address: string,
    from: string,
    wanted: Pick<Wanted, "reads" | "cookies">,
    withinMs = timeoutMs,
  ): Promise<Download> {
    async function permit(url: string): Promise<void> {
      if (siteOf(url) !== siteOf(from)) {
        throw new Unreadable("off-site", { host: new URL(url).host });
      }
      if (!(await robots(url)).allows(url)) throw new Unreadable("robots");
    }
    const limits = { maxBytes: MAX_PAGE_BYTES, permit };
    return download({ ...client, timeoutMs: withinMs }, address, { ...wanted, ...limits });
  }

  /** Cookies last only as long as one page takes to load, so no hunt is sent another's. */
  async function page(address: string, from?: Download): Promise<WebPage> {
    const wanted = { reads: isText, cookies: from?.cookies };
    const got = await get(address, from?.url ?? address, wanted);
    if (got.status >= 300) throw refusal(got.status);
    if (got.cut) throw new Unreadable("too-large", { limit: MAX_PAGE_BYTES });
    return {
      url: got.url,
      isHtml: isHtml(got.type),
      text: await decodedText(got),
      refresh: got.refresh,
      hasCookies: (await got.cookies.getCookies(got.url)).length > 0,
      follow: (next) => page(next, got),
    };
  }

  return {
    robots,
    page: (address) => page(address),
    async listed(url, listedBefore): Promise<readonly Link[]> {
      const found = await robots(url).catch(() => undefined);
      if (!found) return [];
      const deadline = Date.now() + Math.min(timeoutMs, LISTING_TIMEOUT_MS);
      const done = listedBefore === undefined ? [] : foldersOf(listedBefore);
      const folders = foldersOf(url).filter((folder) => !done.includes(folder));
      // Many sites answer every unknown path with their home page, which lists nothing.
      const wanted = { reads: (type: string): boolean => !isHtml(type) };
      return listedPages(folders, found.sitemaps, (file) =>
        get(file, url, wanted, Math.max(0, deadline - Date.now())),
      );
    },
    close: () => client.dispatcher.destroy(),
  };
}

function isHtml(type: string): boolean {
  return type === "text/html" || type === "application/xhtml+xml";
}

function isText(type: string): boolean {
  return isHtml(type) || /^text\/(plain|(x-)?markdown)$/.test(type);
}

function refusal(httpStatus: number): Unreadable {
  if (httpStatus === 404 || httpStatus === 410) return new Unreadable("missing", { httpStatus });
  return new Unreadable(httpStatus >= 500 ? "unreachable" : "refused", { httpStatus });
}

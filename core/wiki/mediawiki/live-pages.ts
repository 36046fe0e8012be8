import { Unreadable } from "../../reading/unreadable.ts";
import { ServiceError } from "../../service-error.ts";
import { fetchedPage, fetchedText } from "../page-threads.ts";
import { isArticle, type Site } from "../site.ts";
import { decodeTitle, isLegalTitle } from "../titles.ts";
import type { ArticleText, Page, Wiki } from "../wiki.ts";
import { WIKI_FAULT_WORDS } from "../words.ts";
import type { Asker, Connection, WikiResponse } from "./connection.ts";
import type { KeptTexts, Revision } from "./kept-texts.ts";
import { type CachedRead, singleFlight } from "./read-through.ts";

/** A title is normalised in one step and redirected in another. A longer chain is broken. */
const MAX_REDIRECTS = 4;

/** What one title gave: a page, a redirect, or neither when there is no such article. */
interface Fetched {
  readonly page?: Page;
  readonly redirect?: string;
  readonly etag?: string | undefined;
}

interface PageSetting {
  readonly base: string;
  readonly connection: Connection;
  readonly site: (asker: Asker) => Promise<Site>;
  readonly cached: CachedRead<Fetched>;
  readonly texts: KeptTexts;
}

/**
 * Reads pages from the REST API. Each step of a redirect is cached under its own title. A page's
 * links and its text share one request. Racers read no text, so none is kept for their requests.
 */
export function livePages(setting: PageSetting): Pick<Wiki, "page" | "text"> {
  const { base, connection, texts } = setting;
  const merged = singleFlight<ArticleText | undefined>();
  const urlOf = (title: string): string =>
    `${base}/rest.php/v1/page/${encodeURIComponent(title.replaceAll(" ", "_"))}/html`;

  async function fetchOne(title: string, asker: Asker, stale?: Fetched): Promise<Fetched> {
    const mayRead = asker.priority !== "racer";
    // "Not modified" would leave a reader to ask again for the text.
    const lacksText = mayRead && stale?.page && !(await texts.has({ title, etag: stale.etag }));
    const [answer, site] = await Promise.all([
      connection.get("rest", urlOf(title), asker, lacksText ? undefined : stale?.etag),
      setting.site(asker),
    ]);
    const { status, body } = answer;
    if (status === 304 && stale) return stale;
    if (status !== 200) return withoutPage(answer, urlOf(title));
    const reading = await fetchedPage(body, site).catch((error: unknown) => {
      if (!(error instanceof Unreadable)) throw error;
      const failure = { service: "wiki", transient: false } as const;
      throw new ServiceError(WIKI_FAULT_WORDS.tooLarge({ title }), failure);
    });
    if (!reading) throw connection.garbled();
    const etag = answer.header("etag");
    if ("redirect" in reading) return { ...reading, etag };
    if (!isArticle(site, reading.page.title)) return {};
    if (mayRead) await texts.set({ title: reading.page.title, etag }, body);
    return { ...reading, etag };
  }

  function withoutPage(answer: WikiResponse, url: string): Fetched {
    const { status, body } = answer;
    if (status >= 300 && status < 400) return redirectIn(answer, url);
    if (status !== 400 && status !== 404) throw connection.garbled();
    const isAboutTitle = answer.header("content-type")?.includes("json");
    if (isAboutTitle && !body.includes("rest-no-match")) return {};
    throw connection.notAWiki();
  }

  /** Only a title is taken from a redirect, so that no request ever leaves this wiki. */
  function redirectIn(answer: WikiResponse, url: string): Fetched {
    const location = answer.header("location");
    if (location === undefined || !URL.canParse(location, url)) throw connection.garbled();
    const { host, pathname } = new URL(location, url);
    const title = /\/v1\/page\/([^/]+)\/html$/.exec(pathname)?.[1];
    return title && host === new URL(url).host ? { redirect: decodeTitle(title) } : {};
  }

  async function follow(first: string, asker: Asker): Promise<Fetched> {
    let next = first;
    for (let step = 0; step <= MAX_REDIRECTS && isLegalTitle(next); step++) {
      const title = next;
      const fetched = await setting.cached(title, asker, (stale) => fetchOne(title, asker, stale));
      if (fetched.redirect === undefined) return fetched;
      next = fetched.redirect;
    }
    return {};
  }

  /** Undefined if the page has moved or gone since its links were read. */
  async function fetchHtml(title: string, asker: Asker): Promise<Buffer | undefined> {
    const answer = await connection.get("rest", urlOf(title), asker);
    if (answer.status === 200) return answer.body;
    withoutPage(answer, urlOf(title));
    return undefined;
  }

  async function readText(revision: Revision, asker: Asker): Promise<ArticleText | undefined> {
    const kept = (await texts.get(revision)) ?? (await fetchHtml(revision.title, asker));
    if (!Buffer.isBuffer(kept)) return kept;
    const site = await setting.site(asker);
    const text = await fetchedText(kept, site);
    // A redirect has no text, but a garbled answer is worth asking for again.
    if (!text && !(await fetchedPage(kept, site))) throw connection.garbled();
    if (text) await texts.set(revision, text);
    return text;
  }

  return {
    page: async (title, priority) => (await follow(title, { priority })).page,
    async text(typed, priority) {
      const { page, etag } = await follow(typed, { priority });
      if (!page) return undefined;
      return merged(page.title, { priority }, () =>
        readText({ title: page.title, etag }, { priority }),
      );
    },
  };
}

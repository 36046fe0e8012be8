import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { Link } from "../reading/content.ts";
import type { Encoded } from "../reading/decode.ts";
import { decodedText, markdownContent, sitemapEntries } from "../reading/hunt-pages.ts";
import { Unreadable } from "../reading/unreadable.ts";
import { siteOf, webAddress } from "../reading/web-address.ts";
import { type Download, MAX_PAGE_BYTES } from "./download.ts";

const MAX_LISTED = 300;

/** An index can name 50,000 sitemaps. */
const MAX_SITEMAPS = 5;

/** A manual lives near the top of its site, as /docs/ or /en/stable/ do. */
const MAX_FOLDER_DEPTH = 3;

/** Room for the first 300 entries, and too little to be refused as too much markup. */
const MAX_LIST_LENGTH = 250_000;

/** Room for them in a sitemap that gives each page in many languages. More would hold up other jobs. */
const MAX_SITEMAP_BYTES = 2_000_000;

const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

/** Fails with `Unreadable`. */
type GetFile = (url: string) => Promise<Download>;

/** The folders that hold an address, from its own up to the root. "/guide" may be a folder too. */
export function foldersOf(url: string): readonly string[] {
  const { origin, pathname } = new URL(url);
  const path = pathname.replace(/[^/]*\.[a-z]+$/i, "");
  const names = path.split("/").filter(Boolean).slice(0, MAX_FOLDER_DEPTH);
  const below = names.map((_, at) => `${origin}/${names.slice(0, at + 1).join("/")}/`);
  return [...below.reverse(), `${origin}/`];
}

/** The first pages that some folders of a site list, in each one's llms.txt and then its sitemaps. */
export async function listedPages(
  folders: readonly string[],
  robotsSitemaps: readonly string[],
  get: GetFile,
): Promise<readonly Link[]> {
  const lists = folders.flatMap((folder) => {
    const isNamed = new URL(folder).pathname === "/" && robotsSitemaps.length > 0;
    const sitemaps = isNamed ? robotsSitemaps : [`${folder}sitemap.xml`];
    return [describedPages(folder, get), mappedPages(sitemaps, folder, get)];
  });
  return (await Promise.all(lists)).flat().slice(0, MAX_LISTED);
}

async function describedPages(folder: string, get: GetFile): Promise<readonly Link[]> {
  try {
    const file = await get(`${folder}llms.txt`);
    const text = await decodedText(startOf(file));
    const { links } = await markdownContent(text.slice(0, MAX_LIST_LENGTH), file.url);
    return links.filter(({ address }) => siteOf(address) === siteOf(folder));
  } catch (error) {
    return listsNothing(error);
  }
}

async function mappedPages(
  sitemaps: readonly string[],
  folder: string,
  get: GetFile,
): Promise<Link[]> {
  const onSite = (hrefs: readonly string[]): string[] =>
    hrefs
      .flatMap((href) => webAddress(href, folder) ?? [])
      .filter((address) => siteOf(address) === siteOf(folder));
  const waiting = onSite(sitemaps);
  const pages: string[] = [];
  for (let next = 0; next < MAX_SITEMAPS && pages.length < MAX_LISTED; next++) {
    const url = waiting[next];
    if (url === undefined) break;
    const entries = await get(url)
      .then(unpacked)
      .then((file) => sitemapEntries(startOf(file), MAX_LISTED))
      .catch(listsNothing);
    for (const { href, isSitemap } of entries)
      (isSitemap ? waiting : pages).push(...onSite([href]));
  }
  return pages.map((address) => ({ address, title: "" }));
}

/** A site need not list its pages, so a list that cannot be read is an empty one. */
function listsNothing(error: unknown): [] {
  if (error instanceof Unreadable) return [];
  throw error;
}

/** A `.xml.gz` is a gzipped file, which HTTP hands over as it is. A broken one lists nothing. */
async function unpacked(file: Encoded): Promise<Encoded> {
  if (!GZIP_MAGIC.equals(file.body.subarray(0, GZIP_MAGIC.length))) return file;
  // The sitemap protocol allows 50 MB unpacked.
  const limit = { maxOutputLength: 5 * MAX_PAGE_BYTES };
  const body = await promisify(gunzip)(file.body, limit).catch(() => Buffer.alloc(0));
  return { body, type: "application/xml", charset: undefined };
}

/** A copy, since sending a thread part of a buffer would send all of it. */
function startOf({ body, type, charset }: Encoded): Encoded {
  return { body: new Uint8Array(body.subarray(0, MAX_SITEMAP_BYTES)), type, charset };
}

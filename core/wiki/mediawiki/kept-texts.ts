import { promisify } from "node:util";
import { constants, deflateRaw, inflateRaw } from "node:zlib";
import { LINK_RULES_VERSION } from "../page-reader.ts";
import type { ArticleText } from "../wiki.ts";
import type { Cache } from "./cache.ts";

/** Some 3,000 documents, or 700 pages that were fetched and never read. */
export const TEXT_CACHE_BYTES = 64_000_000;
/** As long as a challenge stays open. */
export const TEXT_KEEP_MS = 86_400_000;

/** Raise this when documents are read differently, since entries are trusted as they are read. */
const DOCUMENT_VERSION = 3;

/** An entry's first letter says which it holds. */
const [HTML, DOCUMENT] = ["h", "d"];

const compress = promisify(deflateRaw);
const expand = promisify(inflateRaw);

/** One version of a page. */
export interface Revision {
  readonly title: string;
  readonly etag: string | undefined;
}

/**
 * One compressed copy of each page's text, for all races. It is the HTML as it was fetched until
 * someone first reads it, and their document after that.
 */
export interface KeptTexts {
  has(revision: Revision): Promise<boolean>;
  get(revision: Revision): Promise<Buffer | ArticleText | undefined>;
  set(revision: Revision, text: Buffer | ArticleText): Promise<void>;
}

export function keptTexts(cache: Cache, base: string): KeptTexts {
  const keyOf = ({ title, etag }: Revision): string =>
    [DOCUMENT_VERSION, LINK_RULES_VERSION, base, title, etag].join(" ");
  return {
    has: async (revision) => (await cache.get(keyOf(revision))) !== undefined,
    async get(revision) {
      const packed = await cache.get(keyOf(revision));
      if (packed === undefined) return undefined;
      const bytes = await expand(Buffer.from(packed.slice(1), "base64"));
      return packed.startsWith(HTML) ? bytes : JSON.parse(bytes.toString());
    },
    async set(revision, text) {
      const isHtml = Buffer.isBuffer(text);
      // A player waits while the HTML is packed, and most of it is never read.
      const packed = await (isHtml
        ? compress(text, { level: constants.Z_BEST_SPEED })
        : compress(JSON.stringify(text)));
      await cache.set(keyOf(revision), (isHtml ? HTML : DOCUMENT) + packed.toString("base64"));
    },
  };
}

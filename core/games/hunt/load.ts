import type { Fetcher } from "../../crawl/fetcher.ts";
import { wholePage } from "../../crawl/whole-page.ts";
import type { Meter } from "../../models/meter.ts";
import { type Content, type Link, tidy } from "../../reading/content.ts";
import { documentBlocks } from "../../reading/hunt-pages.ts";
import { Unreadable } from "../../reading/unreadable.ts";
import { siteOf } from "../../reading/web-address.ts";
import { articleUrl, type Wiki } from "../../wiki/wiki.ts";

/** A page, with only the links that stay on its site. */
export interface HuntPage extends Content {
  /** After redirects. */
  readonly address: string;
  readonly url: string | undefined;
  /** The pages that the site lists, which count as links of the first page. */
  readonly listed: readonly Link[];
  /** Whether robots.txt lets a link be followed. */
  allows(link: Link): boolean;
}

export async function loadArticle(title: string, wiki: Wiki, meter: Meter): Promise<HuntPage> {
  // Open races come first in the wiki's allowance.
  const text = await meter.load(() => wiki.text(title, "setup"));
  if (!text) throw new Unreadable("missing", { wiki: wiki.source.name });
  const { page, document } = text;
  return {
    address: page.title,
    url: articleUrl(wiki.source, page.title),
    title: page.title,
    blocks: await documentBlocks(document),
    links: document.links.map((link) => ({ address: link, title: tidy(link) })),
    listed: [],
    allows: () => true,
  };
}

export async function loadWebPage(
  address: string,
  fetcher: Fetcher,
  meter: Meter,
  isFirst: boolean,
): Promise<HuntPage> {
  const [first, listedAtStart] = await meter.load(() =>
    Promise.all([fetcher.page(address), isFirst ? fetcher.listed(address) : []]),
  );
  const { url, ...content } = await wholePage(first, meter.load);
  // A start often leads to another folder or host, such as /v2/ or docs., with lists of its own.
  const listedAtEnd = isFirst ? await meter.load(() => fetcher.listed(url, address)) : [];
  const robots = await fetcher.robots(url);
  const site = siteOf(url);
  return {
    address: url,
    url,
    title: content.title || url,
    blocks: content.blocks,
    links: content.links.filter((link) => siteOf(link.address) === site),
    listed: [...listedAtEnd, ...listedAtStart],
    allows: (link) => robots.allows(link.address),
  };
}

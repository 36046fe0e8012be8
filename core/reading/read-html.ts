import { type Content, type Link, label, type TextBlock } from "./content.ts";
import { type Element, findAll, parseHtml } from "./html-tree.ts";
import { readDocument } from "./read-document.ts";
import { textOf } from "./read-text.ts";
import { textBlocksOf } from "./text-blocks.ts";
import { Unreadable } from "./unreadable.ts";
import { siteOf, webAddress } from "./web-address.ts";

/** More than the longest index of a big manual, and still quick to rank. */
const MAX_ANCHORS = 20_000;

/** Where a page sends the browser by itself. */
interface Refresh {
  readonly address: string;
  readonly delaySeconds: number;
}

export interface HtmlContent extends Content {
  /** The addresses of its frames and iframes. */
  readonly frames: readonly string[];
  readonly refresh: Refresh | undefined;
}

export function readHtml(html: string, url: string): HtmlContent {
  const { root, hasScripts } = parseHtml(html);
  const content = readTree(root, url);
  const leadsOn =
    content.refresh !== undefined || content.frames.some((frame) => siteOf(frame) === siteOf(url));
  if (hasScripts && !leadsOn && isShell(content.blocks, content.links, url)) {
    throw new Unreadable("needs-javascript");
  }
  return content;
}

export function readTree(root: Element, url: string): HtmlContent {
  const notable = findAll(root, ({ tag }) => /^(a|area|base|title|meta|i?frame)$/.test(tag));
  const named = (name: string): Element[] => notable.filter(({ tag }) => tag === name);
  const base = webAddress(named("base")[0]?.attributes.href ?? url, url) ?? url;
  const anchors = [...named("a"), ...named("area")].slice(0, MAX_ANCHORS);
  for (const anchor of anchors) anchor.link = addressOf(anchor, base);
  const links = anchors.flatMap(linkOf);
  const addresses = [...new Set(links.map(({ address }) => address))];
  const frames = [...named("frame"), ...named("iframe")].flatMap(
    ({ attributes: { src } }) => (src && webAddress(src, base)) || [],
  );
  const meta = named("meta").find(({ attributes }) =>
    /^\s*refresh\s*$/i.test(attributes["http-equiv"] ?? ""),
  );
  const title = named("title")[0] ?? findAll(root, ({ tag }) => tag === "h1")[0];
  return {
    title: title ? label(textOf(title)) : "",
    blocks: textBlocksOf(readDocument(root, addresses)),
    links,
    frames,
    refresh: readRefresh(meta?.attributes.content, url, base),
  };
}

/** Reads a Refresh header or its meta tag: "0; url='/next'", "5,/next", or "30" for the same page. */
export function readRefresh(
  value: string | undefined,
  url: string,
  base = url,
): Refresh | undefined {
  const [, delay, rest = ""] = /^\s*([\d.]+)[\s;,]*(?:url\s*=\s*)?(.*)/is.exec(value ?? "") ?? [];
  if (delay === undefined) return undefined;
  const href = /^(["'])(.*?)(?:\1|$)/s.exec(rest)?.[2] ?? rest;
  const address = href === "" ? url : webAddress(href, base);
  return address ? { address, delaySeconds: Math.floor(Number(delay)) || 0 } : undefined;
}

/** A shell leads nowhere on its site, and says "Loading…" or asks for JavaScript, if anything. */
function isShell(blocks: readonly TextBlock[], links: readonly Link[], url: string): boolean {
  if (blocks.length > 5 || links.some(({ address }) => siteOf(address) === siteOf(url))) {
    return false;
  }
  const text = blocks.flatMap(({ fields }) => fields.map((field) => field.text)).join(" ");
  return text.length < 20 || (text.length < 300 && /javascript/i.test(text));
}

function addressOf({ attributes: { href } }: Element, base: string): string | undefined {
  return href === undefined || href.startsWith("#") ? undefined : webAddress(href, base);
}

function linkOf(anchor: Element): Link[] {
  if (anchor.link === undefined) return [];
  const { title = "", alt, "aria-label": spoken = alt ?? "" } = anchor.attributes;
  const words = textOf(anchor) || spoken;
  const named = title.includes(words) ? title : `${words} ${title}`;
  return [{ address: anchor.link, title: label(named) }];
}

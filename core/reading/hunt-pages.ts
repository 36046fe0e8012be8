// Reads pages for a hunter without holding the event loop.

import { setImmediate as nextTurn } from "node:timers/promises";
import { moduleAt } from "../threads.ts";
import type { Content, TextBlock } from "./content.ts";
import { decode, type Encoded } from "./decode.ts";
import type { TextDocument } from "./document.ts";
import { readBlocks, readEncoded, readHtml, readMarkdown, readSitemap } from "./hunt-readers.ts";
import { readingThreads, SHORT_PAGE_LENGTH } from "./off-loop.ts";
import type { HtmlContent } from "./read-html.ts";
import type { SitemapEntry } from "./read-sitemap.ts";

/** Crafted Markdown takes time as the square of its length, and 20 KB of it takes seconds. */
const SHORT_MARKDOWN_LENGTH = 1000;

const offLoop = readingThreads(moduleAt("./hunt-readers", import.meta.url));

export async function decodedText({ body, type, charset }: Encoded): Promise<string> {
  const file = { body, type, charset };
  if (body.length < SHORT_PAGE_LENGTH) return decode(file);
  return (await offLoop(readEncoded, file)).slices.join("");
}

/** The first `most` of them. */
export async function sitemapEntries(
  file: Encoded,
  most: number,
): Promise<readonly SitemapEntry[]> {
  const isShort = file.body.length < SHORT_PAGE_LENGTH;
  return (isShort ? readSitemap(file, most) : await offLoop(readSitemap, file, most)).entries;
}

export async function htmlContent(html: string, url: string): Promise<HtmlContent> {
  return html.length < SHORT_PAGE_LENGTH ? readHtml(html, url) : offLoop(readHtml, html, url);
}

export async function markdownContent(text: string, url: string): Promise<Content> {
  if (text.length < SHORT_MARKDOWN_LENGTH) return readMarkdown(text, url);
  return offLoop(readMarkdown, text, url);
}

export async function documentBlocks(document: TextDocument): Promise<readonly TextBlock[]> {
  // The caller has just taken the document in, which takes as long as this does.
  await nextTurn();
  const json = JSON.stringify(document);
  const read = json.length < SHORT_PAGE_LENGTH ? readBlocks(json) : await offLoop(readBlocks, json);
  return read.blocks;
}

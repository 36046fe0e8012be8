// Reads a wiki's pages without holding the event loop. A snapshot has threads of its own.

import type { TextDocument } from "../reading/document.ts";
import { readingThreads, SHORT_PAGE_LENGTH } from "../reading/off-loop.ts";
import { moduleAt } from "../threads.ts";
import {
  type PageOrRedirect,
  readFetchedPage,
  readFetchedText,
  readPlainText,
} from "./page-reader.ts";
import type { Site } from "./site.ts";
import type { ArticleText, Page } from "./wiki.ts";

const offLoop = readingThreads(moduleAt("./page-reader", import.meta.url));

export async function fetchedPage(html: Buffer, site: Site): Promise<PageOrRedirect | undefined> {
  if (html.length < SHORT_PAGE_LENGTH) return readFetchedPage(html, site);
  return offLoop(readFetchedPage, html, site);
}

export async function fetchedText(html: Buffer, site: Site): Promise<ArticleText | undefined> {
  if (html.length < SHORT_PAGE_LENGTH) return readFetchedText(html, site);
  return offLoop(readFetchedText, html, site);
}

export async function plainText(page: Page, paragraphs: readonly string[]): Promise<TextDocument> {
  const texts = [paragraphs, ...page.sections.map(({ links }) => links)].flat();
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  if (length < SHORT_PAGE_LENGTH) return readPlainText(page, paragraphs);
  return offLoop(readPlainText, page, paragraphs);
}

// What hunt-pages.ts runs on a thread.

import type { TextBlock } from "./content.ts";
import { decode, type Encoded } from "./decode.ts";
import { textBlocksOf } from "./text-blocks.ts";

export { readHtml } from "./read-html.ts";
export { readMarkdown } from "./read-markdown.ts";
export { readSitemap } from "./read-sitemap.ts";

/** A long list comes back from a thread over several turns of the event loop, and a string in one. */
export function readEncoded(file: Encoded): { readonly slices: readonly string[] } {
  return { slices: decode(file).match(/.{1,100000}/gs) ?? [] };
}

export function readBlocks(documentJson: string): { readonly blocks: readonly TextBlock[] } {
  return { blocks: textBlocksOf(JSON.parse(documentJson)) };
}

// What hunt-pages.ts runs on a thread.

import type { TextBlock } from "./content.ts";
import { textBlocksOf } from "./text-blocks.ts";

export { readHtml } from "./read-html.ts";
export { readMarkdown } from "./read-markdown.ts";

export function readBlocks(documentJson: string): { readonly blocks: readonly TextBlock[] } {
  return { blocks: textBlocksOf(JSON.parse(documentJson)) };
}

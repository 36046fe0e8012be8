import { type Block, type Button, heading, note, type Picker, text } from "../../../cards/card.ts";
import { clip } from "../../../format.ts";
import type { Credit } from "../../../reading/document.ts";
import { TITLE_LENGTH } from "../cards/pieces.ts";

/** The part of a panel that differs between reading a page and listing its links. */
export interface PageView {
  /** The title, and what there is to read under it. */
  readonly prose: readonly Block[];
  readonly caption: string;
  readonly picker: Picker;
  /** The ways to another passage, or to the other view. */
  readonly turns: readonly Button[];
}

export const NO_LINKS = "This page has no links. Go back.";

/** A page's title, which links to the article where that has an address. */
export function titleBlock(title: string, url: string | undefined): Block {
  const words = clip(title, TITLE_LENGTH);
  return url ? text([{ text: words, url, bold: true }]) : heading(words);
}

export function creditNote({ source, licence }: Credit): Block {
  return note(`From ${source} · ${licence}`);
}

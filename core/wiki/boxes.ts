// Boxes whose classes do not say what they are, told apart by their place and what they hold.

import type { Element } from "../reading/html-tree.ts";

/** What the reader has seen of such a box. */
export interface Box {
  /** "top" is a table above the first paragraph, "table" a later one, and "frame" a NavFrame. */
  readonly kind: "top" | "table" | "frame" | "screen-only";
  /** Set when the page's text is read too. */
  readonly element: Element | undefined;
  /** Its links, as a range of the page's. */
  readonly from: number;
  to: number;
  readonly followsReferences: boolean;
  /** The text before its first link. */
  label: string;
  /** How many dots and bars stand between its links. */
  separators: number;
  /** The length of its links' words, and of the other words after its first link. */
  linkedLength: number;
  plainLength: number;
  hasRows: boolean;
  linksToOwnPage: boolean;
}

const MAX_HATNOTE_LINKS = 6;
/** A few words and a colon: "Artículo principal:". */
const HATNOTE_LABEL = /\p{L}.{0,40}[:：]$/u;
const MIN_NAVBOX_SEPARATORS = 3;
const SEPARATOR = /[·•|・]/;

export function openBox(start: Pick<Box, "kind" | "element" | "from" | "followsReferences">): Box {
  const unseen = { label: "", separators: 0, hasRows: false, linksToOwnPage: false };
  return { ...start, to: start.from, linkedLength: 0, plainLength: 0, ...unseen };
}

export function addText(box: Box, text: string, isLinked: boolean): void {
  if (box.to === box.from) box.label += text;
  else if (SEPARATOR.test(text)) box.separators++;
  else box[isLinked ? "linkedLength" : "plainLength"] += text.trim().length;
}

/** Whether a screen-only box is one line that points to other articles. */
export function isHatnote({ from, to, label, hasRows }: Box): boolean {
  return !hasRows && to - from <= MAX_HATNOTE_LINKS && HATNOTE_LABEL.test(label.trim());
}

/** Whether a box under the last heading is a navbox, which lists the page among its kind. */
export function isNavbox(box: Box): boolean {
  const isRunOfLinks = box.separators >= Math.max(MIN_NAVBOX_SEPARATORS, (box.to - box.from) / 2);
  return box.linksToOwnPage || box.followsReferences || isRunOfLinks;
}

/** A NavFrame also folds away proofs and track lists, which are mostly plain words. */
export function isFoldedLinks({ kind, linkedLength, plainLength }: Box): boolean {
  return kind === "frame" && linkedLength > plainLength;
}

import { inWords, type Locale, type Marked, spansOf, type Text } from "../words/text.ts";

// A card is made of `Text`, which is in no language yet. `wordCard` turns it into a `Card<string>`,
// which is all that a renderer sees.

export type Line<T = Text> = readonly (T | Marked<T>)[];

export interface Bar<T = Text> {
  readonly title: T;
  readonly url?: string | undefined;
  /** From 0 to 1. */
  readonly value: number;
  /** The value as it is written: "59%" for a probability, "0.59" for a score. */
  readonly label: T;
  readonly picked: boolean;
}

/** A button. `click` is an opaque id of at most 80 safe characters, distinct within its card. */
export type Button<T = Text> =
  | { readonly label: T; readonly click: string; readonly style?: "primary" | "danger" }
  | { readonly label: T; readonly url: string };

export interface Choice<T = Text> {
  readonly label: T;
  readonly click: string;
}

/** The most links that a picker holds at once in a chat: four Discord selects, or one of Slack's. */
export const SCREEN_SIZE = 100;

export interface Picker<T = Text> {
  readonly type: "picker";
  /** One screen of links, or a search's matches, in reading order. Labels may be long. */
  readonly links: readonly (Choice<string> & { readonly section: T })[];
  /** At most 25 screens to jump to. Empty when one screen holds every link. */
  readonly screens: readonly (Choice<T> & { readonly current: boolean })[];
  /** Sent with typed text, this click filters the page's links. With none, it shows this screen. */
  readonly search: string;
}

export type Block<T = Text> =
  | { readonly type: "heading"; readonly text: T }
  | { readonly type: "text"; readonly lines: readonly Line<T>[] }
  /** Small print, without links. */
  | { readonly type: "note"; readonly text: T }
  | { readonly type: "bars"; readonly bars: readonly Bar<T>[] }
  /** At most five. */
  | { readonly type: "buttons"; readonly buttons: readonly Button<T>[] }
  | Picker<T>;

/** A message, or a private reply, that no platform has shaped yet. */
export interface Card<T = Text> {
  /** For notifications and screen readers. */
  readonly summary: T;
  readonly blocks: readonly Block<T>[];
}

/** A card, and every other builder here, leaves out the parts that are false or undefined. */
type Optional<T> = T | false | "" | undefined;

export function card(summary: Text, ...blocks: readonly Optional<Block>[]): Card {
  return { summary, blocks: blocks.filter(isShown) };
}

export function text(...lines: readonly Optional<Text>[]): Block {
  return { type: "text", lines: lines.flatMap((line) => (line ? [[line]] : [])) };
}

export function heading(words: Text): Block {
  return { type: "heading", text: words };
}

export function note(words: Text): Block {
  return { type: "note", text: words };
}

export function buttons(...row: readonly Optional<Button>[]): Block {
  return { type: "buttons", buttons: row.filter((button) => typeof button === "object") };
}

/** A card that says one thing. */
export function say(words: Text, ...more: readonly Optional<Block>[]): Card {
  return card(words, text(words), ...more);
}

/** A text with no lines, or a row with no buttons, is no block. */
function isShown(block: Optional<Block>): block is Block {
  if (!block) return false;
  if (block.type === "text") return block.lines.length > 0;
  return block.type !== "buttons" || block.buttons.length > 0;
}

export function wordCard({ summary, blocks }: Card, locale: Locale): Card<string> {
  return {
    summary: inWords(summary, locale),
    blocks: blocks.map((block) => wordBlock(block, locale)),
  };
}

export function wordButton(button: Button, locale: Locale): Button<string> {
  return { ...button, label: inWords(button.label, locale) };
}

function wordBlock(block: Block, locale: Locale): Block<string> {
  const said = (words: Text): string => inWords(words, locale);
  switch (block.type) {
    case "heading":
    case "note":
      return { ...block, text: said(block.text) };
    case "text":
      return { ...block, lines: block.lines.map((line) => spansOf(line, locale)) };
    case "bars":
      return {
        ...block,
        bars: block.bars.map((bar) => ({ ...bar, title: said(bar.title), label: said(bar.label) })),
      };
    case "buttons":
      return { ...block, buttons: block.buttons.map((button) => wordButton(button, locale)) };
    case "picker":
      return {
        ...block,
        links: block.links.map((link) => ({ ...link, section: said(link.section) })),
        screens: block.screens.map((screen) => ({ ...screen, label: said(screen.label) })),
      };
  }
}

export function plain(line: Line<string>): string {
  return line.map((span) => (typeof span === "string" ? span : span.text)).join("");
}

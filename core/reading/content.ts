import { clip } from "../format.ts";
import { Unreadable } from "./unreadable.ts";

/** Many times a very long article's tags and blocks. Reading more would take too much memory. */
export const MAX_MARKUP = 300_000;
export const MAX_BLOCKS = 30_000;

/** Short enough to be about one thing, and to fit on a card. */
const MAX_BLOCK_LENGTH = 600;
const MAX_LABEL_LENGTH = 120;

export interface Link {
  readonly address: string;
  /** Empty where a site lists only the address. */
  readonly title: string;
}

/** A run of the page's text. A table cell has its column's or its row's label. */
export interface TextField {
  readonly label: string;
  readonly text: string;
  /** What the page itself sets apart: code, emphasis, links, list items. */
  readonly marked: readonly string[];
}

/** A paragraph or a table row. */
export interface TextBlock {
  /** The headings and terms that it stands under, outermost first. */
  readonly under: readonly string[];
  readonly fields: readonly TextField[];
  /** It is the next piece of a paragraph that was too long for one block. */
  readonly continues?: true;
}

/** A page as a hunter reads it. */
export interface Content {
  readonly title: string;
  readonly blocks: readonly TextBlock[];
  readonly links: readonly Link[];
}

export function tooMuchMarkup(): Unreadable {
  return new Unreadable("too-large");
}

/** One line, with nothing that a terminal would obey or that would turn text around. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00AD\u200B\u202A-\u202E\u2066-\u2069]/g, "")
    .replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, " ")
    .trim();
}

export function label(text: string): string {
  return clip(tidy(text), MAX_LABEL_LENGTH);
}

export function sentencesOf(text: string): readonly string[] {
  return text.split(/(?<=[^\s.]{2}[.!?]["”')]?) (?!\p{Ll})|(?<=[。！？])/u);
}

/** The fields as blocks of a readable size. A long row repeats its first cell, which names it. */
export function blocksOf(under: readonly string[], fields: readonly TextField[]): TextBlock[] {
  const filled = fields.filter(({ text }) => text !== "");
  const groups = packed(filled.flatMap(split), (field) => field.label.length + field.text.length);
  const name = filled.length > 1 && filled[0] ? [label(filled[0].text)] : [];
  return groups.map((group, at) => ({
    under: at ? [...under, ...name] : under,
    fields: group,
    ...(at > 0 && filled.length === 1 && { continues: true }),
  }));
}

/** A block as it is shown to a model and to people. */
export function passageOf({ under, fields }: TextBlock): string {
  const text = fields.map((field) => (field.label ? `${field.label}: ${field.text}` : field.text));
  return [...under, text.join(" · ")].join(" › ");
}

function split(field: TextField): TextField[] {
  if (field.text.length <= MAX_BLOCK_LENGTH) return [field];
  const piece = new RegExp(`.{1,${MAX_BLOCK_LENGTH}}(?= |$)|.{1,${MAX_BLOCK_LENGTH}}`, "gu");
  const pieces = sentencesOf(field.text).flatMap((sentence) => sentence.match(piece) ?? []);
  const marks = [...new Set(field.marked)];
  return packed(pieces, ({ length }) => length).map((group) => {
    const text = tidy(group.join(" "));
    return { ...field, text, marked: marks.filter((mark) => text.includes(mark)) };
  });
}

function packed<T>(items: readonly T[], size: (item: T) => number): T[][] {
  const groups: T[][] = [];
  let room = 0;
  for (const item of items) {
    if (size(item) >= room) {
      groups.push([]);
      room = MAX_BLOCK_LENGTH;
    }
    groups.at(-1)?.push(item);
    room -= size(item) + 1;
  }
  return groups;
}

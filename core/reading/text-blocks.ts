import {
  blocksOf,
  label,
  MAX_BLOCKS,
  MAX_MARKUP,
  type TextBlock,
  type TextField,
  tidy,
  tooMuchMarkup,
} from "./content.ts";
import type {
  CellTable,
  ListItem,
  MarkedPhrase,
  RichText,
  TableCell,
  TextDocument,
} from "./document.ts";
import { asMarked, grouped, inPlainType } from "./plain-type.ts";
import { labelledRows } from "./table-rows.ts";

/** Headings further out than these say little that the page's title does not. */
const MAX_LABELS = 3;
const MAX_MARK_LENGTH = 200;
const MAX_PRICE_LENGTH = 12;

/** A document as a hunter reads it: short blocks, each with what it stands under. */
export function textBlocksOf({ sections }: TextDocument): TextBlock[] {
  const blocks: TextBlock[] = [];
  let headings: { level: number; name: string }[] = [];
  /** The term that is being explained at each depth of the lists. */
  let terms: string[] = [];

  const under = (depth: number): string[] =>
    [...headings.map(({ name }) => name), ...terms.slice(0, depth)]
      .filter(Boolean)
      .slice(-MAX_LABELS);
  let fields = 0;
  const add = (more: Iterable<TextBlock>): void => {
    for (const block of more) {
      fields += block.fields.length;
      if (blocks.push(block) > MAX_BLOCKS || fields > MAX_MARKUP) throw tooMuchMarkup();
    }
  };

  for (const section of sections) {
    const { heading, level } = section;
    headings = headings.filter((outer) => outer.level < level);
    terms = [];
    // A price or a slogan is often set as a heading.
    add(blocksOf(under(0), [fieldOf(heading)]));
    headings.push({ level, name: label(lineOf(heading)) });
    for (const block of section.blocks) {
      if (block.type === "list") {
        const isNumbered = hasOwnNumbers(block.items);
        for (const { text, depth, marker } of block.items) {
          const number = isNumbered && typeof marker === "number" ? [`${marker}. `] : [];
          terms.length = marker === "definition" ? depth + 1 : depth;
          add(blocksOf(under(depth + 1), [fieldOf([...number, ...text])]));
          if (marker === "term") terms[depth] = label(lineOf(text));
        }
        continue;
      }
      terms = terms.slice(0, block.indent ?? 0);
      if ("rows" in block) add(rowBlocks(block, under(terms.length)));
      // A hatnote's links are leads, but its words answer nothing.
      else if (block.type !== "hatnote") add(blocksOf(under(terms.length), [fieldOf(block.text)]));
    }
  }
  return blocks;
}

/** Numbers that only count the items say nothing. Those of a countdown or a run of years do. */
function hasOwnNumbers(items: readonly ListItem[]): boolean {
  return items
    .filter(({ depth, marker }) => depth === 0 && typeof marker === "number")
    .some(({ marker }, at) => marker !== at + 1);
}

function* rowBlocks(table: CellTable, outer: readonly string[]): Generator<TextBlock> {
  const names = new Map<TableCell | undefined, string>();
  const nameOf = (cell: TableCell | undefined): string => {
    if (!names.has(cell)) names.set(cell, label(lineOf(cell?.text ?? [])));
    return names.get(cell) ?? "";
  };
  const caption = label(lineOf(table.caption));
  for (const { group, fields } of labelledRows(table)) {
    const read = fields.map(({ cell, labels, isRepeat }) =>
      // A cell that spans many rows is read whole once, and is only named after that.
      fieldOf(isRepeat ? [nameOf(cell)] : cell.text, [...new Set(labels.map(nameOf))].join(" ")),
    );
    yield* blocksOf([...outer, ...[caption, nameOf(group)].filter(Boolean)], read);
  }
}

function fieldOf(text: RichText, name = ""): TextField {
  const whole = joined(text);
  const lines = whole.split("\n");
  const marked = [
    ...runsOf(text, "link"),
    ...runsOf(text, "style"),
    ...(lines.length > 1 ? lines : []),
  ];
  return {
    label: label(name),
    // With only a space between them, 12 over 500 would read as 12 500.
    text: tidy(whole.replace(/(?<=\d)\n(?=\d)/g, "; ")),
    marked: marked.filter(({ length }) => length > 0 && length <= MAX_MARK_LENGTH),
  };
}

function lineOf(text: RichText): string {
  return joined(text).replaceAll("\n", " ");
}

/** Struck words are left out, since a hunter would quote them as current. */
function joined(text: RichText): string {
  const phrases = text.map(asMarked).filter(({ style }) => style !== "struck");
  const pieces = phrases.map((phrase, at) => {
    const plain = inPlainType(phrase);
    if (phrase.style !== "sup" || plain === phrase.text) return plain;
    // Searches take "10³" for 103. Before a slash, raised digits are the top of a fraction.
    const before = phrases[at - 1]?.text.slice(-MAX_PRICE_LENGTH) ?? "";
    const isPower = /\d$/.test(before) && !/^[/⁄]$/.test(phrases[at + 1]?.text ?? "");
    const isCents = /\p{Sc} ?[\d,]+$/u.test(before) && /^\d\d$/.test(phrase.text);
    if (!isPower || isCents || /[+−–-]$|^[aeo]$/.test(phrase.text)) return plain;
    return `^${/^[−–-]?\d+$/.test(phrase.text) ? phrase.text : grouped(phrase.text)}`;
  });
  return pieces.join("");
}

/** The words of each link, or of each stretch in one style. */
function runsOf(text: RichText, mark: "link" | "style"): string[] {
  const runs: MarkedPhrase[][] = [];
  let last: MarkedPhrase[typeof mark];
  for (const phrase of text) {
    const value = typeof phrase === "string" ? undefined : phrase[mark];
    if (typeof phrase !== "string" && value !== undefined && value !== "sup" && value !== "sub") {
      if (value !== last) runs.push([]);
      runs.at(-1)?.push(phrase);
    }
    last = value;
  }
  return runs.map(joined);
}

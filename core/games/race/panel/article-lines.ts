// An article as lines for a chat, which has no tables, no raised type and nothing to click in a text.

import { clip } from "../../../format.ts";
import {
  type CellTable,
  type DocumentBlock,
  type ListItem,
  linksIn,
  type MarkedPhrase,
  type RaceArticle,
  type RichText,
  type TableCell,
  unmarked,
} from "../../../reading/document.ts";
import { inPlainType } from "../../../reading/plain-type.ts";
import { type LabelledCell, labelledRows } from "../../../reading/table-rows.ts";
import { ownSection, type Section } from "../../../wiki/wiki.ts";

/** Words, or the whole of one link's words. */
export interface LinkedWords {
  readonly text: string;
  readonly link?: number | undefined;
}

export type ArticleLine = readonly LinkedWords[];

export type PartName = Pick<Section, "name" | "part">;

/** A section. Each of its blocks is some lines, with no gap between them. */
interface ArticlePart {
  readonly name: PartName;
  readonly isSubsection: boolean;
  readonly blocks: readonly (readonly ArticleLine[])[];
}

/** A column's name is said again in every row. */
const LABEL_LENGTH = 40;
const PREFIXES = { paragraph: "", code: "", hatnote: "↪ ", caption: "🖼️ ", quote: "│ " };
/** Chats drop the spaces that start a line, but not these. */
const INDENT = "\u2800\u2800";
const MAX_INDENTS = 4;

/** The lead comes first, as in the list of links, and the links that the text lacks come last. */
export function partsOfArticle(article: RaceArticle): ArticlePart[] {
  const parts = article.sections.flatMap(({ heading, level, blocks }): ArticlePart[] => {
    if (level > 0) {
      const linked =
        linksIn(heading).length > 0 ? [{ type: "hatnote", text: heading } as const] : [];
      return [
        part({ name: unmarked(flattened(heading, true)) }, [...linked, ...blocks], level > 2),
      ];
    }
    const first = blocks.findIndex(({ type }) => type === "paragraph");
    const leadFirst = first < 0 ? blocks : [...blocks.slice(first), ...blocks.slice(0, first)];
    const isBox = ({ type }: DocumentBlock): boolean => type === "infobox";
    const lead = part(
      ownSection("lead", []),
      leadFirst.filter((block) => !isBox(block)),
    );
    return [lead, part(ownSection("infobox", []), blocks.filter(isBox))].filter(
      (one) => one.blocks.length > 0,
    );
  });
  const rest = article.unplaced.map((link) => [{ text: article.links[link] ?? "", link }]);
  const more = {
    name: ownSection("moreLinks", []),
    isSubsection: false,
    blocks: [[joinedBy(" · ", rest)]],
  };
  return rest.length > 0 ? [...parts, more] : parts;
}

function part(name: PartName, blocks: readonly DocumentBlock[], isSubsection = false): ArticlePart {
  return { name, isSubsection, blocks: blocks.map(linesOf).filter(({ length }) => length > 0) };
}

function linesOf(block: DocumentBlock): ArticleLine[] {
  if ("items" in block) return block.items.map(itemLine);
  if ("rows" in block) return tableLines(block);
  // Without its picture, a caption is only worth its links.
  if (block.type === "caption" && linksIn(block.text).length === 0) return [];
  const lines: LinkedWords[][] = [[{ text: PREFIXES[block.type] }]];
  const isRunOn = block.type === "hatnote" || block.type === "caption";
  for (const words of lineOf(isRunOn ? flattened(block.text) : block.text)) {
    for (const [at, text] of words.text.split("\n").entries()) {
      if (at > 0) lines.push([]);
      lines
        .at(-1)
        ?.push({ ...words, text: at > 0 ? text.replace(/(?<=^ *) {2}/g, "\u2800") : text });
    }
  }
  return lines;
}

function itemLine({ text, depth, marker }: ListItem): ArticleLine {
  const marks = { bullet: "• ", term: "", definition: INDENT };
  const mark = typeof marker === "number" ? `${marker}. ` : marks[marker];
  return [{ text: INDENT.repeat(Math.min(depth, MAX_INDENTS)) + mark }, ...lineOf(flattened(text))];
}

/** A line for each row, in which each value has its column's name. */
function tableLines(table: CellTable): ArticleLine[] {
  const rows = [...labelledRows(table)];
  const hasData = rows.some(({ fields }) => fields.length > 0);
  const lines = rows.map(({ fields, headers }) => {
    const isShown =
      headers.length === 1 || !hasData || headers.some(({ text }) => linksIn(text).length > 0);
    return isShown ? titleLine(headers.map(cellLine)) : rowLine(fields);
  });
  return [titleLine([lineOf(flattened(table.caption, true))]), ...lines].filter(
    ({ length }) => length > 0,
  );
}

function titleLine(cells: readonly ArticleLine[]): ArticleLine {
  const line = joinedBy(" · ", cells);
  return line.length > 0 ? [{ text: "▸ " }, ...line] : [];
}

function rowLine(fields: readonly LabelledCell[]): ArticleLine {
  // A pair's label is its row's own header, so nothing else shows that header's links.
  const isPair = fields.length === 1;
  const lines = fields.map(({ cell, labels, isRepeat }) => {
    const value = isRepeat ? nameOf(cell) : cellLine(cell);
    if (!isPair && (cell.isHeader || value.length === 0)) return value;
    const label = joinedBy(" ", labels.map(isPair ? cellLine : nameOf));
    return joinedBy(/[:：]$/.test(label.at(-1)?.text ?? "") ? " " : ": ", [label, value]);
  });
  return joinedBy(" · ", lines);
}

function nameOf(cell: TableCell): ArticleLine {
  const text = clip(unmarked(cellLine(cell).map((words) => words.text)), LABEL_LENGTH);
  return text ? [{ text }] : [];
}

function cellLine({ text, isHeader }: TableCell): ArticleLine {
  return lineOf(flattened(text, isHeader));
}

/** On one line. A break in a name only wraps it, and any other parts two things. */
function flattened(text: RichText, isName = false): RichText {
  const whole = unmarked(text);
  let at = 0;
  return text.map((phrase) => {
    const marked: MarkedPhrase = typeof phrase === "string" ? { text: phrase } : phrase;
    const flat = marked.text.replace(/\n/g, (_, offset: number) => {
      const around = whole.slice(at + offset - 1, at + offset + 2);
      return isName || /[:：,;.、。]\n|\n[(（]/.test(around) ? " " : "; ";
    });
    at += marked.text.length;
    return { ...marked, text: flat };
  });
}

function lineOf(text: RichText): ArticleLine {
  const line: LinkedWords[] = [];
  for (const phrase of text) {
    const marked: MarkedPhrase = typeof phrase === "string" ? { text: phrase } : phrase;
    const last = line.at(-1);
    const words = { text: inChatType(marked), link: marked.link };
    if (last && last.link === words.link)
      line.splice(-1, 1, { ...words, text: last.text + words.text });
    else line.push(words);
  }
  return line;
}

function inChatType(phrase: MarkedPhrase): string {
  // The marks keep "1, 2, …" in its order within a line that runs from right to left.
  return phrase.style === "formula" ? `\u200E${phrase.text}\u200E` : inPlainType(phrase);
}

function joinedBy(text: string, lines: readonly ArticleLine[]): ArticleLine {
  return lines
    .filter(({ length }) => length > 0)
    .flatMap((line, at) => (at > 0 ? [{ text }, ...line] : line));
}

import {
  type DocumentBlock,
  type DocumentSection,
  type RichText,
  textsIn,
  unmarked,
} from "../../../../../core/reading/document.ts";

// A long article takes a phone a second to lay out, so its first screen is drawn before the rest,
// and the rest in batches.

/** A short item or cell still takes as much of a screen as this many characters. */
const SHORTEST_TEXT = 30;

/** About a screen of a table or an infobox. */
const ROWS_IN_SCREEN = 12;

const CHARACTERS_IN_BATCH = 12_000;

/** Sections, each with its position in the article. */
export type Batch = [at: number, section: DocumentSection][];

/** Every section, in batches of about equal work. */
export function batchesOf(sections: readonly DocumentSection[]): Batch[] {
  const batches: Batch[] = [];
  let room = 0;
  for (const [at, section] of sections.entries()) {
    if (room <= 0) {
      batches.push([]);
      room = CHARACTERS_IN_BATCH;
    }
    batches.at(-1)?.push([at, section]);
    for (const block of section.blocks) room -= charactersIn(block);
  }
  return batches;
}

/** The first blocks, up to about so many characters. A list or a table may be cut short. */
export function firstScreenOf(
  sections: readonly DocumentSection[],
  characters: number,
): DocumentSection[] {
  const first: DocumentSection[] = [];
  let room = characters;
  for (const section of sections) {
    if (room <= 0) break;
    const blocks: DocumentBlock[] = [];
    for (const block of section.blocks) {
      if (room <= 0) break;
      const start = startOf(block, room);
      blocks.push(start);
      // An infobox stands beside the text, and takes none of its room.
      if (block.type !== "infobox") room -= charactersIn(start);
    }
    first.push({ ...section, blocks });
  }
  return first;
}

/** The room that a block takes, and so the work of laying it out. */
function charactersIn(block: DocumentBlock): number {
  const add = (size: number, text: RichText): number =>
    size + Math.max(SHORTEST_TEXT, unmarked(text).length);
  return textsIn(block).reduce(add, 0);
}

/** The block itself, if it is short enough. */
function startOf(block: DocumentBlock, room: number): DocumentBlock {
  if ("rows" in block && block.rows.length > ROWS_IN_SCREEN) {
    return { ...block, rows: block.rows.slice(0, ROWS_IN_SCREEN) };
  }
  const most = Math.ceil(room / SHORTEST_TEXT);
  if ("items" in block && block.items.length > most) {
    return { ...block, items: block.items.slice(0, most) };
  }
  return block;
}

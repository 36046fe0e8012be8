import {
  type DocumentBlock,
  type DocumentSection,
  type RichText,
  textsIn,
  unmarked,
} from "../../../../core/reading/document.ts";

// A long article takes a phone a second to lay out, so its opening is drawn first, and then lots.

/** Work is measured in characters. A short item or cell still takes this much of a screen. */
const SHORTEST_TEXT = 30;

const CHARACTERS_IN_LOT = 12_000;

/** About a screen of a table or an infobox. */
const ROWS_IN_OPENING = 12;

/** An article's first blocks, up to about so many characters. A list or a table may be cut short. */
export function openingOf(
  sections: readonly DocumentSection[],
  characters: number,
): DocumentSection[] {
  const opening: DocumentSection[] = [];
  let room = characters;
  for (const section of sections) {
    if (room <= 0) break;
    const blocks: DocumentBlock[] = [];
    for (const block of section.blocks) {
      if (room <= 0) break;
      const start = startOf(block, room);
      blocks.push(start);
      // An infobox stands beside the text, and takes none of its room.
      if (block.type !== "infobox") room -= sizeOf(start);
    }
    opening.push({ ...section, blocks });
  }
  return opening;
}

/** Every section with its position, in lots of about equal work. */
export function lotsOf(sections: readonly DocumentSection[]): [number, DocumentSection][][] {
  const lots: [number, DocumentSection][][] = [];
  let room = 0;
  for (const [at, section] of sections.entries()) {
    if (room <= 0) {
      lots.push([]);
      room = CHARACTERS_IN_LOT;
    }
    lots.at(-1)?.push([at, section]);
    for (const block of section.blocks) room -= sizeOf(block);
  }
  return lots;
}

function startOf(block: DocumentBlock, room: number): DocumentBlock {
  if ("rows" in block) return { ...block, rows: block.rows.slice(0, ROWS_IN_OPENING) };
  if ("items" in block) {
    return { ...block, items: block.items.slice(0, Math.ceil(room / SHORTEST_TEXT)) };
  }
  return block;
}

function sizeOf(block: DocumentBlock): number {
  const add = (size: number, text: RichText): number =>
    size + Math.max(SHORTEST_TEXT, unmarked(text).length);
  return textsIn(block).reduce(add, 0);
}

import {
  type DocumentBlock,
  type DocumentSection,
  type RaceArticle,
  type RichText,
  textsIn,
  unmarked,
} from "./document.ts";

// The part of an article that a browser shows at once. The browser imports this file.

/** A short item or cell still takes as much of a screen as this many characters. */
const SHORTEST_TEXT = 30;

/** About a screen of a table or an infobox. */
const ROWS_IN_SCREEN = 12;

/** What a tall window holds. */
const CHARACTERS_IN_EXCERPT = 3500;

/** A long article with all its headings and links, but only a screen of text. A short one is whole. */
export function excerptOf(article: RaceArticle): RaceArticle {
  const first = firstScreenOf(article.sections, CHARACTERS_IN_EXCERPT);
  const isAll = article.sections.every(({ blocks }, at) =>
    blocks.every((block, i) => block === first[at]?.blocks[i]),
  );
  if (isAll || !article.isWhole) return article;
  const sections = article.sections.map((section, at) => first[at] ?? { ...section, blocks: [] });
  return { ...article, sections, isExcerpt: true };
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
export function charactersIn(block: DocumentBlock): number {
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

import {
  type DocumentBlock,
  type Phrase,
  type RichText,
  type TextDocument,
  textsIn,
} from "./document.ts";

/** The same text, numbered by other links. A link that is not among them becomes plain text. */
export function relink(document: TextDocument, links: readonly string[]): TextDocument {
  const positions = new Map(links.map((link, at) => [link, at]));
  const numbers = document.links.map((link) => positions.get(link));
  if (numbers.every((number, at) => number === at)) return { sections: document.sections, links };

  const renumber = (text: RichText): RichText =>
    text.map((phrase): Phrase => {
      if (typeof phrase === "string" || phrase.link === undefined) return phrase;
      const { link: old, ...words } = phrase;
      const link = numbers[old];
      if (link !== undefined) return { ...words, link };
      return words.style ? words : words.text;
    });
  const inPart = <T extends { readonly text: RichText }>(part: T): T => ({
    ...part,
    text: renumber(part.text),
  });
  const inBlock = (block: DocumentBlock): DocumentBlock => {
    if ("text" in block) return inPart(block);
    if ("items" in block) return { ...block, items: block.items.map(inPart) };
    const rows = block.rows.map((row) => row.map(inPart));
    return { ...block, caption: renumber(block.caption), rows };
  };
  const sections = document.sections.map(({ heading, level, blocks }) => ({
    heading: renumber(heading),
    level,
    blocks: blocks.map(inBlock),
  }));
  return { sections, links };
}

/** The numbers of the links that a document's text lacks. */
export function unplacedIn({ sections, links }: TextDocument): number[] {
  const placed = new Set<number | undefined>();
  for (const { heading, blocks } of sections) {
    for (const text of [heading, ...blocks.flatMap(textsIn)]) {
      for (const phrase of text) if (typeof phrase !== "string") placed.add(phrase.link);
    }
  }
  return [...links.keys()].filter((link) => !placed.has(link));
}

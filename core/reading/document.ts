// A page as text and numbered links, with no markup and no images. The browser imports this file.

/** "term" is anything else that the page sets apart, such as an abbreviation or a date. */
export type PhraseStyle =
  "bold" | "italic" | "code" | "sup" | "sub" | "struck" | "formula" | "term";

/** A link whose words change style is several phrases in a row with the same number. */
export interface MarkedPhrase {
  readonly text: string;
  readonly link?: number;
  readonly style?: PhraseStyle;
}

export type Phrase = string | MarkedPhrase;

/** Its only white space is single spaces, and "\n" where a line breaks. Code keeps its indents. */
export type RichText = readonly Phrase[];

export interface Paragraph {
  /** A "hatnote" points to other articles. A "caption" is that of a picture, which is left out. */
  readonly type: "paragraph" | "hatnote" | "caption" | "quote" | "code";
  readonly text: RichText;
  /** How many lists it stands in, where it goes on from one of their items. */
  readonly indent?: number;
}

export interface ListItem {
  readonly text: RichText;
  /** 0 in the outermost list. */
  readonly depth: number;
  /** A number in a numbered list. A "term" is explained by the "definition" items after it. */
  readonly marker: number | "bullet" | "term" | "definition";
}

interface ItemList {
  readonly type: "list";
  readonly items: readonly ListItem[];
}

export interface TableCell {
  readonly text: RichText;
  readonly isHeader?: true;
  /** Each is left out where it is 1. */
  readonly colSpan?: number;
  readonly rowSpan?: number;
}

/** Most of an infobox's rows are a header and its value, or one cell across the box. */
export interface CellTable {
  readonly type: "table" | "infobox";
  readonly caption: RichText;
  readonly rows: readonly (readonly TableCell[])[];
  readonly indent?: number;
}

export type DocumentBlock = Paragraph | ItemList | CellTable;

export interface DocumentSection {
  /** Empty for the text above the first heading. */
  readonly heading: RichText;
  /** As in HTML, so an article's own sections are 2. The text above the first heading is 0. */
  readonly level: number;
  /** Empty where a subsection follows at once. */
  readonly blocks: readonly DocumentBlock[];
}

export interface TextDocument {
  readonly sections: readonly DocumentSection[];
  /** What each link's number stands for: a title on a wiki, and an address on a site. */
  readonly links: readonly string[];
}

/** Where a text comes from, and on what terms. */
export interface Credit {
  /** As people see it: "Wikipedia", "the practice wiki". */
  readonly source: string;
  /** The article's own address. A pack has none. */
  readonly url?: string | undefined;
  /** Such as "CC BY-SA 4.0". */
  readonly licence: string;
  readonly licenceUrl?: string | undefined;
}

/** The page that a player stands on, to be read. Its links are the frozen page's, in their order. */
export interface RaceArticle extends TextDocument {
  readonly title: string;
  readonly lang: string;
  /** The links that the text lacks, to be listed after it. */
  readonly unplaced: readonly number[];
  readonly credit: Credit;
  /** False while the wiki is slow or failing: the text is then only the lead. Ask again later. */
  readonly isWhole: boolean;
}

export function unmarked(text: RichText): string {
  return text.map((phrase) => (typeof phrase === "string" ? phrase : phrase.text)).join("");
}

/** Every text of a block, in reading order. */
export function textsIn(block: DocumentBlock): readonly RichText[] {
  if ("text" in block) return [block.text];
  if ("items" in block) return block.items.map(({ text }) => text);
  return [block.caption, ...block.rows.flat().map(({ text }) => text)];
}

/** The numbers of a text's links, each once. */
export function linksIn(text: RichText): number[] {
  return [...new Set(text.flatMap((part) => (typeof part === "string" ? [] : (part.link ?? []))))];
}

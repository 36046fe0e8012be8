import { MAX_BLOCKS, tooMuchMarkup } from "./content.ts";
import type {
  DocumentBlock,
  DocumentSection,
  ListItem,
  Paragraph,
  RichText,
  TableCell,
  TextDocument,
} from "./document.ts";
import { isFormula } from "./formula.ts";
import { type Element, elementsIn } from "./html-tree.ts";
import { isDataTable, isLabelledValue, readPair, readTable } from "./read-table.ts";
import { readText } from "./read-text.ts";

/** These only point to other pages. */
const SIGNPOST_TAGS = /^(nav|title)$/;
const SIGNPOST_CLASSES =
  /(^| )(navbox|navheader|navfooter|toc|toctree-wrapper|reflist|references)( |$)/;
const CAPTION_CLASSES = /(^| )(thumb|gallery)( |$)/;

/**
 * A cell is read again in each row that it spans, and counts as this many blocks there. Repeats
 * take no room, so a page that is short enough to be read on the event loop can be full of them.
 */
const REPEAT_WEIGHT = 4;

/** Where in the page some text stands. */
interface Setting {
  readonly kind: Paragraph["type"] | "infobox";
  /** How many list items are around it. */
  readonly indent: number;
}

/** Reads a wiki's article or a site's page. An anchor is a link if `links` holds where it leads. */
export function readDocument(root: Element, links: readonly string[]): TextDocument {
  const numbers = new Map(links.map((link, at) => [link, at]));
  let blocks: DocumentBlock[] = [];
  const sections: DocumentSection[] = [{ heading: [], level: 0, blocks }];
  /** The list or the infobox that is the last block, while it can still grow. */
  let items: ListItem[] | undefined;
  let rows: (readonly TableCell[])[] | undefined;
  /** Of a list item whose text has not begun. */
  let marker: ListItem["marker"] | undefined;
  let size = 0;

  function add(block: DocumentBlock): void {
    blocks.push(block);
    items = rows = undefined;
  }

  function addRows(more: readonly (readonly TableCell[])[]): void {
    const box = rows ?? [];
    if (!rows && more.length > 0) add({ type: "infobox", caption: [], rows: box });
    for (const row of more) box.push(row);
    if (box.length > 0) rows = box;
  }

  function addText(text: RichText, { kind, indent }: Setting): void {
    if (text.length === 0) return;
    if (++size > MAX_BLOCKS) throw tooMuchMarkup();
    if (kind === "infobox") {
      addRows([[{ text }]]);
    } else if (marker !== undefined && (kind === "paragraph" || kind === "quote")) {
      const list = items ?? [];
      if (!items) add({ type: "list", items: list });
      list.push({ text, depth: indent - 1, marker });
      items = list;
    } else {
      add({ type: kind, text, ...(indent > 0 && { indent }) });
    }
    marker = undefined;
  }

  function addHeading(heading: RichText, level: number, { kind }: Setting): void {
    if (heading.length === 0) return;
    if (kind === "infobox") {
      addRows([[{ text: heading, isHeader: true }]]);
      return;
    }
    blocks = [];
    items = rows = marker = undefined;
    if (++size > MAX_BLOCKS) throw tooMuchMarkup();
    sections.push({ heading, level, blocks });
  }

  function addTable(element: Element, { kind, indent }: Setting): void {
    const { caption, rows } = readTable(element, numbers);
    size += rows.length;
    for (const { rowSpan = 1 } of rows.flat()) size += (rowSpan - 1) * REPEAT_WEIGHT;
    if (size > MAX_BLOCKS) throw tooMuchMarkup();
    if (kind === "infobox") {
      addRows(caption.length > 0 ? [[{ text: caption, isHeader: true }], ...rows] : rows);
    } else if (rows.length + caption.length > 0) {
      add({ type: "table", caption, rows, ...(indent > 0 && { indent }) });
    }
  }

  function walk(element: Element, setting: Setting): void {
    let run: Element["children"] = [];
    const nextMarker = markersOf(element);
    const flush = (): void => {
      if (run.length > 0) addText(readText(run, numbers), setting);
      run = [];
    };
    for (const child of element.children) {
      if (typeof child === "string" || flows(child)) {
        run.push(child);
        continue;
      }
      flush();
      const kind = kindOf(child, setting.kind);
      if (kind === undefined) continue;
      const inner = { kind, indent: setting.indent };
      if (/^h[1-6]$/.test(child.tag)) {
        addHeading(readText(child.children, numbers), Number(child.tag[1]), inner);
      } else if (kind === "hatnote") {
        addText(readText(child.children, numbers), inner);
      } else if (kind === "infobox" && isLabelledValue(child)) {
        addRows([readPair(child, numbers)]);
      } else if (child.tag === "table" && (kind === "infobox" || isDataTable(child))) {
        addTable(child, inner);
      } else if (child.tag === "pre" && kind !== "infobox") {
        addText(readText(child.children, numbers, "kept"), { ...inner, kind: "code" });
      } else if (/^(li|dt|dd)$/.test(child.tag) && (kind === "paragraph" || kind === "quote")) {
        marker = nextMarker(child);
        walk(child, { kind, indent: setting.indent + 1 });
        marker = undefined;
      } else {
        walk(child, inner);
      }
    }
    flush();
  }

  walk(root, { kind: "paragraph", indent: 0 });
  return { sections, links };
}

/** Gives the marker of each of a list's items in turn, counting as a browser does. */
function markersOf(list: Element): (item: Element) => ListItem["marker"] {
  const step = list.attributes.reversed === undefined ? 1 : -1;
  const first = step > 0 ? 1 : elementsIn(list).filter(({ tag }) => tag === "li").length;
  let last = (integerIn(list.attributes.start) ?? first) - step;
  return ({ tag, attributes }) => {
    if (tag !== "li") return tag === "dt" ? "term" : "definition";
    last = integerIn(attributes.value) ?? last + step;
    return list.tag === "ol" ? last : "bullet";
  };
}

function integerIn(attribute = ""): number | undefined {
  const number = Number.parseInt(attribute, 10);
  return Number.isSafeInteger(number) ? number : undefined;
}

function flows(element: Element): boolean {
  const { inline, part } = element;
  return (inline && part !== "hatnote" && part !== "infobox") || isFormula(element);
}

/** What an element makes of the text inside it. Undefined where that is not read. */
function kindOf(element: Element, outer: Setting["kind"]): Setting["kind"] | undefined {
  const { tag, part, attributes } = element;
  const classes = attributes.class ?? "";
  if (part) return part === "left-out" ? undefined : part;
  if (/(^| )hatnote( |$)/.test(classes)) return "hatnote";
  const isSignpost = SIGNPOST_TAGS.test(tag) || SIGNPOST_CLASSES.test(classes);
  if (isSignpost || attributes.role === "navigation") return undefined;
  if (outer === "infobox" || (tag === "table" && classes.includes("infobox"))) return "infobox";
  if (tag === "figcaption" || CAPTION_CLASSES.test(classes)) return "caption";
  return tag === "blockquote" ? "quote" : outer;
}

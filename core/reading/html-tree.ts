import { Parser } from "htmlparser2";
import { MAX_MARKUP, tooMuchMarkup } from "./content.ts";

/** Browsers stop nesting at 512, and put what is deeper side by side. Our readers recurse. */
const MAX_DEPTH = 512;

/** The parser's time goes as a page's length times its depth: 10 MB may nest 512 deep. */
const MAX_LENGTH_TIMES_DEPTH = 10_000_000 * MAX_DEPTH;

/** Old pages leave these open by the hundred. So deep, they are dropped, to leave room for tables. */
const STYLE_TAGS = /^(b|big|em|font|i|small|span|strong|u)$/;
const MAX_STYLE_DEPTH = 100;

const INLINE_TAGS = new Set(
  `a abbr acronym area b bdi bdo big br cite code data del dfn em figure-inline font i iframe img ins kbd
  label link map mark math meta picture q rb rt rtc ruby s samp small source span strike strong sub sup time
  tt u var wbr`.split(/\s+/),
);

const HIDDEN_STYLE = /display:\s*none|visibility:\s*hidden/i;
const SMALL_PARTS = /^(span|td|th|b|i|s|small|sup|sub|font|time|data)$/;
const STRUCK_TAGS = /^(s|del|strike)$/;
/** What CSS frameworks call struck text, and shops a former price. */
const STRUCK_CLASSES =
  /(^| )((text-decoration-)?line-through|strike(through)?|(old|was|compare(-at)?)-price|price--?(old|was|compare))( |$)/;

const UNSEEN_TAGS = new Set("script style template svg select noframes audio video rp".split(" "));

/** Footnote marks, line numbers and the controls beside headings, in MediaWiki, Sphinx and MkDocs. */
const UNSEEN_CLASSES =
  /(^| )(mw-ref|mw-reflink-text|autonumber|footnote-ref(erence)?|linenos?|mw-editsection(-like)?|headerlink|Inline-Template|katex-html|rp)( |$)/;

export interface Element {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: (Element | string)[];
  /** Whether it flows with the text around it. A link around a whole card does not. */
  inline: boolean;
  /** What a wiki's link rules take it for. */
  part?: "hatnote" | "infobox" | "left-out" | undefined;
  /** Where an anchor leads, as a document's `links` name it. */
  link?: string | undefined;
}

/** Grows a tree of what a reader would see, from a parser's events. */
export interface TreeBuilder {
  readonly root: Element;
  open(element: Element): void;
  text(text: string): void;
  close(): void;
}

export function newElement(tag: string, attributes: Element["attributes"]): Element {
  const inline = INLINE_TAGS.has(tag);
  return { tag, attributes, children: [], inline, part: undefined, link: undefined };
}

export function parseHtml(html: string): { readonly root: Element; readonly hasScripts: boolean } {
  const tree = treeBuilder(html.length);
  let hasScripts = false;
  new Parser({
    onopentag(tag, attributes): void {
      hasScripts ||= tag === "script";
      // MathJax keeps a formula's TeX in a script.
      tree.open(newElement(attributes.type?.startsWith("math/tex") ? "math" : tag, attributes));
    },
    ontext: tree.text,
    onclosetag: tree.close,
  }).end(html);
  return { root: tree.root, hasScripts };
}

export function treeBuilder(htmlLength: number): TreeBuilder {
  const root = newElement("", {});
  const outermost = { element: root, depth: 0, isStruck: false };
  const open = [outermost];
  let deepest = outermost;
  let elements = 0;
  return {
    root,
    open(element) {
      if (++elements > MAX_MARKUP || open.length * htmlLength > MAX_LENGTH_TIMES_DEPTH) {
        throw tooMuchMarkup();
      }
      const top = open.at(-1) ?? outermost;
      if (isUnseen(element)) {
        // A drawing is read as a picture is, by its name.
        if (element.tag === "svg") top.element.children.push(newElement("img", element.attributes));
        if (isTaskBox(element))
          top.element.children.push("checked" in element.attributes ? "☑ " : "☐ ");
        open.push({ element, depth: 0, isStruck: false });
      } else if (top.depth >= MAX_STYLE_DEPTH && STYLE_TAGS.test(element.tag)) {
        open.push(top);
      } else {
        const parent = top.depth < MAX_DEPTH ? top : deepest;
        if (parent.depth === MAX_DEPTH - 1) deepest = parent;
        parent.element.children.push(element);
        open.push({
          element,
          depth: parent.depth + 1,
          isStruck: top.isStruck || isStruck(element),
        });
      }
    },
    text(text) {
      const { element, isStruck } = open.at(-1) ?? outermost;
      // What an iframe holds is raw markup, for browsers that have no frames.
      if (element.tag === "iframe") return;
      // A whole row or list may be struck, so each piece of text carries the mark itself.
      const isMarked = isStruck && text.trim() !== "";
      element.children.push(isMarked ? { ...newElement("s", {}), children: [text] } : text);
    },
    close() {
      const closed = open.length > 1 ? open.pop()?.element : undefined;
      const parent = open.at(-1)?.element;
      if (!parent || !closed || closed.inline || parent.tag === "math") return;
      if (!isUnseen(closed)) parent.inline = false;
    },
  };
}

/** The outermost elements below `element` that pass the test, in reading order. */
export function findAll(
  element: Element,
  test: (element: Element) => boolean,
  found: Element[] = [],
): Element[] {
  for (const child of element.children) {
    if (typeof child === "string") continue;
    if (test(child)) found.push(child);
    else findAll(child, test, found);
  }
  return found;
}

export function elementsIn({ children }: Element): Element[] {
  return children.filter((child) => typeof child !== "string");
}

/** All the text below an element, as it was written. */
export function rawText({ children }: Element): string {
  return children.map((child) => (typeof child === "string" ? child : rawText(child))).join("");
}

export function isHidden({ style, hidden }: Element["attributes"]): boolean {
  return hidden !== undefined || (style !== undefined && HIDDEN_STYLE.test(style));
}

/**
 * A hidden span or cell is a sort key or padding. A hidden box is a menu or a tab, and is read.
 * So is the MathML that MediaWiki hides behind a picture of it.
 */
export function isHiddenKey(tag: string, attributes: Element["attributes"]): boolean {
  const classes = attributes.class ?? "";
  if (classes.includes("sortkey")) return true;
  return isHidden(attributes) && SMALL_PARTS.test(tag) && !classes.includes("mathml");
}

function isStruck({ tag, attributes }: Element): boolean {
  const { style = "", class: classes = "", "data-a-strike": strike } = attributes;
  return (
    STRUCK_TAGS.test(tag) ||
    /line-through/i.test(style) ||
    STRUCK_CLASSES.test(classes) ||
    strike === "true"
  );
}

/** A box in a Markdown task list, which says whether its item is done. */
function isTaskBox({ tag, attributes }: Element): boolean {
  return tag === "input" && attributes.type === "checkbox" && "disabled" in attributes;
}

function isUnseen(element: Element): boolean {
  const { tag, attributes } = element;
  const classes = attributes.class ?? "";
  return (
    UNSEEN_TAGS.has(tag) ||
    UNSEEN_CLASSES.test(classes) ||
    (tag === "sup" && classes.includes("reference")) ||
    attributes.role === "doc-noteref" ||
    "data-footnote-ref" in attributes ||
    isTaskBox(element) ||
    isHiddenKey(tag, attributes)
  );
}

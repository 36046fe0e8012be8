import { tidy } from "./content.ts";
import { type Phrase, type PhraseStyle, type RichText, unmarked } from "./document.ts";
import { formulaOf, isFormula } from "./formula.ts";
import { type Element, elementsIn, findAll, isHidden, rawText } from "./html-tree.ts";
import { grouped, inPlainType } from "./plain-type.ts";
import { isFraction, typeset } from "./typeset.ts";

/** A document's links, each with its number. */
export type LinkNumbers = ReadonlyMap<string, number>;

const STYLE_TAGS: Readonly<Record<Exclude<PhraseStyle, "formula">, string>> = {
  bold: "b strong",
  italic: "cite dfn em i var",
  code: "code kbd samp tt",
  sup: "sup",
  sub: "sub",
  struck: "s",
  term: "a abbr mark q time",
};
const STYLES = new Map(
  // Object.entries forgets the type of the keys.
  Object.entries(STYLE_TAGS).flatMap(([style, tags]) =>
    tags.split(" ").map((tag) => [tag, style as PhraseStyle] as const),
  ),
);

/** What may stand between two words, narrowest first. */
const GAPS = ["", " ", " · ", "\n"];
/** What is left of "(listen; born 1930)" without its button, and a footnote's mark pasted as text. */
const STRANDED = / \(\)|(?<= \()[;,] ?|(?<=[\p{L}\d]{2}[.,])\[\d{1,3}\](?= |$)/gu;
/** Words for screen readers, and Sphinx's type after a term, which only a style sheet sets apart. */
const SET_APART = /(^| )(sr-only|visually-?hidden|screen-reader-text|a-offscreen|classifier)( |$)/;
const STARTS_TERM = /^[\p{sc=Latin}\p{sc=Greek}\d]/u;
const STARTS_BLANK = /^[\s\p{Cc}]/u;
const ENDS_BLANK = /[\s\p{Cc}]$/u;

interface Marks {
  readonly link: number | undefined;
  readonly style: PhraseStyle | undefined;
}

type Run = Marks & { text: string };

const UNMARKED: Marks = { link: undefined, style: undefined };

/** Some nodes as one text. A block among them gets a line of its own. */
export function readText(
  nodes: Element["children"],
  numbers: LinkNumbers,
  spacing: "collapsed" | "kept" = "collapsed",
): RichText {
  const runs: Run[] = [];
  /** The white space that is owed before the next words. */
  let gap = "";
  let followsFraction = false;

  function append(text: string, { link, style }: Marks): void {
    const last = runs.at(-1);
    if (last && last.link === link && last.style === style) last.text += text;
    else runs.push({ text, link, style });
  }

  function write(text: string, marks: Marks): void {
    const isKept = spacing === "kept";
    const words = isKept ? text.replace(/\S+|[^\n\t ]/g, tidy) : tidy(text);
    if (!isKept && STARTS_BLANK.test(text)) gap ||= " ";
    if (words === "") return;
    const last = runs.at(-1);
    // Run together, 1/2 and x would read as 1/(2x), and 2^k and m as 2^(km).
    const followsScript = isScript(last?.style) && /^\p{L}$/u.test(last?.text ?? "");
    const isOpen = (followsFraction || followsScript) && !isScript(marks.style);
    if (isOpen && marks.style !== "struck" && STARTS_TERM.test(words)) gap ||= " ";
    followsFraction = false;
    const isLoose = gap === " " && (last?.text.endsWith("(") || /^[),。、）]/.test(words));
    if (last && gap && !isLoose) append(gap, gap === " " ? shared(last, marks) : UNMARKED);
    append(words, marks);
    gap = !isKept && ENDS_BLANK.test(text) ? " " : "";
  }

  function widen(edge: string): void {
    if (GAPS.indexOf(edge) > GAPS.indexOf(gap)) gap = edge;
  }

  function followsDigit(): boolean {
    return spacing === "collapsed" && gap === "" && /\d/.test(runs.at(-1)?.text.at(-1) ?? "");
  }

  function walk(node: Element | string, outer: Marks): void {
    if (typeof node === "string") {
      write(node, outer);
    } else if (isFormula(node)) {
      const formula = formulaOf(node);
      if (/^\d/.test(formula) && followsDigit()) widen(" ");
      const isStruck = findAll(node, ({ tag }) => tag === "s").length > 0;
      write(formula, { ...outer, style: isStruck ? "struck" : "formula" });
    } else if (node.tag === "s" && isScript(outer.style)) {
      // A phrase has one style, so a struck power is raised by its letters.
      write(inPlainType({ text: rawText(node), style: outer.style }), {
        ...outer,
        style: "struck",
      });
    } else if (node.part !== "left-out" && !isSortKey(node)) {
      const marks = marksInside(node, outer, numbers);
      const edge = edgeOf(node);
      const [before, after] = signsAround(node, outer);
      if (followsDigit() && isOwnFigure(node)) widen(" ");
      widen(edge);
      if (before) write(before, marks);
      for (const child of typeset(node)) walk(child, marks);
      if (after) write(after, marks);
      followsFraction ||= isFraction(node);
      widen(edge);
    }
  }

  for (const node of nodes) walk(node, UNMARKED);
  const kept = withoutNotices(runs);
  const last = kept.at(-1);
  if (last) last.text = last.text.trimEnd();
  return kept
    .filter(({ text }) => text !== "")
    .map(({ text, link, style }): Phrase => {
      if (link !== undefined) return style ? { text, link, style } : { text, link };
      if (style) return { text, style };
      return spacing === "kept" ? text : text.replace(STRANDED, "");
    });
}

/** An element's words, on one line. */
export function textOf(element: Element): string {
  return unmarked(readText(element.children, new Map())).replaceAll("\n", " ");
}

/** Without editors' raised notes, such as "[source wanted]". A footnote's "[a]" stays. */
function withoutNotices(runs: readonly Run[]): Run[] {
  const kept: Run[] = [];
  let raisedFrom = 0;
  for (const run of runs) {
    kept.push(run);
    if (run.style !== "sup") raisedFrom = kept.length;
    else if (run.text.trimEnd().endsWith("]") && kept[raisedFrom]?.text.startsWith("[")) {
      const opening = kept.slice(raisedFrom, raisedFrom + 3).map(({ text }) => text);
      if (!/^\[\w{1,2}\]/.test(opening.join(""))) kept.length = raisedFrom;
    }
  }
  return kept;
}

/** Run together, 3 and 1/7 would read as 31/7, and a rating of 4.5 and 120 reviews as 4.5120. */
function isOwnFigure(element: Element): boolean {
  if (element.tag !== "span" || !element.attributes.class) return false;
  return isFraction(element) || /^[\d\p{Sc}]/u.test(rawText(element));
}

/** A hidden box of bare text, inside a cell. One that folds away has a class to open it by. */
function isSortKey(element: Element): boolean {
  const { tag, attributes } = element;
  if (tag !== "div" || attributes.class || !isHidden(attributes)) return false;
  return elementsIn(element).every((inner) => inner.tag === "s");
}

/** What says in letters what an element says by its position. */
function signsAround(element: Element, outer: Marks): readonly [string, string] {
  const { tag } = element;
  // The reading of a Japanese or Chinese word, which is printed above it.
  if (tag === "rt") return ["(", ")"];
  if (!isScript(tag) || !isScript(outer.style)) return ["", ""];
  // A phrase is raised only once, so a power of a power takes a sign.
  const sign = tag === "sup" ? "^" : "_";
  const text = rawText(element).trim();
  if (text === "" || text.startsWith("[")) return ["", ""];
  return grouped(text) === text ? [sign, ""] : [`${sign}(`, ")"];
}

function isScript(tagOrStyle: string | undefined): tagOrStyle is "sup" | "sub" {
  return tagOrStyle === "sup" || tagOrStyle === "sub";
}

function edgeOf({ tag, inline, attributes }: Element): string {
  if (tag === "td" || tag === "th") return " · ";
  if (!inline || tag === "br") return "\n";
  return SET_APART.test(attributes.class ?? "") ? " " : "";
}

function marksInside(element: Element, outer: Marks, numbers: LinkNumbers): Marks {
  const link = element.link === undefined ? undefined : numbers.get(element.link);
  if (link !== undefined) return { link, style: outer.style };
  const style = STYLES.get(element.tag);
  // The x of a power is raised first and italic second.
  const isWeaker = style === "term" ? outer.style : style !== "struck" && isScript(outer.style);
  return !style || isWeaker ? outer : { link: outer.link, style };
}

function shared(one: Marks, other: Marks): Marks {
  const link = one.link === other.link ? one.link : undefined;
  return { link, style: one.style === other.style ? one.style : undefined };
}

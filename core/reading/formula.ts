import { tidy } from "./content.ts";
import { type Element, elementsIn, findAll, rawText } from "./html-tree.ts";
import { grouped, lowered, pairs, raised } from "./plain-type.ts";

const RELATIONS = /^[=≠<>≤≥≈≡∈→⇒⇔↦]$/;
/** The marks that sit on a letter, as their combining forms. */
const ACCENTS = pairs("¯\u0304‾\u0305―\u0305^\u0302ˆ\u0302~\u0303˜\u0303˙\u0307¨\u0308→\u20D7");
const BRACES = /^[⏞⏟︷︸]$/;
/** MathML's signs for "times" and "applied to", which print as nothing. */
const INVISIBLE = /[\u2061-\u2064]/g;
const INVISIBLE_TIMES = "\u2062";
/** Crossings-out, long division and column sums, whose meaning lies in their layout. */
const NEEDS_LAYOUT = /^(menclose|mlongdiv|mstack|merror)$/;
const FORMULA_CLASSES = /(^| )(mwe-math-\S+|tex|math|latex)( |$)/;
/** Beside these, a fraction needs no brackets. */
const ENDS_TERM = /^[=≠<>≤≥≈≡∈→⇒⇔↦+−±∓×⋅·,;:.)\]}-]/;
const BEGINS_TERM = /[=≠<>≤≥≈≡∈→⇒⇔↦+−±∓×⋅·,;:([{-]$/;

/** A piece of a formula. One that is "open", as x^k and √2 are, would run into a letter after it. */
interface Term {
  readonly text: string;
  readonly kind?: "fraction" | "stack" | "scripted" | "open" | "times";
}

export function isFormula({ tag, attributes: { class: classes = "" } }: Element): boolean {
  if (tag === "img") return FORMULA_CLASSES.test(classes);
  return tag === "math" || classes.includes("mwe-math-element");
}

/** A formula on one line, from its MathML. Where that is missing or will not fit a line, its TeX. */
export function formulaOf(element: Element): string {
  const first = (test: (inner: Element) => boolean): Element | undefined =>
    test(element) ? element : findAll(element, test)[0];
  const math = first(({ tag }) => tag === "math");
  const source = first(({ tag, attributes }) => {
    return tag === "annotation" && /tex/i.test(attributes.encoding ?? "tex");
  });
  const picture = first(({ tag }) => tag === "img");
  const tex = source ? rawText(source) : (math?.attributes.alttext ?? picture?.attributes.alt);
  if (math && !(tex && first(({ tag }) => NEEDS_LAYOUT.test(tag)))) return tidy(lineOf(math));
  return tidy(tex ?? rawText(element)).replace(/^\{\\(?:display|text)style (.*)\}$/, "$1");
}

function lineOf(element: Element | undefined): string {
  return element ? joined(termsOf(element)) : "";
}

function termsOf(element: Element): Term[] {
  const { tag, attributes } = element;
  const parts = elementsIn(element);
  const [first, second, third] = parts;
  switch (tag) {
    case "annotation":
    case "annotation-xml":
    case "mphantom":
      return [];
    case "maction":
      return first ? termsOf(first) : [];
    case "mfrac":
      return /^0+(\.0*)?[a-z]*$/.test(attributes.linethickness ?? "")
        ? [{ text: `${lineOf(first)}; ${lineOf(second)}`, kind: "stack" }]
        : [{ text: `${grouped(lineOf(first))}/${grouped(lineOf(second))}`, kind: "fraction" }];
    case "msqrt":
      return [{ text: `√${grouped(joined(parts.flatMap(termsOf)))}`, kind: "open" }];
    case "mroot":
      return [{ text: ` ${raised(lineOf(second))}√${grouped(lineOf(first))}`, kind: "open" }];
    case "mover":
      return [accented(first, lineOf(second).trim())];
    case "msup":
      return [scripted(first, "", lineOf(second))];
    case "msub":
    case "munder":
      return [scripted(first, lineOf(second), "")];
    case "msubsup":
    case "munderover":
      return [{ ...scripted(first, lineOf(second), lineOf(third)), kind: "open" }];
    case "mmultiscripts":
      return [multiscripted(parts)];
    case "mfenced": {
      const { open = "(", close = ")", separators = "," } = attributes;
      const between = { text: `${separators.trim().charAt(0)} ` };
      const inside = parts.flatMap((part, at) => [...(at > 0 ? [between] : []), ...termsOf(part)]);
      return [{ text: open }, ...inside, { text: close }];
    }
    case "mtable":
      return [{ text: tableOf(parts.map((row) => elementsIn(row).map(lineOf))) }];
    case "mspace":
      return [{ text: " " }];
    default:
      // TeX's "3{,}14" is a decimal comma, which has a group to itself.
      if (tag === "mrow" && !second && first?.tag === "mo" && rawText(first) === ",") {
        return [{ text: "," }];
      }
      return first ? parts.flatMap(termsOf) : [token(tag, rawText(element))];
  }
}

function token(tag: string, content: string): Term {
  if (content === INVISIBLE_TIMES) return { text: "", kind: "times" };
  const text = content.replace("\u2061", " ").replace(INVISIBLE, "");
  if (tag !== "mo") return { text };
  return { text: RELATIONS.test(text) ? ` ${text} ` : text === "," ? ", " : text };
}

/** Terms side by side, with the brackets and spaces that keep each one's value. */
function joined(all: readonly Term[]): string {
  const shown = all.filter(({ text, kind }) => text.trim() !== "" || kind === "times");
  let at = -1;
  const texts = all.map((term) => {
    if (term !== shown[at + 1]) return term.text;
    const [before, after] = [shown[at++], shown[at + 1]];
    const { text, kind } = term;
    if (kind === "stack") {
      const isBinomial = before?.text.trim() === "(" && after?.text.trim() === ")";
      return isBinomial ? text.replace("; ", " choose ") : text;
    }
    if (kind === "open") {
      const next = after?.kind === "times" ? shown[at + 2] : after;
      return /^[\p{L}\p{N}]/u.test(next?.text ?? "") ? `${text} ` : text;
    }
    if (kind === "times") {
      return /\d$/.test(before?.text ?? "") && /^\d+$/.test(after?.text ?? "") ? "·" : "";
    }
    if (kind !== "fraction") return text;
    const endsTerm = !after || ENDS_TERM.test(after.text.trim());
    const isMixed = /^\d+$/.test(before?.text ?? "") && /^\d+\/\d+$/.test(text);
    if (isMixed) return endsTerm ? ` ${text}` : ` ${text} `;
    return endsTerm && (!before || BEGINS_TERM.test(before.text.trim())) ? text : `(${text})`;
  });
  return texts.join("");
}

function scripted(base: Element | undefined, below: string, above: string): Term {
  const terms = base ? termsOf(base) : [];
  const line = joined(terms).trim();
  if (BRACES.test(below) || BRACES.test(above)) return { text: grouped(line) };
  const isCompound = terms.length > 1 ? !/^\p{L}+$|[)\]}|]$/u.test(line) : terms[0]?.kind;
  const scripts = lowered(below) + raised(above);
  const text =
    (isCompound && !(above && /\p{L}[₀-₉]+$/u.test(line)) ? `(${line})` : line) + scripts;
  return { text, kind: /[_^]/.test(scripts) ? "open" : "scripted" };
}

function accented(base: Element | undefined, mark: string): Term {
  const accent = ACCENTS.get(mark);
  if (!accent) return scripted(base, "", mark);
  return { text: lineOf(base).replace(/\S/gu, `$&${accent}`) };
}

/** The base, then pairs of a lower and an upper script. Those after `mprescripts` go before it. */
function multiscripted([base, ...scripts]: readonly Element[]): Term {
  const split = scripts.findIndex(({ tag }) => tag === "mprescripts");
  const written = (some: readonly Element[]): string[] =>
    some.map((script, at) => (at % 2 === 0 ? lowered : raised)(lineOf(script)));
  const before =
    split < 0
      ? ""
      : written(scripts.slice(split + 1))
          .reverse()
          .join("");
  const after = written(split < 0 ? scripts : scripts.slice(0, split)).join("");
  const gap = /[_^]/.test(before) ? " " : "";
  return { text: before + gap + lineOf(base) + after, kind: "open" };
}

/** A blank in a matrix keeps its place. One among equations only aligns them. */
function tableOf(rows: readonly (readonly string[])[]): string {
  const isMatrix = ![...rows.flat().join("")].some((sign) => RELATIONS.test(sign));
  return rows
    .map((row) => rowOf(row.map((cell) => cell.trim() || (isMatrix ? "□" : ""))))
    .join("; ");
}

/** A matrix's cells have commas between them. The halves of an aligned equation have none. */
function rowOf(cells: readonly string[]): string {
  return cells.filter(Boolean).reduce((row, cell) => {
    const runsOn = RELATIONS.test(cell.charAt(0)) || /[=,]$/.test(row);
    return row === "" ? cell : `${row}${runsOn ? "" : ","} ${cell}`;
  }, "");
}

// Notation that pages build out of styled spans and small pictures, put as the tags and words it means.

import { type Element, elementsIn, findAll, newElement, rawText } from "./html-tree.ts";
import { grouped } from "./plain-type.ts";

type Nodes = Element["children"];

const FRACTION = /(^| )s?frac( |$)/;
const SCREEN_READER_ONLY = /(^| )(sr-only|visualhide)( |$)/;
/** Wider pictures are illustrations, and their `alt` is no value. */
const MAX_ICON_PIXELS = 40;
const MAX_ICON_NAME_LENGTH = 40;
/** Pictures that change the meaning of the words beside them. */
const TELLING_ICON =
  /^(?:yes|no|(?:not )?included|(?:green )?(?:tick|check) ?(?:mark)?|red x|(?:positive |negative |neutral )?(?:increase|decrease)|steady|[✓✔✗✘]|\p{Emoji_Presentation})\uFE0F?$/iu;
const TICK_CLASS = /(^|[ _-])(check|checkmark|tick)($|[ _-])/;
const CROSS_CLASS = /(^|[ _-])(times|xmark|cross|close|x)($|[ _-])/;

export function isFraction({ tag, attributes }: Element): boolean {
  return tag === "span" && FRACTION.test(attributes.class ?? "");
}

/** What an element holds, as it should be read. */
export function typeset(element: Element): Nodes {
  const { tag, attributes, children } = element;
  if (tag === "img") {
    const name = attributes.alt?.trim() ?? "";
    return TELLING_ICON.test(name) && isSmall(element) ? [` ${name} `] : [];
  }
  if (tag !== "span") return children;
  const { style = "", class: classes = "" } = attributes;
  if (isFraction(element)) return fraction(element) ?? children;
  if (classes.includes("template-chem2-su")) {
    const [above, below] = elementsIn(element);
    if (above && below) return [wrapped("sup", [above]), wrapped("sub", [below])];
  }
  if (/vertical-align: ?super/.test(style)) return [wrapped("sup", children)];
  if (/vertical-align: ?sub/.test(style)) return [wrapped("sub", children)];
  // A line over digits says that they repeat.
  if (/text-decoration(-line)?: ?overline/.test(style) && elementsIn(element).length === 0) {
    return [rawText(element).replace(/\S/gu, "$&\u0305")];
  }
  return stack(element) ?? underRoot(children);
}

/** A table cell that has no words, with each of its icons as the icon's name. */
export function withIconsNamed(nodes: Nodes): Nodes {
  return nodes.map((node) => {
    if (typeof node === "string") return node;
    const name = iconName(node);
    if (name) return ` ${name} `;
    return { ...node, children: withIconsNamed(node.children) };
  });
}

function iconName(element: Element): string | undefined {
  if (elementsIn(element).length > 0 || !isSmall(element)) return undefined;
  const { alt, title, "aria-label": spoken, class: classes = "" } = element.attributes;
  const name = alt || spoken || title;
  if (name) return name.length > MAX_ICON_NAME_LENGTH || /\.\w{3,4}$/.test(name) ? undefined : name;
  return TICK_CLASS.test(classes) ? "✓" : CROSS_CLASS.test(classes) ? "✗" : undefined;
}

function isSmall({ attributes }: Element): boolean {
  return !(Number.parseInt(attributes.width ?? "", 10) > MAX_ICON_PIXELS);
}

/** Wikipedia's {{frac}} and {{sfrac}}, in their markups old and new: "3 1/7", "(a+b)/2". */
function fraction(element: Element): Nodes | undefined {
  const isHalf = ({ attributes: { class: classes = "", style = "" } }: Element): boolean =>
    /(^| )(num|den)( |$)/.test(classes) || /display: ?block/.test(style);
  const named = findAll(element, isHalf);
  const [above, below, more] =
    named.length > 0 ? named : findAll(element, ({ tag }) => tag === "sup" || tag === "sub");
  if (!above || !below || more) return undefined;
  const holdsAbove = (node: Element | string): boolean =>
    typeof node !== "string" &&
    (node === above || findAll(node, (inner) => inner === above).length > 0);
  const whole = element.children
    .slice(0, element.children.findIndex(holdsAbove))
    .filter((node) => typeof node === "string" || !isSpokenOnly(node));
  const gap = /[\p{L}\p{N}]/u.test(rawText(wrapped("span", whole))) ? " " : "";
  return [...whole, gap, ...bracketed(above), "/", ...bracketed(below)];
}

function isSpokenOnly({ attributes }: Element): boolean {
  return SCREEN_READER_ONLY.test(attributes.class ?? "");
}

/** Small type on two lines, as in an ion or a margin of error: raised text over lowered text. */
function stack({ attributes: { style = "" }, children }: Element): Nodes | undefined {
  const tags = children.map((child) => (typeof child === "string" ? "" : child.tag));
  const at = tags.indexOf("br");
  if (at < 0 || at !== tags.lastIndexOf("br")) return undefined;
  const [above, below] = [children.slice(0, at), children.slice(at + 1)];
  const isSmallBox = /inline-block/.test(style) && /vertical-align: ?-?[\d.]/.test(style);
  if (!isSmallBox && !(tags[at - 1] === "sup" && tags[at + 1] === "sub")) return undefined;
  if (tags.includes("sup") || tags.includes("sub")) return [...above, ...below];
  return /font-size/.test(style) ? [wrapped("sup", above), wrapped("sub", below)] : undefined;
}

/** What stands under a root's bar is a span with a top border. */
function underRoot(nodes: Nodes): Nodes {
  const [sign, under, ...rest] = nodes;
  if (typeof sign !== "string" || !sign.endsWith("√") || typeof under !== "object") return nodes;
  return [sign, ...bracketed(under), ...rest];
}

function bracketed(element: Element): Nodes {
  const text = rawText(element).trim();
  const isOneTerm = grouped(text) === text || /^[\d,]+$/.test(text);
  return isOneTerm ? element.children : ["(", ...element.children, ")"];
}

function wrapped(tag: string, children: Nodes): Element {
  return { ...newElement(tag, {}), children };
}

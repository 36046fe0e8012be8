// Raised, lowered and struck text for readers who get only letters: chats, models and hunts.

import type { MarkedPhrase, Phrase, RichText } from "./document.ts";

/** Each character, and then its raised or lowered form. */
const RAISED = pairs("0⁰1¹2²3³4⁴5⁵6⁶7⁷8⁸9⁹+⁺-⁻−⁻–⁻nⁿiⁱ′′″″*∗∗∗∘°");
const LOWERED = pairs("0₀1₁2₂3₃4₄5₅6₆7₇8₈9₉+₊-₋−₋");
/** Each may end an ordinal or be a power, so it stays raised and takes no sign. */
const RAISED_VOWELS = pairs("aᵃeᵉoᵒ");

/** The raised endings of "19th", "1er" and "Mme", cents, footnote marks and signs such as ®, read well as they are. */
const NO_POWER =
  /^(?:st|nd|rd|th|è|er|re|ère|[eè]?me|es|ers|res|nde|lle|gr|[oa]s|[ºª]s?|[.,]\d\d|TM|SM|\[.*\]|[^\p{L}\p{N}+−-]+)$/u;

/** A number, a letter with its small digits, or something already in brackets. */
const ONE_TERM = /^(?:[\d.]*|\P{N}[\p{M}\p{No}′]*|\([^()]*\))$/u;

export function inPlainType({ text, style }: MarkedPhrase): string {
  if (style === "sup") {
    return RAISED_VOWELS.get(text) ?? (NO_POWER.test(text.trim()) ? text : raised(text));
  }
  if (style === "sub") return lowered(text);
  return style === "struck" && text.trim() ? `~~${text}~~` : text;
}

export function plainLine(text: RichText): string {
  return text.map(asMarked).map(inPlainType).join("").replaceAll("\n", " ");
}

export function asMarked(phrase: Phrase): MarkedPhrase {
  return typeof phrase === "string" ? { text: phrase } : phrase;
}

/** "²" where Unicode has the form, and otherwise "^k" or "^(k+1)". */
export function raised(text: string): string {
  return inForms(text, RAISED) ?? `^${grouped(text)}`;
}

/** A lowered word is a name, as in "v_max", and needs no brackets. */
export function lowered(text: string): string {
  const bare = text.trim();
  return inForms(bare, LOWERED) ?? `_${/^\p{L}+$/u.test(bare) ? bare : grouped(bare)}`;
}

/** In brackets, unless it is one term. */
export function grouped(text: string): string {
  const bare = text.trim();
  return ONE_TERM.test(bare) ? bare : `(${bare})`;
}

export function pairs(characters: string): ReadonlyMap<string, string> {
  return new Map(characters.match(/../g)?.map((pair) => [pair.charAt(0), pair.charAt(1)]));
}

function inForms(text: string, forms: ReadonlyMap<string, string>): string | undefined {
  const each = [...text.trim()].map((character) => forms.get(character));
  return each.includes(undefined) ? undefined : each.join("");
}

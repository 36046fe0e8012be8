import { dollarsText, durationText } from "./words/quantities.ts";
import { english } from "./words/text.ts";

const BAR_CELLS = 10;

const GROUPED = new Intl.NumberFormat("en");

/** A bar in squares, with the pick in orange. */
export function squares(bar: { readonly value: number; readonly picked: boolean }): string {
  const filled = Math.max(0, Math.min(BAR_CELLS, Math.round(bar.value * BAR_CELLS)));
  // The pick must show its colour even when its share rounds to nothing.
  const cells = bar.picked ? Math.max(1, filled) : filled;
  return (bar.picked ? "🟧" : "🟦").repeat(cells) + "⬜".repeat(BAR_CELLS - cells);
}

export function percent(p: number): string {
  return `${Math.round(p * 100)}%`;
}

export function count(n: number, noun: string): string {
  return `${GROUPED.format(n)} ${noun}${n === 1 ? "" : "s"}`;
}

export function duration(ms: number): string {
  return english(durationText(ms));
}

export function dollars(usd: number): string {
  return english(dollarsText(usd));
}

/** Shortens text to at most `max` UTF-16 units, never inside a character. */
export function clip(words: string, max: number): string {
  if (words.length <= max) return words;
  return `${words.slice(0, max - 1).replace(/[\s\uD800-\uDBFF]+$/, "")}…`;
}

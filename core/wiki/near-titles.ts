import { foldedSpellings, foldText } from "../fold-text.ts";
import { withoutQualifier } from "./titles.ts";

/** As many as a Discord autocomplete shows. */
export const MAX_COMPLETIONS = 25;

/** What a typo adds to a rank. It puts "Napoleon" above "Napoleon III" for "Napolean". */
const SLIP = 2;

/** Titles, searchable whatever their case and accents. */
export interface TitleIndex {
  /** The titles that differ from this one only in case or accents. */
  alike(typed: string): readonly string[];
  /** Titles that start with what was typed, then those with a later word that does. */
  complete(typed: string): readonly string[];
  /** Namesakes, misspellings and longer titles, best first. */
  near(typed: string): readonly string[];
}

export function indexTitles(titles: Iterable<string>): TitleIndex {
  const entries = [...titles].flatMap((title) =>
    foldedSpellings(title).map((folded) => ({ title, folded })),
  );
  const byFolded = new Map<string, readonly string[]>();
  for (const { title, folded } of entries) {
    byFolded.set(folded, [...(byFolded.get(folded) ?? []), title]);
  }

  function ranked(
    typed: string,
    rank: (wanted: string, folded: string) => number | undefined,
  ): readonly string[] {
    const wanted = foldText(typed);
    const matches: { title: string; rank: number }[] = [];
    for (const { title, folded } of entries) {
      const place = rank(wanted, folded);
      if (place !== undefined) matches.push({ title, rank: place });
    }
    // Of titles that are one typo away, the shorter is no likelier, so they keep their order.
    matches.sort(
      (a, b) => a.rank - b.rank || (a.rank === SLIP ? 0 : a.title.length - b.title.length),
    );
    return [...new Set(matches.map(({ title }) => title))].slice(0, MAX_COMPLETIONS);
  }

  return {
    alike: (typed) => byFolded.get(foldText(typed)) ?? [],
    complete: (typed) => ranked(typed, completionRank),
    near: (typed) => ranked(typed, nearness),
  };
}

function completionRank(wanted: string, folded: string): number | undefined {
  if (folded.startsWith(wanted)) return 0;
  return folded.includes(` ${wanted}`) ? 1 : undefined;
}

/** How many typos may have been made in typing this. */
export function allowedSlips(typed: string): number {
  return typed.length < 4 ? 0 : typed.length < 8 ? 1 : 2;
}

/** Lower is nearer. */
function nearness(wanted: string, folded: string): number | undefined {
  if (wanted === "") return undefined;
  const allowed = allowedSlips(wanted);
  const whole = slips(wanted, withoutQualifier(folded), allowed) ?? slips(wanted, folded, allowed);
  if (whole !== undefined) return SLIP * whole;
  if (folded.startsWith(`${wanted} `)) return 1;
  if (folded.endsWith(` ${wanted}`)) return 3;
  const words = folded.split(" ");
  const length = wanted.split(" ").length;
  const atAnEnd =
    slips(wanted, words.slice(0, length).join(" "), allowed) ??
    slips(wanted, words.slice(-length).join(" "), allowed);
  if (atAnEnd !== undefined) return 3 + SLIP * atAnEnd;
  return ` ${folded}`.includes(` ${wanted}`) || wanted.startsWith(`${folded} `) ? 8 : undefined;
}

/** The fewest wrong, missing, extra or swapped letters between two texts, up to `allowed`. */
function slips(a: string, b: string, allowed: number): number | undefined {
  if (a === b) return 0;
  if (allowed === 0 || Math.abs(a.length - b.length) > allowed) return undefined;
  let at = 0;
  while (a[at] === b[at]) at++;
  const after = (inA: number, inB: number): number =>
    slips(a.slice(at + inA), b.slice(at + inB), allowed - 1) ?? Infinity;
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] ? after(2, 2) : Infinity;
  const fewest = 1 + Math.min(after(1, 1), after(1, 0), after(0, 1), swapped);
  return fewest <= allowed ? fewest : undefined;
}

import { clip } from "../../core/format.ts";
import { tidyTitle } from "../../core/wiki/titles.ts";
import type { Text } from "../../core/words/text.ts";
import { INPUT_WORDS as WORDS } from "../table/words.ts";

export interface CourseEnds {
  readonly start: string;
  readonly target: string;
}

/** What Discord lets an option hold. The longest match fits several times over. */
const MAX_LENGTH = 6000;

/** A Japanese keyboard's hyphen is ー, which after kana is part of the word. */
const ARROW = /(?: - |[-=–—－＝]{0,2}|(?<![\p{sc=Kana}\p{sc=Hira}])ー)[>＞]|[→⟶➔➜⇒⇨]|➡\uFE0F?/u;

/** A title in quotes, which nothing splits. Its length is bounded so that reading stays linear. */
const QUOTED = ['""', "“”", "„“", "«»", "「」", "『』"]
  .map(([open, close]) => `${open}[^${open}${close}>→\\n]{1,255}${close}`)
  .join("|");

/** Where one course surely ends. The semicolon of "Steins;Gate" or "Walden; or, Life…" does not. */
const BREAK = "[\\n；•◦▪‣●①-⑳]|(?<=^| )・|;(?=[ ;\\n]|$)(?! or,)";

const BULLET = /^(?:[-*+·–—>] |・|\(?(?:\d{1,2}|[a-t])\) ?|\d\uFE0F?\u20E3 ?)/;

/** "1.", "１．", "1.-", "1º", "1 -", "#1", and with a word before it, "Round 1:". */
const NUMBER = /^(?:\p{L}+ ?|#)?([\d０-９]{1,2})(?:\.[-º]?|[．）：º]| ?:| [-–]|(?<=#\d+) )/u;

/** Reads a list of courses as people type or paste it. Its titles are not looked up. */
export function readCourseList(typed: string): CourseEnds[] | { readonly problem: Text } {
  const text = typed
    .replace(/[^\S\n]+/g, " ")
    .trim()
    .replace(/^`{1,3}|`{1,3}$/g, "");
  if (text.length > MAX_LENGTH) return { problem: WORDS.listTooLong({ most: MAX_LENGTH }) };
  const lines = piecesOf(withLineBreaks(text), BREAK).map((line) => line.replace(BULLET, ""));
  const entries = withoutNumbers(
    lines.flatMap((line) => splitAt(line, ";")).flatMap((line) => splitAt(line, "[,，、]")),
  );
  const courses: CourseEnds[] = [];
  for (const [i, entry] of entries.entries()) {
    const ends = endsOf(entry);
    if (ends) courses.push(ends);
    else {
      const isStray = i > 0 && !ARROW.test(entry) && !/ to /i.test(entry);
      const values = { number: isStray ? i : i + 1, typed: clip(entry, 80) };
      return { problem: isStray ? WORDS.strayPiece(values) : WORDS.notACourse(values) };
    }
  }
  return courses;
}

/** Discord puts a pasted list on one line, where only its numbers or dashes part the courses. */
function withLineBreaks(text: string): string {
  const [, bullet] = /^([-*+·–—]) /.exec(text) ?? [];
  if (bullet) {
    const items = text.slice(2).split(` ${bullet} `);
    return items.every((item) => endsOf(item)) ? items.join("\n") : text;
  }
  if (!/^1[.)] /.test(text)) return text;
  let next = 2;
  return text.replace(/\s(\d{1,2})(?=[.)] )/g, (found, number) =>
    Number(number) === next ? `\n${next++}` : found,
  );
}

/** What lies between the separators that are outside quotes, without any stray ones at its ends. */
function piecesOf(text: string, separator: string): string[] {
  const marked = text.replace(new RegExp(`(${QUOTED})|${separator}`, "gu"), (_, quoted) =>
    quoted ? quoted : "\0",
  );
  return marked
    .split("\0")
    .map((piece) => piece.replace(/^[ ,;，、]+|(?<![ ,;，、])[ ,;，、]+$/g, ""))
    .filter((piece) => tidyTitle(piece) !== "");
}

/** A mark that titles have too parts courses only where that leaves a course in every piece. */
function splitAt(line: string, separator: string): string[] {
  const pieces = piecesOf(line, separator);
  const isCourse = (piece: string): boolean =>
    ARROW.test(piece) === ARROW.test(line) && endsOf(piece) !== undefined;
  return pieces.every(isCourse) ? pieces : [line];
}

/** A list's own numbers run 1, 2, 3. A title may begin with one too, as "1. FC Köln" does. */
function withoutNumbers(entries: readonly string[]): readonly string[] {
  const numbers = entries.map((entry) => Number(NUMBER.exec(entry)?.[1]?.normalize("NFKC")));
  const numbered = entries.length > 1 && numbers.every((number, i) => number === i + 1);
  return numbered ? entries.map((entry) => entry.replace(NUMBER, "")) : entries;
}

/** The titles around one arrow or, with none, around the only "to" that is outside quotes. */
function endsOf(entry: string): CourseEnds | undefined {
  const [start = "", target = "", ...more] = ARROW.test(entry)
    ? entry.split(ARROW)
    : piecesOf(entry.replace(/^from /, ""), " (?:to|To|TO) ");
  const isCourse = more.length === 0 && tidyTitle(start) !== "" && tidyTitle(target) !== "";
  return isCourse ? { start: start.trim(), target: target.trim() } : undefined;
}

import { stringify } from "csv-stringify/sync";
import type { ViewContext } from "../cards/pieces.ts";
import { CARD_WORDS } from "../cards/words.ts";
import { inWords, type Locale } from "../words/text.ts";
import type { Standing } from "./leaderboard.ts";
import { racerOfRow } from "./result.ts";
import type { Span } from "./span.ts";
import { CSV_WORDS as WORDS } from "./words.ts";

/**
 * What a spreadsheet would take for a formula, a number, a date or a truth value, in quotes or not:
 * "=1+1", "007", "May 4", "TRUE". The library's own `escape_formulas` knows only the first kind.
 */
const NOT_READ_AS_TEXT = /^(?!\p{L})|^\p{L}{3,10}[\s./-]+\d[\d\s,./-]*$|^(true|false)$/iu;

/** A whole table. Without the byte order mark, Excel reads accents in the system's code page. */
export function standingsCsv(
  { period }: Span,
  standings: readonly Standing[],
  { names }: ViewContext,
  locale: Locale,
): string {
  const hasPoints = period !== "all";
  const { place, name, points, rating, wins, races } = WORDS;
  const header = [place, name, ...(hasPoints ? [points] : []), rating, wins, races];
  const rows = standings.map(({ id, place, points, rating, row }) => {
    const name = racerOfRow(id)?.concat(" 🤖") ?? names.get(id);
    return [
      place,
      name === undefined ? inWords(CARD_WORDS.formerPlayer, locale) : asText(name),
      ...(hasPoints ? [points] : []),
      rating,
      row.ratedWins,
      row.rated,
    ];
  });
  return stringify([header.map((words) => inWords(words, locale)), ...rows], {
    bom: true,
    record_delimiter: "windows",
    // Some spreadsheets split at semicolons and tabs too, which would begin a new cell in a name.
    quoted_string: true,
  });
}

function asText(name: string): string {
  return NOT_READ_AS_TEXT.test(name) ? `'${name}` : name;
}

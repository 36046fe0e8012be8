import { type CellTable, type TableCell, unmarked } from "./document.ts";
import { gridOf, isHeaderRow } from "./table-rows.ts";

type Rows = CellTable["rows"];

/** A figure, with any sign, currency or short unit: "21", "−4.5%", "€1,200", "30 km²". */
const FIGURE = /^[^\p{L}\d]{0,3}(?:\p{Lu}{1,3}\p{Sc} ?)?\d[^\p{L}]*(?:\p{L}{1,3}\P{L}{0,2})?$/u;
const YEARS = /^(?:1[5-9]|20)\d\d(?:[–/-]\d{2,4})?$/;

/** A total is often set in header cells, to make it bold. Only its first cell is a header. */
export function withTotalsAsData(rows: Rows): Rows {
  const grid = [...gridOf(rows)];
  const lastWide = grid.findLastIndex((row) => new Set(row).size > 1);
  const values = new Set<TableCell>();
  let names = new Set<string>();
  let hasData = false;
  for (const [at, row] of grid.entries()) {
    const cells = [...new Set(row)];
    if (cells.length < 2) {
      // A header across the foot of a table has no rows to stand over: "Total: 21".
      const isFoot = hasData && at === grid.length - 1;
      for (const cell of cells) if (isFoot && /\d/.test(unmarked(cell.text))) values.add(cell);
      continue;
    }
    if (!isHeaderRow(cells)) {
      hasData = true;
      continue;
    }
    const texts = cells.map(({ text }) => unmarked(text));
    const above = grid[at - 1] ?? [];
    // Headers come again in a long table, and a header that spans columns has more under it.
    const isRepeat = texts.filter((text) => text && names.has(text)).length > texts.length / 2;
    const isSubheader = new Set(above).size < above.length || above.some((c) => cells.includes(c));
    const mayBeData = hasData ? !isRepeat : names.size > 0 && !isSubheader;
    const yearsAreNames = !hasData || texts[0] === "" || [...names].some((n) => YEARS.test(n));
    const hasFigures = row.some((cell, column) => {
      const text = unmarked(cell.text);
      const isLikeAbove = hasData && isSameMeasure(text, unmarked(above[column]?.text ?? []));
      if (cell === cells[0]) return false;
      return YEARS.test(text) ? isLikeAbove && !yearsAreNames : isLikeAbove || FIGURE.test(text);
    });
    const startsAgain = (texts[0] === "" && !hasData) || names.has(texts[0] ?? "");
    if (mayBeData && (at === lastWide || (hasFigures && !startsAgain))) {
      for (const cell of cells.slice(1)) values.add(cell);
      hasData = true;
    } else {
      names = new Set([...texts, ...(isSubheader ? above.map(({ text }) => unmarked(text)) : [])]);
    }
  }
  const asData = ({ isHeader: _, ...cell }: TableCell): TableCell => cell;
  return rows.map((row) => row.map((cell) => (values.has(cell) ? asData(cell) : cell)));
}

/** Whether two texts differ only in their figures, as "30 tonnes" and "1,200 tonnes" do. */
function isSameMeasure(one: string, other: string): boolean {
  const words = (text: string): string => text.replace(/\d[\d.,\s]*/g, "0");
  return /\d/.test(one) && words(one) === words(other);
}

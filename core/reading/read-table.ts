import { MAX_BLOCKS, MAX_MARKUP, tooMuchMarkup } from "./content.ts";
import { type CellTable, type TableCell, unmarked } from "./document.ts";
import { type Element, elementsIn, findAll } from "./html-tree.ts";
import { type LinkNumbers, readText } from "./read-text.ts";
import { gridOf, isBlank, isHeaderRow, MAX_COLUMNS } from "./table-rows.ts";
import { withIconsNamed } from "./typeset.ts";

type Rows = CellTable["rows"];

/** A figure, with any sign, currency or short unit: "21", "−4.5%", "€1,200", "30 km²". */
const FIGURE = /^[^\p{L}\d]{0,3}(?:\p{Lu}{1,3}\p{Sc} ?)?\d[^\p{L}]*(?:\p{L}{1,3}\P{L}{0,2})?$/u;
const YEARS = /^(?:1[5-9]|20)\d\d(?:[–/-]\d{2,4})?$/;

/** Whether a table holds data. One that holds headings, or tables and no headers, lays a page out. */
export function isDataTable(table: Element): boolean {
  if (findAll(table, ({ tag }) => tag === "h1" || tag === "h2").length > 0) return false;
  const rows = findAll(table, ({ tag }) => tag === "tr").map(cellsIn);
  if (rows.some(({ length }) => length > MAX_COLUMNS)) return false;
  const headers = rows.flat().filter(({ tag }) => tag === "th");
  return headers.length > 1 || findAll(table, ({ tag }) => tag === "table").length === 0;
}

export function readTable(table: Element, numbers: LinkNumbers): Omit<CellTable, "type"> {
  const parts = findAll(table, ({ tag }) => /^(caption|thead|tfoot|tr)$/.test(tag));
  const caption = parts[0]?.tag === "caption" ? readText(parts[0].children, numbers) : [];
  const rowsIn = (name: string): Element[] =>
    parts.flatMap((part) => (part.tag === name ? findAll(part, ({ tag }) => tag === "tr") : []));
  const head = rowsIn("thead");
  // Old HTML puts the foot before the body.
  const trs = [...head, ...parts.filter(({ tag }) => tag === "tr"), ...rowsIn("tfoot")];
  if (trs.length > MAX_BLOCKS) throw tooMuchMarkup();
  // Where no header names its column, a picture is an ornament.
  const hasHeaders = head.length > 0 || findAll(table, ({ tag }) => tag === "th").length > 1;
  const rows = trs.map((tr, at) =>
    cellsIn(tr).map(({ tag, attributes, children }): TableCell => {
      const colSpan = spanOf(attributes.colspan, MAX_COLUMNS);
      const rowsLeft = trs.length - at;
      const rowSpan = attributes.rowspan === "0" ? rowsLeft : spanOf(attributes.rowspan, rowsLeft);
      const words = readText(children, numbers);
      return {
        text: words.length > 0 || !hasHeaders ? words : readText(withIconsNamed(children), numbers),
        ...((tag === "th" || at < head.length) && { isHeader: true }),
        ...(colSpan > 1 && { colSpan }),
        ...(rowSpan > 1 && { rowSpan }),
      };
    }),
  );
  return { caption, rows: withTotalsAsData(withoutBlankColumns(withoutBlankRows(rows))) };
}

function cellsIn(row: Element): Element[] {
  return findAll(row, ({ tag }) => tag === "td" || tag === "th");
}

/** A total is often set in header cells, to make it bold. Only its first cell is a header. */
function withTotalsAsData(rows: Rows): Rows {
  const grid = [...gridOf(rows)];
  const values = new Set<TableCell>();
  let names = new Set<string>();
  let hasData = false;
  for (const [at, row] of grid.entries()) {
    const cells = [...new Set(row)];
    if (cells.length < 2) continue;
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
    const rest = texts.slice(1).filter(Boolean);
    const hasFigures = rest.some((text) => FIGURE.test(text) && !YEARS.test(text));
    const startsAgain = texts[0] === "" || names.has(texts[0] ?? "");
    if (mayBeData && (at === grid.length - 1 || (hasFigures && !startsAgain))) {
      for (const cell of cells.slice(1)) values.add(cell);
      hasData = true;
    } else {
      names = new Set([...texts, ...(isSubheader ? above.map(({ text }) => unmarked(text)) : [])]);
    }
  }
  const asData = ({ isHeader: _, ...cell }: TableCell): TableCell => cell;
  return rows.map((row) => row.map((cell) => (values.has(cell) ? asData(cell) : cell)));
}

/** A row of an infobox that is built without a table, as Fandom's are. */
export function isLabelledValue(element: Element): boolean {
  const [name, value, more] = elementsIn(element);
  return name?.tag === "h3" && value !== undefined && more === undefined;
}

export function readPair(element: Element, numbers: LinkNumbers): TableCell[] {
  return elementsIn(element).map((part, at) => ({
    text: readText([part], numbers),
    ...(at === 0 && { isHeader: true }),
  }));
}

/** A column of pictures or of bars is blank without them. */
function withoutBlankColumns(rows: Rows): Rows {
  const widths = new Map<TableCell, number>();
  const grid: TableCell[][] = [];
  let size = 0;
  for (const row of gridOf(rows)) {
    // A few cells that span everything can make a grid of millions.
    size += row.length;
    if (size > MAX_MARKUP) throw tooMuchMarkup();
    grid.push(row);
  }
  // A column is needed if some text begins in it.
  const needed = new Set(
    grid.flatMap((row) =>
      row.flatMap((cell, at) => (isBlank(cell) || row[at - 1] === cell ? [] : at)),
    ),
  );
  for (const row of grid) {
    for (const cell of row)
      if (!widths.has(cell)) {
        widths.set(cell, row.filter((other, at) => other === cell && needed.has(at)).length);
      }
  }
  return rows.map((row) =>
    row.flatMap((cell) => {
      const { colSpan: _, ...rest } = cell;
      const colSpan = widths.get(cell) ?? 1;
      return colSpan === 0 ? [] : colSpan === 1 ? rest : { ...rest, colSpan };
    }),
  );
}

/** A row of pictures is blank without them. One that a cell reaches into must stay. */
function withoutBlankRows(rows: Rows): Rows {
  let reached = -1;
  const kept = rows.filter((row, at) => {
    for (const { rowSpan } of row) if (rowSpan) reached = Math.max(reached, at + rowSpan - 1);
    return at <= reached || !row.every(isBlank);
  });
  return kept.every((row) => row.every(isBlank)) ? [] : kept;
}

function spanOf(attribute: string | undefined, most: number): number {
  return Math.min(Number.parseInt(attribute ?? "", 10) || 1, most);
}

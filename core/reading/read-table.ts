import { MAX_BLOCKS, MAX_MARKUP, tooMuchMarkup } from "./content.ts";
import type { CellTable, TableCell } from "./document.ts";
import { type Element, elementsIn, findAll } from "./html-tree.ts";
import { type LinkNumbers, readText } from "./read-text.ts";
import { gridOf, isBlank, MAX_COLUMNS } from "./table-rows.ts";
import { withTotalsAsData } from "./total-rows.ts";
import { withIconsNamed } from "./typeset.ts";

type Rows = CellTable["rows"];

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
  // No cell spans past the end of its head, body or foot.
  const groups = findAll(table, ({ tag }) => /^(thead|tbody|tfoot|tr)$/.test(tag));
  const leftInGroup = new Map(
    groups
      .filter(({ tag }) => tag !== "tr")
      .map((group) => findAll(group, ({ tag }) => tag === "tr"))
      .flatMap((group) => group.map((tr, at) => [tr, group.length - at] as const)),
  );
  // Where no header names its column, a picture is an ornament.
  const hasHeaders = head.length > 0 || findAll(table, ({ tag }) => tag === "th").length > 1;
  const rows = trs.map((tr, at) =>
    cellsIn(tr).map(({ tag, attributes, children }): TableCell => {
      const colSpan = spanOf(attributes.colspan, MAX_COLUMNS);
      const rowsLeft = leftInGroup.get(tr) ?? trs.length - at;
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

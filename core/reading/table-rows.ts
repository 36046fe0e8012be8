import type { CellTable, TableCell } from "./document.ts";

/** A cell may claim to span millions. */
export const MAX_COLUMNS = 250;

/** A row of data, with what each of its cells is called. */
interface LabelledRow {
  /** A header across the whole table, which the rows after it stand under. */
  readonly group: TableCell | undefined;
  /** Empty in a row that only holds headers. */
  readonly fields: readonly LabelledCell[];
  readonly headers: readonly TableCell[];
}

export interface LabelledCell {
  readonly cell: TableCell;
  /** The headers of its column, outermost first, or that of its row in a table of pairs. */
  readonly labels: readonly TableCell[];
  /** Whether it reaches down from a row above. */
  readonly isRepeat: boolean;
}

/** A table for a reader who gets it a row at a time, with no grid to look along. */
export function* labelledRows({ type, rows }: CellTable): Generator<LabelledRow> {
  let group: TableCell | undefined;
  let columns: TableCell[][] = [];
  let wasHeader = false;
  const seen = new Set<TableCell>();
  const field = (cell: TableCell, labels: readonly TableCell[] = []): LabelledCell => {
    const isRepeat = seen.has(cell);
    seen.add(cell);
    return { cell, labels, isRepeat };
  };

  for (const row of gridOf(rows)) {
    const cells = [...new Set(row)];
    const [first, second] = cells;
    if (!first) continue;
    const isHeader = isHeaderRow(cells);
    if (isHeader && !second) {
      group = first;
    } else if (isHeader) {
      const above = wasHeader ? columns : [];
      columns = row.map((cell, at) => [...new Set([...(above[at] ?? []).slice(-2), cell])]);
    }
    const isPair = first.isHeader && cells.length === 2 && (type === "infobox" || !columns.length);
    const fields = isHeader
      ? []
      : isPair && second
        ? [field(second, [first])]
        : row.flatMap((cell, at) => {
            // A value that spans columns holds for each. A row's name is said once.
            const isValue = cell !== first && !cell.isHeader;
            const isNewColumn = isValue && columns[at]?.at(-1) !== columns[at - 1]?.at(-1);
            return cell !== row[at - 1] || isNewColumn ? field(cell, second && columns[at]) : [];
          });
    yield { group, fields, headers: isHeader ? cells : [] };
    wasHeader = isHeader && second !== undefined;
  }
}

/** Each row's cell in every column, so that a cell that spans several appears in each. */
export function* gridOf(rows: CellTable["rows"]): Generator<TableCell[]> {
  const reaching: { cell: TableCell; lastRow: number }[] = [];
  for (const [rowAt, own] of rows.entries()) {
    const row: TableCell[] = [];
    const lastReached = reaching.findLastIndex(({ lastRow }) => lastRow >= rowAt);
    for (let next = 0; row.length < MAX_COLUMNS; ) {
      const above = reaching[row.length];
      if (above && above.lastRow >= rowAt) {
        row.push(above.cell);
        continue;
      }
      // A short row has blanks up to the last cell that reaches down into it.
      const cell = own[next++] ?? (row.length < lastReached ? { text: [] } : undefined);
      if (!cell) break;
      const lastRow = rowAt + (cell.rowSpan ?? 1) - 1;
      const end = Math.min(row.length + (cell.colSpan ?? 1), MAX_COLUMNS);
      while (row.length < end) reaching[row.push(cell) - 1] = { cell, lastRow };
    }
    yield row;
  }
}

/** A row of headers may have blank corners. One header and a blank is a name with no value. */
export function isHeaderRow(cells: readonly TableCell[]): boolean {
  const mayBeBlank = (at: number): boolean => at === 0 || cells[1]?.isHeader === true;
  return cells.every((cell, at) => cell.isHeader || (isBlank(cell) && mayBeBlank(at)));
}

export function isBlank({ text }: TableCell): boolean {
  return text.length === 0;
}

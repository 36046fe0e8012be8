import type { ComponentChildren, ComponentProps, JSX } from "preact";
import {
  type CellTable,
  type DocumentBlock,
  type ListItem,
  type TableCell,
  unmarked,
} from "../../../../../core/reading/document.ts";
import { say } from "../../shared/locale.ts";
import { drawText, type LinkTable } from "./rich-text.tsx";
import { ARTICLE_WORDS as WORDS } from "./words.ts";

export function drawDocumentBlock(block: DocumentBlock, links: LinkTable): JSX.Element {
  if ("items" in block) return <ul>{block.items.map((item) => drawItem(item, links))}</ul>;
  if ("rows" in block) return drawTable(block, links);
  return (
    <p class={block.type} style={depthOf(block.indent)}>
      {/* The picture is left out, and its words must not read as part of the text. */}
      {block.type === "caption" && (
        <span role="img" aria-label={say(WORDS.picture)}>
          🖼️{" "}
        </span>
      )}
      {drawText(block.text, links)}
    </p>
  );
}

function drawItem({ text, depth, marker }: ListItem, links: LinkTable): JSX.Element {
  const isNumbered = typeof marker === "number";
  return (
    <li
      class={isNumbered ? "numbered" : marker}
      value={isNumbered ? marker : undefined}
      style={depthOf(depth)}
    >
      {drawText(text, links)}
    </li>
  );
}

function drawTable({ type, caption, rows }: CellTable, links: LinkTable): JSX.Element {
  const width = Math.max(...rows.map((row) => row.length));
  function drawCell(cell: TableCell, _: number, row: readonly TableCell[]): ComponentChildren {
    const Cell = cell.isHeader ? "th" : "td";
    const isAcross = type === "infobox" && row.length === 1;
    return (
      <Cell
        class={isAcross ? "across" : undefined}
        colSpan={isAcross ? width : cell.colSpan}
        rowSpan={cell.rowSpan}
      >
        {drawText(cell.text, links)}
      </Cell>
    );
  }
  // A wide table scrolls by itself, and the keyboard must be able to reach it for that.
  const box: ComponentProps<"div"> =
    type === "table"
      ? { role: "group", tabIndex: 0, "aria-label": unmarked(caption) || say(WORDS.table) }
      : {};
  return (
    <div class={type} {...box}>
      <table>
        {caption.length > 0 && <caption>{drawText(caption, links)}</caption>}
        <tbody>{rows.map((row) => drawRow(row.map(drawCell)))}</tbody>
      </table>
    </div>
  );
}

function drawRow(cells: ComponentChildren): JSX.Element {
  return <tr>{cells}</tr>;
}

function depthOf(depth: number | undefined): Record<string, string> | undefined {
  return depth ? { "--depth": String(depth) } : undefined;
}

import type { Bar, Block, Line } from "../../core/cards/card.ts";
import { clip, squares } from "../../core/format.ts";
import type { Span } from "../../core/words/text.ts";
import { markdown } from "./markdown.ts";
import { bytesOf } from "./size.ts";

type Prose = Exclude<Block<string>, { type: "buttons" | "picker" }>;

/** For all of a message's text displays together, markup and addresses included. */
const MESSAGE_CHARACTERS = 4000;

/** As wide as a digit, so that the titles beside the bars line up. */
const FIGURE_SPACE = "\u2007";

const PREFIXES: Readonly<Record<Prose["type"], string>> = {
  heading: "### ",
  note: "-# ",
  text: "",
  bars: "",
};

export function isProse(block: Block<string>): block is Prose {
  return block.type !== "buttons" && block.type !== "picker";
}

/**
 * Each block's markdown, or "" for a blank one. When they do not fit a message, or `maxBytes`, the
 * last links lose their addresses first. Only then are the longest blocks cut short.
 */
export function fitProse(blocks: readonly Prose[], maxBytes: number): readonly string[] {
  let links = blocks.flatMap(linesOf).flat().filter(isLink).length;
  let blockCharacters = MESSAGE_CHARACTERS;
  for (;;) {
    const written = write(blocks, links, blockCharacters);
    const fits = written.join("").length <= MESSAGE_CHARACTERS && proseBytes(written) <= maxBytes;
    if (fits || blockCharacters === 0) return written;
    if (links > 0) links = Math.floor(links * 0.9);
    else blockCharacters = Math.floor(blockCharacters * 0.9);
  }
}

export function proseBytes(written: readonly string[]): number {
  return bytesOf(written.filter(Boolean).map((content) => ({ content })));
}

function write(blocks: readonly Prose[], links: number, blockCharacters: number): string[] {
  let linksLeft = links;
  const rationed = (span: Span): Span =>
    isLink(span) && linksLeft-- <= 0 ? { ...span, url: undefined } : span;
  return blocks.map((block) => {
    const lines = clipLines(linesOf(block), blockCharacters);
    const written = lines.map((line) => markdown(line.map(rationed))).join("\n");
    return written.trim() && PREFIXES[block.type] + written.trim();
  });
}

function isLink(span: Span): span is Exclude<Span, string> & { readonly url: string } {
  return typeof span !== "string" && span.url !== undefined;
}

function linesOf(block: Prose): readonly Line<string>[] {
  if (block.type === "text") return block.lines;
  if (block.type !== "bars") return [[block.text]];
  const width = Math.max(...block.bars.map((bar) => bar.label.length));
  return block.bars.map((bar) => barLine(bar, width));
}

function barLine(bar: Bar<string>, labelWidth: number): Line<string> {
  return [
    `${squares(bar)} ${bar.label.padStart(labelWidth, FIGURE_SPACE)}  `,
    { text: bar.title, url: bar.url, bold: bar.picked },
  ];
}

function clipLines(lines: readonly Line<string>[], characters: number): readonly Line<string>[] {
  const kept: Span[][] = [];
  let left = characters;
  for (const line of lines) {
    const spans: Span[] = [];
    kept.push(spans);
    for (const span of line) {
      const whole = typeof span === "string" ? { text: span } : span;
      if (whole.text.length > left) {
        spans.push({ ...whole, text: clip(whole.text, Math.max(1, left)) });
        return kept;
      }
      spans.push(span);
      left -= whole.text.length;
    }
    if (--left < 0) break;
  }
  return kept;
}

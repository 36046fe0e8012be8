import { clip } from "../../../format.ts";
import type { RaceArticle } from "../../../reading/document.ts";
import {
  type ArticleLine,
  type LinkedWords,
  type PartName,
  partsOfArticle,
} from "./article-lines.ts";

/** A screen of a phone, in any script: some 1,500 English characters, or 500 Japanese ones. */
const PASSAGE_BYTES = 1500;
/** One Discord select. */
const PASSAGE_LINKS = 25;
/** Their titles, and the text, leave over half of Discord's cap for the rest of a panel. */
const TITLE_BYTES = 2400;
/** A short line takes more of the screen than its bytes say. */
const LINE_BYTES = 25;
/** A passage that is fuller than this ends with its subsection, or before a line that will not fit. */
const FULL_ENOUGH = 0.55;
/** A main section starts a passage of its own, unless that would leave one with less than this. */
const NEARLY_EMPTY = 0.25;
const NAME_LENGTH = 60;
const LINK_LENGTH = 200;

/** A word, or a stretch of a script that has no spaces. */
const WORD = /[^\s。！？、，]{1,30}\p{M}{0,5}[。！？、，」）]{0,3}\s?|./gsu;
const SENTENCE_END = /(?:(?:^|[^\s.]{2})[.!?؟।]["”')]?\s|[。！？][」）]*|·\s)$/u;

/** A heading, with the one above it if that has no text of its own; or else a line of text. */
type CutLine = { readonly headings: readonly PartName[] } | ArticleLine;

/** Plain data, so that a thread can make it. passages.ts puts its names into words. */
export interface CutPassages {
  readonly passages: readonly { readonly section: PartName; readonly lines: readonly CutLine[] }[];
  readonly contents: readonly (SectionStart & { readonly passage: number })[];
}

interface SectionStart {
  readonly name: PartName;
  readonly isSubsection: boolean;
}

export function cutPassages(article: RaceArticle): CutPassages {
  let lines: CutLine[] = [];
  let section: PartName = { name: "" };
  const passages = [{ section, lines }];
  const contents: CutPassages["contents"][number][] = [];
  let filled = gauge(article);
  /** Headings wait for their first line, so that none ends a passage. */
  let waiting: SectionStart[] = [];

  function turn(): void {
    lines = [];
    filled = gauge(article);
    passages.push({ section, lines });
  }

  function place(line: ArticleLine, isFirstOfBlock: boolean): void {
    const passage = passages.length - 1;
    if (lines.length === 0) passages[passage] = { section, lines };
    else if (isFirstOfBlock) lines.push([]);
    for (const entry of waiting) contents.push({ ...entry, passage });
    const headings = waiting.slice(-2).map(({ name }) => name);
    if (headings.some(({ part }) => part !== "lead")) lines.push({ headings });
    lines.push(line);
    filled.add([{ text: headings.map(({ name }) => name).join(" › ") }, ...line]);
    waiting = [];
  }

  function add(line: ArticleLine, isFirstOfBlock: boolean): void {
    const fits = filled.fitting(line) === line.length;
    const isMain = waiting.some(({ isSubsection }) => !isSubsection);
    const isBreak = waiting.length > 0 || !fits;
    if (isBreak && filled.share() > (isMain ? NEARLY_EMPTY : FULL_ENOUGH)) turn();
    let rest = fits ? line : line.flatMap(inWords);
    while (rest.length > 0) {
      const fitting = filled.fitting(rest);
      const sentences = rest.slice(0, fitting).findLastIndex(({ text }) => SENTENCE_END.test(text));
      const taken = fitting === rest.length || sentences < fitting / 3 ? fitting : sentences + 1;
      place(rest.slice(0, Math.max(1, taken)), isFirstOfBlock);
      rest = rest.slice(Math.max(1, taken));
      if (rest.length > 0) turn();
    }
  }

  for (const { name, isSubsection, blocks } of partsOfArticle(article)) {
    section = { ...name, name: clip(name.name, NAME_LENGTH) };
    waiting.push({ name: section, isSubsection });
    for (const block of blocks) for (const [at, line] of block.entries()) add(line, at === 0);
  }
  return { passages, contents };
}

function inWords(words: LinkedWords): LinkedWords[] {
  if (words.link !== undefined) return [{ ...words, text: clip(words.text, LINK_LENGTH) }];
  return words.text.match(WORD)?.map((text) => ({ text })) ?? [];
}

/** How full a passage is, by whichever of its limits is nearest. */
interface Gauge {
  add(line: ArticleLine): void;
  share(): number;
  /** How many of a line's pieces there is room for. */
  fitting(line: ArticleLine): number;
}

function gauge({ links: titles }: RaceArticle): Gauge {
  const taken = { bytes: 0, titleBytes: 0, links: new Set<number>() };
  const shareOf = ({ bytes, titleBytes, links }: typeof taken): number =>
    Math.max(bytes / PASSAGE_BYTES, titleBytes / TITLE_BYTES, links.size / PASSAGE_LINKS);
  const take = (into: typeof taken, { text, link }: LinkedWords): void => {
    into.bytes += Buffer.byteLength(text);
    if (link === undefined || into.links.has(link)) return;
    into.links.add(link);
    into.titleBytes += Buffer.byteLength(titles[link] ?? "");
  };
  return {
    add(line) {
      taken.bytes += LINE_BYTES;
      for (const words of line) take(taken, words);
    },
    share: () => shareOf(taken),
    fitting(line) {
      const trial = { ...taken, links: new Set(taken.links) };
      const over = line.findIndex((words) => {
        take(trial, words);
        return shareOf(trial) > 1;
      });
      return over < 0 ? line.length : over;
    },
  };
}

import { z } from "zod";
import type { ByteSource } from "./byte-source.ts";

/**
 * An index is these arrays, one after another, then its table of contents as JSON, then that
 * table's length. Numbers are unsigned 32-bit integers, and text is UTF-8.
 *
 * Every title has a number. Articles come first, the best linked being 0. Redirects follow, in
 * the order of their articles. A list of "starts" has one more entry than there are items.
 */
export type IndexPart =
  /** Each title's text. */
  | "titles"
  | "titleStarts"
  /** A hash table from a title to its number. */
  | "slots"
  /** Each redirect's article, and each article's redirects. */
  | "redirectEnds"
  | "aliasStarts"
  /** For each article: where its source keeps its text, and a byte that marks disambiguations. */
  | "places"
  | "ambiguous"
  /** The titles that each article offers, in reading order, by a start and a count. */
  | "linksOut"
  | "outRanges"
  /** The articles that link to each article. */
  | "linksIn"
  | "inStarts"
  /** Folded titles and their endings, sorted, and the title that each comes from. */
  | "keys"
  | "keyStarts"
  | "keyTitles"
  /** The best rank in each block of keys, so that a short prefix need not read them all. */
  | "keyBlockRanks"
  /** What finds the misspellings of well-linked titles: a signature, a length and a title each. */
  | "signatures"
  /** A pack's paragraphs, as JSON. Their starts are doubles, since they can pass 4 GB. */
  | "texts"
  | "textStarts";

const Contents = z.object({
  /** What it was made from, and by which rules. */
  stamp: z.string(),
  parts: z.record(z.string(), z.object({ start: z.int(), length: z.int() })),
});

const LONGEST_CONTENTS = 1 << 16;

export interface IndexWriter {
  /** Adds to a part. All of one part is written before the next. */
  write(part: IndexPart, data: NodeJS.ArrayBufferView): void;
  finish(stamp: string): void;
}

/** `append` must be done with its bytes when it returns. */
export function indexWriter(append: (bytes: Uint8Array) => void): IndexWriter {
  const parts: z.infer<typeof Contents>["parts"] = {};
  let written = 0;
  return {
    write(part, { buffer, byteOffset, byteLength }) {
      parts[part] ??= { start: written, length: 0 };
      append(new Uint8Array(buffer, byteOffset, byteLength));
      parts[part].length += byteLength;
      written += byteLength;
    },
    finish(stamp) {
      const contents = Buffer.from(JSON.stringify({ stamp, parts }));
      append(contents);
      append(new Uint8Array(Uint32Array.of(contents.length).buffer));
    },
  };
}

export interface IndexFile {
  readonly stamp: string;
  /** How many numbers a part holds. */
  count(part: IndexPart): number;
  bytes(part: IndexPart, start: number, end: number): Buffer;
  /** The whole part, unless a range is given. */
  numbers(part: IndexPart, start?: number, end?: number): Uint32Array;
  numberAt(part: IndexPart, at: number): number;
  /** One item of a part whose items' starts are in another. */
  item(part: IndexPart, starts: IndexPart, at: number): Buffer;
}

/** Undefined unless the bytes are a whole index. Its contents come last, so half of one has none. */
export function readIndexFile(source: ByteSource): IndexFile | undefined {
  const contents = contentsOf(source);
  if (!contents) return undefined;
  const { stamp, parts } = contents;
  const count = (part: IndexPart): number => (parts[part]?.length ?? 0) / 4;
  const bytes = (part: IndexPart, start: number, end: number): Buffer =>
    source.read((parts[part]?.start ?? 0) + start, end - start);
  return {
    stamp,
    count,
    bytes,
    numbers(part, start = 0, end = count(part)) {
      const { buffer, byteOffset, length } = bytes(part, 4 * start, 4 * end);
      return new Uint32Array(buffer, byteOffset, length / 4);
    },
    numberAt: (part, at) => bytes(part, 4 * at, 4 * at + 4).readUInt32LE(),
    item(part, starts, at) {
      const range = bytes(starts, 4 * at, 4 * at + 8);
      return bytes(part, range.readUInt32LE(0), range.readUInt32LE(4));
    },
  };
}

function contentsOf({ size, read }: ByteSource): z.infer<typeof Contents> | undefined {
  if (size < 4) return undefined;
  try {
    const length = read(size - 4, 4).readUInt32LE();
    if (length > Math.min(LONGEST_CONTENTS, size - 4)) return undefined;
    const contents = Contents.parse(JSON.parse(read(size - 4 - length, length).toString()));
    const total = Object.values(contents.parts).reduce((sum, part) => sum + part.length, 0);
    return total + length + 4 === size ? contents : undefined;
  } catch {
    return undefined;
  }
}

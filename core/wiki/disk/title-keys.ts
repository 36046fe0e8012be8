import type { WikiIndex } from "./wiki-index.ts";
import { KEYS_PER_BLOCK, PARTIAL, rankOfKey } from "./write-keys.ts";

/** No UTF-8 text has this byte, so it sorts after every text with the same beginning. */
const AFTER_ALL = Buffer.of(0xff);
const JUST_AFTER = Buffer.of(0);

/** A run of the sorted keys. */
type KeyRange = readonly [start: number, end: number];

/** An index's folded titles, and the endings of its well-linked ones, in order. */
interface TitleKeys {
  readonly count: number;
  equalTo(key: string): KeyRange;
  startingWith(prefix: string): KeyRange;
  /** The titles of these keys. Those that only end in theirs have PARTIAL added. */
  titlesIn(range: KeyRange): Uint32Array;
  /** A title for each of the best-linked articles here. Whole titles come before endings. */
  bestIn(range: KeyRange, wanted: number): number[];
}

export function titleKeys({ file, articles, resolve }: WikiIndex): TitleKeys {
  const count = file.count("keyTitles");
  const titlesIn = ([start, end]: KeyRange): Uint32Array =>
    file.numbers("keyTitles", Math.max(0, start), Math.min(count, end));

  function firstFrom(key: Buffer, low: number): number {
    for (let high = count; low < high; ) {
      const middle = (low + high) >>> 1;
      if (file.item("keys", "keyStarts", middle).compare(key) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  function rangeOf(text: string, closer: Buffer): KeyRange {
    const key = Buffer.from(text);
    const start = firstFrom(key, 0);
    return [start, firstFrom(Buffer.concat([key, closer]), start)];
  }

  /** The parts of a range that lie in one block, the most promising first. */
  function blocksOf([start, end]: KeyRange): { range: KeyRange; bestRank: number }[] {
    const first = Math.floor(start / KEYS_PER_BLOCK);
    const ranks = file.numbers("keyBlockRanks", first, Math.ceil(end / KEYS_PER_BLOCK));
    return Array.from(ranks, (bestRank, at) => {
      const from = (first + at) * KEYS_PER_BLOCK;
      const range: KeyRange = [Math.max(start, from), Math.min(end, from + KEYS_PER_BLOCK)];
      return { range, bestRank };
    }).sort((a, b) => a.bestRank - b.bestRank);
  }

  function bestIn(whole: KeyRange, wanted: number): number[] {
    let best: { title: number; article: number; rank: number }[] = [];
    const isTooLow = (rank: number): boolean => rank >= (best[wanted - 1]?.rank ?? Infinity);
    for (const { range, bestRank } of blocksOf(whole)) {
      if (isTooLow(bestRank)) break;
      for (const title of titlesIn(range)) {
        const rank = rankOfKey(title, articles);
        if (isTooLow(rank)) continue;
        const article = resolve(title % PARTIAL);
        if (best.some((other) => other.article === article && other.rank <= rank)) continue;
        best = [...best.filter((other) => other.article !== article), { title, article, rank }]
          .sort((a, b) => a.rank - b.rank)
          .slice(0, wanted);
      }
    }
    return best.map(({ title }) => title % PARTIAL);
  }

  return {
    count,
    equalTo: (key) => rangeOf(key, JUST_AFTER),
    startingWith: (prefix) => rangeOf(prefix, AFTER_ALL),
    titlesIn,
    bestIn,
  };
}

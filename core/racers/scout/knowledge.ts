import { LRUCache } from "lru-cache";
import { foldText } from "../../fold-text.ts";
import { CROSSROADS, RENAMED, TOPICS } from "./topics.ts";

/** A title's tie to one line of the topics. */
export interface Tie {
  readonly topic: number;
  /** The line of the topic's field. A field's own line names itself. */
  readonly field: number;
  /** 1 for the line's broadest article, and less for each later one. 0 for a shared word. */
  readonly breadth: number;
}

/** What Scout can tell from a title alone. */
export interface TitleTraits {
  readonly stems: readonly string[];
  readonly ties: readonly Tie[];
  /** From 0 to 1: how widely the article is likely to link. */
  readonly crossroads: number;
  /** Whether the topics name this very article. */
  readonly known: boolean;
  /** Whether it looks like the name of a person or a place. */
  readonly name: boolean;
}

const STOP_WORDS = new Set(
  `a an and are as at be by for from has have in into is it its of on one or that the this to was
  were which who with also known most other such their de la le der die das und el`.split(/\s+/),
);

/** Crude stems, enough for "Napoleonic" to meet "Napoleon". Han characters stand alone. */
export function stemsOf(text: string): string[] {
  return (foldText(text).match(/\p{sc=Han}|[\p{L}\p{N}]{2,}/gu) ?? [])
    .filter((word) => !STOP_WORDS.has(word))
    .map(stemOf);
}

function stemOf(word: string): string {
  const singular = word.length > 3 && word.endsWith("s") ? word.slice(0, -1) : word;
  const ending = /(?:ian|an|ia|ic|al|ie|[aey])$/.exec(singular.slice(4))?.[0] ?? "";
  return singular.slice(0, Math.min(7, singular.length - ending.length));
}

const tiesByTitle = new Map<string, Tie[]>();
const tiesByStem = new Map<string, Tie[]>();
const lines = TOPICS.trim().split("\n");
for (const [topic, line] of lines.entries()) {
  const field = lines.findLastIndex((other, at) => at <= topic && other.startsWith("#"));
  const [articles = "", cues = ""] = line.replace("# ", "").split(/ \| ?/);
  const titles = articles.split(/, (?!D\.C\.)/);
  for (const [place, title] of titles.entries()) {
    const tie = { topic, field, breadth: 1 / (1 + place / 2) };
    tiesByTitle.set(title, [...(tiesByTitle.get(title) ?? []), tie]);
  }
  const older = [...RENAMED].filter(([, now]) => titles.includes(now)).map(([old]) => old);
  const words = [cues, ...[...titles, ...older].filter((title) => !title.includes(" "))].join(" ");
  for (const stem of new Set(stemsOf(words))) {
    tiesByStem.set(stem, [...(tiesByStem.get(stem) ?? []), { topic, field, breadth: 0 }]);
  }
}

const crossroads = new Map(
  CROSSROADS.split(/,\s/).map((title, place) => [title, 1 / (1 + place / 6)]),
);

export const TOPIC_COUNT = lines.length;

export function tiesOf(stems: readonly string[]): readonly Tie[] {
  // This runs for every title, and `flatMap` is several times slower.
  const ties: Tie[] = [];
  for (const stem of stems) for (const tie of tiesByStem.get(stem) ?? []) ties.push(tie);
  return ties;
}

/** Popular links recur on page after page, and reading titles is most of a hop's work. Some 35 MB. */
const traits = new LRUCache<string, TitleTraits>({
  max: 100_000,
  memoMethod(title) {
    const stems = stemsOf(title);
    const today = RENAMED.get(title) ?? title;
    const named = tiesByTitle.get(today);
    return {
      stems,
      ties: named ?? tiesOf(stems),
      crossroads: crossroads.get(today) ?? 0,
      known: named !== undefined,
      name: /^\p{Lu}\S* (?:.* )?\p{Lu}/u.test(title),
    };
  },
});

export function readTitle(title: string): TitleTraits {
  return traits.memo(title);
}

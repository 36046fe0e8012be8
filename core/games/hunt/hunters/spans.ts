import { sentencesOf, type TextBlock, type TextField, tidy } from "../../../reading/content.ts";
import { termsOf } from "../../../reading/terms.ts";
import { ranked, relevance } from "./relevance.ts";

export const MAX_SPANS = 200;
const MAX_SPAN_LENGTH = 200;
const LONGEST_RUN = 4;

/** A possible answer, cut word for word from the passages that hold it. */
interface AnswerSpan {
  readonly text: string;
  readonly blocks: readonly TextBlock[];
}

const NUMBER = String.raw`(?<![\p{LC}\p{N}.,])[-−+~$€£¥₹]?\d+(?:[.,:/^–-]\d+)*`;
const UNIT = String.raw`(?: ?(?:%|° ?\p{L}|[\p{L}$€£][^\s,;()，。、]*))`;
const WORD = String.raw`\p{Lu}[\p{L}\p{N}'’.-]*`;

const NAME = new RegExp(`${WORD}(?:(?: of| the| de| van| von)* ${WORD})*`, "gu");
const VALUES = [
  `${NUMBER}${UNIT}`,
  NUMBER,
  `${NUMBER}${UNIT}? (?:to|and|or|-|–) ${NUMBER}${UNIT}?`,
  String.raw`${NUMBER}${UNIT}? \([^()]+\)`,
  String.raw`${NUMBER}${UNIT}? (?:per|an?|/) [\p{L}/]+`,
  String.raw`(?:\d{1,2}\.? \p{L}+|\p{Lu}\p{L}+(?: \d{1,2},)?) \d{4}`,
  '(?<=[“"(])[^“”"()]+(?=[”")])',
].map((pattern) => new RegExp(pattern, "gu"));

/** The candidate answers in a page's best blocks. No model can pick a span that is not here. */
export function cutSpans(question: string, blocks: readonly TextBlock[]): readonly AnswerSpan[] {
  const holders = new Map<string, Set<TextBlock>>();
  const offer = (block: TextBlock, cuts: readonly string[]): void => {
    for (const text of cuts.map(trimmed)) {
      if (text === "" || text.length > MAX_SPAN_LENGTH) continue;
      if (!holders.has(text) && holders.size < MAX_SPANS) holders.set(text, new Set());
      holders.get(text)?.add(block);
    }
  };

  for (const block of blocks) offer(block, [...block.fields.flatMap(wholes), ...labelsOf(block)]);
  // Room runs out, so each block's most telling sentence is cut up before any block's second.
  const sentences = blocks.flatMap((block) => {
    const own = block.fields.flatMap(({ text }) => sentencesOf(text));
    return ranked(own, relevance(question, own)).map(({ item }, place) => ({ block, item, place }));
  });
  sentences.sort((a, b) => a.place - b.place);
  for (const { block, item } of sentences) offer(block, [...valuesIn(item), item]);
  const asked = new Set(termsOf(question));
  for (const { block, item } of sentences) offer(block, phrasesIn(item, asked));
  return [...holders].map(([text, holding]) => ({ text, blocks: [...holding] }));
}

/** A field, and what the page sets apart in it. */
function wholes({ text, marked }: TextField): readonly string[] {
  return [text, ...marked.map(tidy).filter((mark) => text.includes(mark))];
}

/** "Which option…" and "which plan…" are answered by what a text is filed under. */
function labelsOf({ under, fields }: TextBlock): readonly string[] {
  const term = under.at(-1) ?? "";
  const labels = [term, ...term.split(/[ (]/, 2), ...fields.map(({ label }) => label)];
  return labels.filter((label) => !label.endsWith("…"));
}

function valuesIn(sentence: string): readonly string[] {
  const names = sentence.match(NAME) ?? [];
  // A name's first word is often a title, or has a capital only for starting the sentence.
  const shorter = names.map((name) => name.replace(/^\S+ (?=\p{Lu})/u, ""));
  return [...VALUES.flatMap((value) => sentence.match(value) ?? []), ...names, ...shorter];
}

/** Clauses, what follows each small word in them, and short runs of words that were not asked. */
function phrasesIn(sentence: string, asked: ReadonlySet<string>): readonly string[] {
  return sentence.split(/[,;:،] |[，；、]| ?[()—] ?/).flatMap((clause) => {
    const words = [...clause.matchAll(/\p{sc=Han}|[^\s\p{sc=Han}]+/gu)].map((match) => {
      const stems = termsOf(match[0]);
      const isNews = stems.some((stem) => !asked.has(stem));
      const [start, end] = [match.index, match.index + match[0].length];
      return { start, end, isNews, isSmall: stems.length === 0 };
    });
    return words.flatMap((first, at) => {
      const tail = at === 0 || words[at - 1]?.isSmall ? [clause.slice(first.start)] : [];
      const lasts = words.slice(at, at + LONGEST_RUN).filter((last) => first.isNews && last.isNews);
      return [...tail, ...lasts.map((last) => clause.slice(first.start, last.end))];
    });
  });
}

function trimmed(span: string): string {
  return span.replace(/^[\s“"]+|[\s,;:”"。]+$|(?<!\.\p{L})\.$/gu, "");
}

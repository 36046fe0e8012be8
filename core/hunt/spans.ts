import { type Block, type Field, sentencesOf, tidy } from "./content.ts";

export const MAX_SPANS = 200;
const MAX_SPAN_LENGTH = 200;

/** A possible answer, cut word for word from one field of one block. */
export interface Span {
  readonly text: string;
  readonly block: Block;
  readonly field: Field;
}

const NUMBER = String.raw`(?<![\p{L}\p{N}.,])[-−+~$€£¥₹]?\d+(?:[.,:/^–-]\d+)*`;
const UNIT = String.raw`(?: ?(?:%|° ?\p{L}|[\p{L}$€£][^\s,;()]*))`;
const NAME = String.raw`\p{Lu}[\p{L}\p{N}'’.-]*`;

const VALUES = [
  `${NUMBER}${UNIT}`,
  NUMBER,
  `${NUMBER}${UNIT}? (?:to|and|or|-|–) ${NUMBER}${UNIT}?`,
  String.raw`${NUMBER}${UNIT}? \([^()]+\)`,
  String.raw`${NUMBER}${UNIT}? (?:per|an?|/) [\p{L}/]+`,
  String.raw`(?:\d{1,2}\.? \p{L}+|\p{Lu}\p{L}+(?: \d{1,2},)?) \d{4}`,
  `${NAME}(?:(?: of| the| de| van| von)* ${NAME})*`,
  '(?<=[“"(])[^“”"()]+(?=[”")])',
].map((pattern) => new RegExp(pattern, "gu"));

/** The ways to cut a field, the surest first. */
const CUTS: readonly ((field: Field) => readonly string[])[] = [
  ({ text }) => [text],
  ({ text }) => VALUES.flatMap((value) => text.match(value) ?? []),
  ({ marked }) => marked.map(tidy),
  ({ text }) => sentencesOf(text),
  ({ text }) => clausesOf(text),
  ({ text }) => clausesOf(text).flatMap((clause) => runsOf(clause, 1)),
  ({ text }) => clausesOf(text).flatMap((clause) => runsOf(clause, 2)),
  ({ text }) => clausesOf(text).flatMap((clause) => runsOf(clause, 3)),
];

/** Candidate answers from the best blocks, best first. No model can pick a span that is not here. */
export function cutSpans(blocks: readonly Block[]): readonly Span[] {
  const fields = blocks.flatMap((block) =>
    block.fields.map((field) => ({ block, field, seen: new Set([""]) })),
  );
  const spans: Span[] = [];
  for (const cut of CUTS) {
    for (const { block, field, seen } of fields) {
      for (const text of cut(field).map(trimmed)) {
        if (seen.has(text) || text.length > MAX_SPAN_LENGTH || !field.text.includes(text)) continue;
        seen.add(text);
        if (spans.push({ text, block, field }) === MAX_SPANS) return spans;
      }
    }
  }
  return spans;
}

function clausesOf(text: string): readonly string[] {
  return sentencesOf(text).flatMap((sentence) => sentence.split(/[,;:،] |[，；、]| ?[()—] ?/));
}

function runsOf(clause: string, length: number): readonly string[] {
  const words = clause.split(" ");
  return words.slice(length - 1).map((_, at) => words.slice(at, at + length).join(" "));
}

function trimmed(span: string): string {
  return span.replace(/^[\s“"]+|[\s,;:”"]+$|(?<!\.\p{L})\.$/gu, "");
}

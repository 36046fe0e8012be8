import { clip } from "../format.ts";

/** About two lines on a phone. */
const MAX_DESCRIPTION_LENGTH = 200;

/** A full stop ends a sentence unless it follows an initial or a common abbreviation. */
const SENTENCE_END =
  /(?<!(?:^|[\s.(])(?:\p{L}|St|Mt|Mr|Mrs|Dr|Jr|Sr|Sgt|Lt|Col|Capt|Gen|Rev|Prof|Inc|Bros|No|Op|ca|vs))[.!?](?=\s+[^\p{Ll}\s])|[。؟।]/u;

/** An article's opening sentence, without the dates and pronunciations in its parentheses. */
export function firstSentence(text: string): string {
  const plain = text
    .replace(/\s+\((?:[^()]|\([^()]*\))*\)/g, "")
    .replace(/\s+/g, " ")
    .replaceAll(",,", ",");
  const end = SENTENCE_END.exec(plain);
  return clip((end ? plain.slice(0, end.index + 1) : plain).trim(), MAX_DESCRIPTION_LENGTH);
}

/** A number with a full stop is an ordinal in many languages, so it ends none here: "am 3. Mai". */
export function sentencesOf(text: string): string[] {
  const ends = [...text.matchAll(new RegExp(SENTENCE_END, "gu"))]
    .map(({ index }) => index + 1)
    .filter((end) => !/(?:^| )\d{1,3}\.$/.test(text.slice(Math.max(0, end - 5), end)));
  return [0, ...ends].flatMap((from, at) => text.slice(from, ends[at]).trim() || []);
}

/** As many whole sentences as fit or, if the first does not, its beginning. */
export function opening(text: string, max: number): string {
  if (text.length <= max) return text;
  const ends = [...text.matchAll(new RegExp(SENTENCE_END, "gu"))].map(({ index }) => index + 1);
  return clip(
    text.slice(
      0,
      ends.findLast((end) => end <= max),
    ),
    max,
  );
}

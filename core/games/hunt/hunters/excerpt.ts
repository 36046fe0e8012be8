import { clip } from "../../../format.ts";
import { sentencesOf, type TextBlock, tidy } from "../../../reading/content.ts";
import { relevance } from "./relevance.ts";

/** Scout quotes a paragraph whole up to this length, since an answer is often a sentence away. */
export const MAX_PASSAGE_LENGTH = 1200;

/** Text that runs on for longer is about more than one thing. */
const MAX_PARAGRAPH_LENGTH = 4000;

/** The blocks, with the pieces of each paragraph put together again. */
export function paragraphsOf(blocks: readonly TextBlock[]): TextBlock[] {
  const paragraphs: TextBlock[] = [];
  for (const block of blocks) {
    const [before, piece] = [paragraphs.at(-1)?.fields[0]?.text, block.fields[0]];
    if (block.continues && piece && before && before.length < MAX_PARAGRAPH_LENGTH) {
      const fields = [{ ...piece, text: `${before} ${piece.text}` }];
      paragraphs[paragraphs.length - 1] = { under: block.under, fields };
    } else paragraphs.push(block);
  }
  return paragraphs;
}

/** The sentences round the one that is closest to a question, in at most `max` characters. */
export function excerpt(question: string, text: string, max: number): string {
  if (text.length <= max) return text;
  const sentences = sentencesOf(text);
  const shares = relevance(question, sentences);
  const run = (from: number, to: number): string => tidy(sentences.slice(from, to).join(" "));
  const fits = (from: number, to: number): boolean =>
    from >= 0 && to <= sentences.length && run(from, to).length <= max;

  let from = shares.indexOf(Math.max(...shares));
  let to = from + 1;
  while (fits(from, to + 1) || fits(from - 1, to)) {
    if (fits(from, to + 1)) to++;
    if (fits(from - 1, to)) from--;
  }
  return clip(run(from, to), max);
}

import { type Content, passageOf, sentencesOf } from "../../reading/content.ts";
import { termsOf } from "../../reading/terms.ts";
import { CLOSEST_PASSAGES, type ClosePassage } from "./hunt.ts";
import { fitsOf, ranked, relevance } from "./relevance.ts";
import { answerPattern } from "./wording.ts";

/** Only this many of a page's passages, the best by BM25, are read sentence by sentence. */
const SHORTLISTED = 30;

/** What each sign adds to a passage's closeness. Set on the benchmark's development questions. */
const WEIGHTS = {
  /** The share of the question that the passage holds, with its page's title. */
  share: 3,
  /** The share that its best sentence holds, if that has the kind of answer that is wanted. */
  sentence: 2,
  /** Its BM25 score, against the page's best. */
  score: 0.5,
  /** The share of the page's title that the question names. */
  subject: 1.5,
  /** An article says its main facts first. */
  earliness: 1.5,
};
const WHOLE_WEIGHT = Object.values(WEIGHTS).reduce((sum, weight) => sum + weight);

/** A page's passages that come closest to a question, best first. Each shares a word with it. */
export function closestOnPage(question: string, { title, blocks }: Content): ClosePassage[] {
  const fits = fitsOf(
    question,
    blocks.map((block) => `${title} ${passageOf(block)}`),
  );
  const shortlist = blocks
    .map((block, place) => ({ block, place, share: 0, score: 0, ...fits[place] }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, SHORTLISTED);
  const topScore = shortlist[0]?.score ?? 1;

  const wanted = answerPattern(question);
  const sentences = shortlist.flatMap(({ block }) =>
    sentencesOf(passageOf(block))
      .filter((text) => wanted?.test(text) ?? true)
      .map((text) => ({ block, text: `${title} ${text}` })),
  );
  const telling = ranked(
    sentences,
    relevance(
      question,
      sentences.map(({ text }) => text),
    ),
  );
  const asked = new Set(termsOf(question));
  const named = termsOf(title.replace(/ \(.*/, ""));
  const subject = named.filter((term) => asked.has(term)).length / Math.max(1, named.length);

  return shortlist
    .map(({ block, place, share, score }) => {
      const passage = passageOf(block);
      const span = passageOf({ ...block, under: [] });
      const signs =
        WEIGHTS.share * share +
        WEIGHTS.sentence * (telling.find(({ item }) => item.block === block)?.p ?? 0) +
        WEIGHTS.score * (score / topScore) +
        WEIGHTS.subject * subject +
        WEIGHTS.earliness / (1 + place / 4);
      return { span, passage, share, closeness: (signs / WHOLE_WEIGHT) * substance(passage) };
    })
    .sort((a, b) => b.closeness - a.closeness)
    .slice(0, CLOSEST_PASSAGES);

  /** A heading or a caption that only repeats the question and the title tells nothing. */
  function substance(passage: string): number {
    const news = termsOf(passage).filter((term) => !asked.has(term) && !named.includes(term));
    return Math.min(1, 0.5 + news.length / 16);
  }
}

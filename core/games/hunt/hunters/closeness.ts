import { timeSlicer } from "../../../graph/time-slice.ts";
import { type Content, passageOf, sentencesOf, type TextBlock } from "../../../reading/content.ts";
import { termsOf } from "../../../reading/terms.ts";
import { CLOSEST_PASSAGES, type ClosePassage } from "../hunt.ts";
import { answerPattern } from "./english.ts";
import { excerpt, MAX_PASSAGE_LENGTH, paragraphsOf } from "./excerpt.ts";
import { heldByEach, matcherOf, ranked, together, weighing } from "./relevance.ts";

/** Only this many of a page's paragraphs, those with most of the question, are read closely. */
const SHORTLISTED = 30;

/** What each sign adds to a passage's closeness. Fitted to the benchmark's "tuned" questions. */
const WEIGHTS = {
  /** The share of the question that the paragraph holds, with its page's title. */
  share: 3.3,
  /** The share that its best sentence holds, of those with the kind of answer that is wanted. */
  sentence: 5.9,
  /** The share of the question's terms that it has as they are, and not only as akin words. */
  exact: 2.7,
  /** The share of the question's neighbouring terms that are neighbours in it too. */
  pairs: 2.6,
  /** The share of the question's terms that it says more than once. */
  repeats: 2,
  /** The share of the question's terms that its page has anywhere. */
  page: 1.6,
  /** An article says its main facts first, so this is high early in one that the question names. */
  opening: 5.5,
  /** The log of its length: a long paragraph holds more words by chance. */
  length: -0.46,
};
type Signs = Readonly<Record<keyof typeof WEIGHTS, number>>;

/** A short question's words meet by chance, so a passage needs nearly all. A long one can spare half. */
const SHARE_TO_FIND = { terms: 2.6, most: 0.85, least: 0.45 };

/** Even all of so few terms prove nothing on a page about something else: "sky" and "blue" on a flag's. */
const FEW_TERMS = 2;

interface ScoredPassage extends ClosePassage {
  /** It holds enough of the question to be reported as found. */
  readonly isEnough: boolean;
}

/**
 * A page's passages that come closest to a question, best first. Each shares a word with it.
 * `isChosen` says that the asker named this page or its site, which vouches for its subject.
 */
export async function closestOnPage(
  question: string,
  { title, blocks }: Content,
  isChosen: boolean,
): Promise<ScoredPassage[]> {
  const matcher = matcherOf(question);
  const { terms } = matcher;
  const paragraphs = paragraphsOf(blocks);
  const held = await heldByEach(matcher, paragraphs, (block) => `${title} ${passageOf(block)}`);
  const shareOf = weighing(matcher, held);
  const page = mean(together(terms.length, held));
  const wanted = answerPattern(question);

  const asked = new Set(termsOf(question));
  const named = termsOf(title.replace(/ \(.*/, ""));
  const subject = mean(named.map((term) => asked.has(term)));
  const isOnSubject = isChosen || subject === 1 || namesIn(question).some((n) => named.includes(n));
  const { most, least } = SHARE_TO_FIND;
  const needed = Math.max(least, Math.min(most, SHARE_TO_FIND.terms / terms.length));

  function score(block: TextBlock, place: number): ScoredPassage {
    const words = termsOf(passageOf(block));
    const text = passageOf({ ...block, under: [] });
    const context = [title, ...block.under].join(" ");
    const telling = sentencesOf(text).filter((sentence) => wanted?.test(sentence) ?? true);
    const pairs = new Set(pairsOf(words));
    const signs: Signs = {
      share: shareOf(held[place] ?? []),
      sentence: Math.max(0, ...telling.map((one) => shareOf(matcher.held(`${context} ${one}`)))),
      exact: mean(terms.map((_, at) => held[place]?.[at] === 1)),
      pairs: mean(pairsOf(terms).map((pair) => pairs.has(pair))),
      repeats: mean(terms.map((term) => words.indexOf(term) !== words.lastIndexOf(term))),
      page,
      opening: subject / (1 + place / 4),
      length: Math.log(10 + words.length),
    };
    // A heading or a caption that only repeats the question and the title tells nothing.
    const news = words.filter((term) => !asked.has(term) && !named.includes(term)).length;
    const holdsEnough = mean([signs.share, signs.sentence, signs.exact]) >= needed;
    const span = excerpt(question, text, MAX_PASSAGE_LENGTH);
    return {
      span,
      passage: [...block.under, span].join(" › "),
      share: signs.share,
      closeness: weighed(signs) * Math.min(1, 0.5 + news / 16),
      isEnough: news > 0 && holdsEnough && (isOnSubject || terms.length > FEW_TERMS),
    };
  }

  const shortlist = ranked([...paragraphs.entries()], held.map(shareOf)).slice(0, SHORTLISTED);
  const scored: ScoredPassage[] = [];
  const letOthersRun = timeSlicer();
  for (const { item, p } of shortlist) {
    if (p > 0) scored.push(score(item[1], item[0]));
    await letOthersRun();
  }
  return scored.sort((a, b) => b.closeness - a.closeness).slice(0, CLOSEST_PASSAGES);
}

function weighed(signs: Signs): number {
  // `Object.keys` forgets which keys they are.
  const names = Object.keys(WEIGHTS) as (keyof Signs)[];
  return names.reduce((sum, name) => sum + WEIGHTS[name] * signs[name], 0);
}

/** The terms that a question writes with a capital, other than at its start. */
function namesIn(question: string): string[] {
  return termsOf(question.match(/(?<= )\p{Lu}\p{L}+/gu)?.join(" ") ?? "");
}

function pairsOf(terms: readonly string[]): string[] {
  return terms.slice(1).map((term, at) => `${terms[at]} ${term}`);
}

function mean(values: readonly (number | boolean)[]): number {
  return values.reduce<number>((sum, value) => sum + Number(value), 0) / Math.max(1, values.length);
}

import { clip } from "../../format.ts";
import { BLANK } from "../../models/question.ts";
import { type RichText, unmarked } from "../../reading/document.ts";
import { sentencesOf } from "../../wiki/first-sentence.ts";
import type { Article, ArticleText } from "../../wiki/wiki.ts";
import { joinSentences } from "../clue.ts";
import { cleanProse, isBody, isProse, withSuperscripts } from "./clean-prose.ts";
import { blanked, findPhrases, findWord, foreignFinder, namesOf } from "./find-names.ts";
import { explainsName, givesOtherNames, withOtherNames } from "./other-names.ts";

/** In letters: the first part takes sentences until it says this much, some 25 words. */
const OPENING_LETTERS = 130;
/** A whole clue with fewer says too little. */
const MIN_LETTERS = 70;
/** A Chinese character says about as much as this many letters. */
const LETTERS_PER_CHARACTER = 3;
/** With more blanks than one to this many letters, the first part is too full of holes to read. */
const MIN_LETTERS_PER_BLANK = 20;

/** A sentence more at hops 3, 6, 9 and 12. */
const MAX_PARTS = 5;
const MAX_SENTENCE_LENGTH = 400;
/** The whole clue must fit on a panel, beside the links. */
const MAX_CLUE_LENGTH = 1000;
/** More than any clue uses. */
const MAX_PARAGRAPHS = 4;
const MAX_SENTENCES = 12;
/** Some of these may be notices and infoboxes. */
const PARAGRAPHS_READ = 6;
/** After the first, a shorter paragraph of a pack is mostly a caption. */
const MIN_PARAGRAPH_LETTERS = 100;

const LIFETIME =
  /\b(\d{3,4}(?: BCE?)?)\b[^–—;]{0,30}?\s?[–—-]\s?[^–—;]{0,25}?\b(\d{3,4}(?: BCE?)?)\b/;
/** Where the lead is a notice or a caption, only such a sentence can be trusted to be the real one. */
const DEFINITION = /^(?:(?:The|An?) )?▇+(?:,.*?)? (?:is|are|was|were) (?:an?|the|one) /;
/** Such a sentence may spell the name as it sounds. */
const PRONUNCIATION = /\bpronounce|\bpronunciation/i;

/** An article's opening with its names blanked, in parts. Undefined if that would say too little. */
export function writeClue(
  article: Pick<Article, "title" | "aliases">,
  text: ArticleText,
): string[] | undefined {
  const paragraphs = openingParagraphs(text);
  const cleaned = paragraphs.map((paragraph) => cleanProse(unmarked(paragraph)));
  const prose = cleaned.filter(isBody).slice(0, MAX_PARAGRAPHS);
  const [first = "", ...rest] = prose.flatMap(({ text }) => sentencesOf(text));
  const asides =
    prose[0]?.asides.filter(({ at }) => at <= first.length).map(({ text }) => text) ?? [];
  const names = withOtherNames(namesOf(article), { paragraphs, first, asides });
  const findForeign = foreignFinder(prose.map(({ text }) => text).join(" "));

  function blank(sentence: string): string {
    const spans = [
      ...names.words.flatMap((word) => findWord(sentence, word)),
      ...findPhrases(sentence, names.phrases),
      ...findForeign(sentence),
    ];
    return clip(withSuperscripts(blanked(sentence, spans)), MAX_SENTENCE_LENGTH);
  }

  if (explainsName(first) || rest.includes(first)) return undefined;
  if (prose[0] !== cleaned[0] && !DEFINITION.test(blank(first))) return undefined;
  const later = [...new Set(rest)]
    .filter((sentence) => isProse(sentence) && !PRONUNCIATION.test(sentence))
    .filter((sentence) => !explainsName(sentence) && !givesOtherNames(sentence))
    .slice(0, MAX_SENTENCES);
  return inParts([withLifetime(blank(first), asides), ...later.map(blank)]);
}

/** From the lead on, and past the first headings, since some leads are one short sentence. */
function openingParagraphs({ page, document }: ArticleText): RichText[] {
  const all = document.sections
    .slice(0, MAX_PARAGRAPHS)
    .flatMap(({ blocks }) => blocks)
    .flatMap((block) => (block.type === "paragraph" ? [block.text] : []));
  const lettersIn = (text: string): string => text.replace(/\P{L}/gu, "");
  const opening = lettersIn(page.lead).slice(0, 20);
  const at = all.findIndex((text) => lettersIn(unmarked(text)).includes(opening));
  const [lead = [page.lead], ...rest] = at < 0 ? [] : all.slice(at);
  const body = rest.filter((text) => sizeOf(unmarked(text)) >= MIN_PARAGRAPH_LETTERS);
  return [lead, ...body].slice(0, PARAGRAPHS_READ);
}

/** The years of a life or a war name nobody, and are much of what tells one king from another. */
function withLifetime(sentence: string, asides: readonly string[]): string {
  const [, from, to] = asides.map((aside) => LIFETIME.exec(aside)).find(Boolean) ?? [];
  return from && /^(?:\S+ )?▇+(?!▇| is | are )/.test(sentence)
    ? sentence.replace(BLANK, `${BLANK} (${from}–${to})`)
    : sentence;
}

function inParts(sentences: readonly string[]): string[] | undefined {
  const upTo = (count: number): string => joinSentences(sentences.slice(0, count));
  let count = 1;
  while (count < sentences.length && sizeOf(upTo(count)) < OPENING_LETTERS) count++;
  const opening = upTo(count);
  const blanks = opening.split(BLANK).length - 1;
  // An opening that never names its subject is about something else, or calls it by an unknown name.
  if (!sentences[0]?.includes(BLANK)) return undefined;
  if (sizeOf(opening) < Math.max(MIN_LETTERS, blanks * MIN_LETTERS_PER_BLANK)) return undefined;
  const parts = [opening, ...sentences.slice(count)].slice(0, MAX_PARTS);
  return parts.filter((_, at) => at === 0 || upTo(count + at).length <= MAX_CLUE_LENGTH);
}

/** How much a text says, in letters and digits. */
function sizeOf(text: string): number {
  const characters = text.match(/[\p{sc=Han}\p{sc=Hang}]/gu)?.length ?? 0;
  return (text.match(/[\p{L}\p{N}]/gu)?.length ?? 0) + characters * (LETTERS_PER_CHARACTER - 1);
}

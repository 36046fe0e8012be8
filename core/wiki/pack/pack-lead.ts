import { foldText } from "../../fold-text.ts";
import { firstSentence } from "../first-sentence.ts";
import { withoutQualifier } from "../titles.ts";

/** An infobox can fill thirty paragraphs. */
const PARAGRAPHS_TRIED = 40;
/** Longer than nearly any caption. An article has said what it is by its second such paragraph. */
const BODY_LENGTH = 200;
const BODY_PARAGRAPHS_TRIED = 2;
/** An article with no infobox starts within this many paragraphs. */
const DIRECT_START = 3;
/** Enough of a word to know it again when it is inflected: "Crocodiles", "Portuguese". */
const STEM_LETTERS = 5;

const COORDINATES = /^Coordinates: [\d\s°′″'".,;NSEW−-]+(?=\p{L}[\p{Ll}.])/u;
const ENDS_A_SENTENCE = /[.!?。؟।]["”')]*(?:\s*\^?\[[^\]]*\])*\s*$/;
/** Captions, footnotes, list items, and notes on the article or on where else to look. */
const NOT_THE_ARTICLE =
  /^(?:CAPTION:|[*^•]|Image:|(?:See|Note:) |This (?:article|page) )|\b(?:redirects here|(?:more information|other uses),? see|please see)\b/;
/** A later sentence can show that a whole short paragraph is an editor's. */
const NOTICE = /^(?=.{1,200}$).*\b(?:improve this article|for other meanings)\b/i;
/** The fields of an infobox that has been run together. */
const FIELDS = /\b(?:Born|Died|Motto|Anthem|Capital|Population|Flag|Part of)\b|\b\p{Lu}\w+: /gu;
const DEFINING_VERB =
  /\s(?:is|are|was|were|refers?|referred to|means|describes?|denotes?|comprises?|encompasses|consists?)[\s,]/;

interface PackOpening {
  /** The paragraph that the article really begins with. */
  readonly lead: string;
  /** A sentence that says what the article is about. Empty when there is none. */
  readonly description: string;
}

/**
 * Where an article begins, in a text dump. Dumps often open with captions, footnotes and an
 * infobox run together. The real opening names the subject, and then says what it is.
 */
export function openingOf(title: string, paragraphs: readonly string[]): PackOpening {
  const names = namesOf(title);
  const prose: (PackOpening & { readonly at: number })[] = [];
  const isBody = ({ lead }: PackOpening): boolean => lead.length >= BODY_LENGTH;
  for (const [at, paragraph] of paragraphs.slice(0, PARAGRAPHS_TRIED).entries()) {
    const lead = paragraph.replace(COORDINATES, "");
    const description = firstSentence(lead);
    if (!isProse(description) || NOTICE.test(lead)) continue;
    const verb = DEFINING_VERB.exec(description)?.[0];
    if (verb && names(lead.slice(0, lead.indexOf(verb)))) return { lead, description };
    if (ENDS_A_SENTENCE.test(lead)) prose.push({ lead, description, at });
    if (prose.filter(isBody).length === BODY_PARAGRAPHS_TRIED) break;
  }
  // The verbs above are English. In any language, an article that starts at once is believed.
  const first = prose.find(isBody) ?? prose[0];
  if (!first) return { lead: paragraphs[0] ?? "", description: "" };
  const { lead, description, at } = first;
  const isDirect = at === 0 || (at < DIRECT_START && names(description.split(" ", 3).join(" ")));
  return { lead, description: isDirect ? description : "" };
}

function isProse(sentence: string): boolean {
  if (NOT_THE_ARTICLE.test(sentence) || (sentence.match(FIELDS)?.length ?? 0) > 1) return false;
  return !sentence.endsWith("…") || DEFINING_VERB.test(sentence);
}

/** Tells whether a text has a word of the title. */
function namesOf(title: string): (text: string) => boolean {
  const stems = foldText(withoutQualifier(title))
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word, _, all) => all.length === 1 || !/^(|the|of|and|in|an?|i+)$/.test(word))
    .map((word) => word.replace(/(?<=...)[sy]$/, "").slice(0, STEM_LETTERS));
  return (text) => {
    const folded = foldText(text);
    return stems.some((stem) => folded.includes(stem));
  };
}

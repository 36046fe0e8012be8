import { foldText } from "../fold-text.ts";
import { sourceName } from "../wiki/credit.ts";
import { withoutQualifier } from "../wiki/titles.ts";
import { type Article, linksOf, MAX_TITLE_LENGTH, type Wiki } from "../wiki/wiki.ts";
import { type Locale, sentences, type Text } from "../words/text.ts";
import { type CourseProblem, courseProblem } from "./course.ts";
import { COURSE_WORDS as WORDS } from "./words.ts";

export type End = CourseProblem["end"];

const MAX_OFFERS = 5;

/** The article that a tidied title means, given what looking it up found, or why there is none. */
export async function settleEnd(
  wiki: Wiki,
  end: End,
  title: string,
  found: Article | undefined,
): Promise<Article | CourseProblem> {
  if (found) return found.isDisambiguation ? meaningsOf(wiki, end, found.title) : found;
  const near = await wiki.near(title);
  const alike = near.filter((each) => foldText(each) === foldText(title));
  // Casing that no rule predicts, as in "IPHONE" or "mcdonald's", is still the article meant.
  const [meant] = alike.length === 1 ? await wiki.lookUp(alike) : [];
  if (meant) return settleEnd(wiki, end, title, meant);
  const namesakes = near.filter((each) => isNamesake(each, title));
  if (namesakes.length > 1) return ambiguous(end, title, namesakes);
  // A redirect that leads to no article is near itself, and no use as an offer.
  const offers = near.filter((each) => !alike.includes(each)).slice(0, MAX_OFFERS);
  const next =
    offers.length > 0
      ? didYouMean(offers)
      : WORDS.checkSpelling({ source: sourceName(wiki.source) });
  return courseProblem("missing", end, sentences(WORDS.noSuchArticle({ title }), next), offers);
}

export function tooLong(end: End): CourseProblem {
  return courseProblem("too-long", end, WORDS.tooLong({ end, bytes: MAX_TITLE_LENGTH }));
}

async function meaningsOf(wiki: Wiki, end: End, title: string): Promise<CourseProblem> {
  const page = await wiki.page(title, "setup");
  const links = page ? linksOf(page).filter((link) => !page.ambiguous.includes(link)) : [];
  const name = withoutQualifier(title);
  const named = links.filter((link) => foldText(link).includes(foldText(name)));
  return ambiguous(end, name, [...new Set([...named, ...links])]);
}

function ambiguous(end: End, title: string, meanings: readonly string[]): CourseProblem {
  const offers = meanings.slice(0, MAX_OFFERS);
  const next = offers.length > 0 ? didYouMean(offers) : WORDS.beExact;
  return courseProblem("ambiguous", end, sentences(WORDS.severalMeanings({ title }), next), offers);
}

function isNamesake(candidate: string, title: string): boolean {
  return foldText(withoutQualifier(candidate)) === foldText(title);
}

function didYouMean(offers: readonly string[]): Text {
  // A last title that ends in a question mark would give the sentence two.
  const titles = ({ tag }: Locale): string =>
    new Intl.ListFormat(tag, { type: "disjunction" }).format(offers).replace(/\?$/, "");
  return WORDS.didYouMean({ titles });
}

import { asTyped, phrase, type Word } from "./words.ts";

/** One way to take some words as titles. A missing end is drawn at random. */
export interface Ends {
  readonly start?: string | undefined;
  readonly target?: string | undefined;
}

/** What to ask a person whose text cannot be taken as it is. */
export interface Query {
  readonly query: string;
  /** Texts that would say each thing that they may have meant. */
  readonly examples?: readonly string[];
}

export type AreArticles = (typed: readonly string[]) => Promise<readonly boolean[] | undefined>;

/** MediaWiki looks up this many titles in one request. */
const MAX_TITLES = 50;

const USE_AN_ARROW = "Put one arrow between the start and the target: /race New York -> Moon";

/** `lead` is the command as typed so far, such as "/race watch", for the examples in a query. */
export async function readEnds(
  words: readonly Word[],
  lead: string,
  areArticles: AreArticles,
): Promise<Ends | Query> {
  if (words.some(({ kind }) => kind === "arrow")) return aroundArrow(words);
  if (words.some(({ kind }) => kind === "quoted")) return aroundQuotes(words);
  if (words.length <= 1) return endsOf([], words);

  const marked = aroundTo(words);
  const splits = words.slice(1).map((_, i) => endsOf(words.slice(0, i + 1), words.slice(i + 1)));
  const whole = endsOf([], words);
  // In order of likelihood: two bare words are more often two titles than one.
  const readings =
    words.length === 2 ? [...marked, ...splits, whole] : [...marked, whole, ...splits];
  const titles = [...new Set(readings.flatMap(titlesOf))];
  if (titles.length > MAX_TITLES) return { query: `That is a lot of words. ${USE_AN_ARROW}` };
  const answers = await areArticles(titles);
  if (!answers) {
    return { query: `I can't look those titles up just now, so try again soon. ${USE_AN_ARROW}` };
  }

  const real = new Set(titles.filter((_, index) => answers[index]));
  const fitting = readings.filter((ends) => titlesOf(ends).every((title) => real.has(title)));
  if (fitting.length > 1) return whichOf(fitting.map((ends) => `${lead} ${quoted(ends)}`));
  const likelihood = (ends: Ends): number =>
    titlesOf(ends).flatMap((title) => (real.has(title) ? title.split(" ") : [])).length +
    (marked.includes(ends) ? 1 : 0);
  return (
    fitting[0] ??
    readings.reduce((best, ends) => (likelihood(ends) > likelihood(best) ? ends : best))
  );
}

export function aroundArrow(words: readonly Word[]): Ends | Query {
  const at = words.findIndex(({ kind }) => kind === "arrow");
  if (words.findLastIndex(({ kind }) => kind === "arrow") !== at) {
    return { query: `A race has two ends. ${USE_AN_ARROW}` };
  }
  return endsOf(words.slice(0, at), words.slice(at + 1));
}

export function whichOf(examples: readonly string[]): Query {
  return { query: "That can be read in more than one way. Which do you mean?", examples };
}

export function quoted(ends: Ends): string {
  const titles = [ends.start, ends.target].map((title) => (title ? `“${title}”` : ""));
  return ends.start ? titles.join(" -> ").trim() : titles.join("");
}

/** Each quoted title is one title, and so is each stretch of words beside one. */
function aroundQuotes(words: readonly Word[]): Ends | Query {
  const titles: Word[][] = [];
  let apart = true;
  words.forEach((word, index) => {
    const beforeQuote = words[index + 1]?.kind === "quoted";
    const afterQuote = words[index - 1]?.kind === "quoted";
    const joins =
      (is(word, "to") && (beforeQuote || (afterQuote && word.text === "to"))) ||
      (is(word, "from") && beforeQuote && index === 0);
    if (joins) return;
    if (apart || word.kind === "quoted") titles.push([word]);
    else titles.at(-1)?.push(word);
    apart = word.kind === "quoted";
  });
  const [first = [], second] = titles;
  if (titles.length > 2) {
    return { query: `“${asTyped(words)}” is more than two titles. ${USE_AN_ARROW}` };
  }
  return second ? endsOf(first, second) : endsOf([], first);
}

function aroundTo(words: readonly Word[]): Ends[] {
  return words.slice(0, -1).flatMap((word, at) => {
    if (!is(word, "to")) return [];
    const [before, after] = [words.slice(0, at), words.slice(at + 1)];
    const from = at > 1 && is(words[0], "from") ? [endsOf(before.slice(1), after)] : [];
    return [...from, endsOf(before, after)];
  });
}

function is(word: Word | undefined, text: string): boolean {
  return word?.kind === "plain" && word.text.toLowerCase() === text;
}

function endsOf(start: readonly Word[], target: readonly Word[]): Ends {
  return { start: phrase(start) || undefined, target: phrase(target) || undefined };
}

function titlesOf({ start, target }: Ends): string[] {
  return [start, target].filter((title) => title !== undefined);
}

import type { Command } from "../../commands/command.ts";
import type { Declaration, Given } from "../../commands/table/declaration.ts";
import { commandOf } from "../../commands/table/table.ts";
import { commandName } from "../../core/cards/help.ts";
import { sentences } from "../../core/words/text.ts";
import { flagAt, type Query, readNamed } from "./option-text.ts";
import { asTyped, hasArrow, phrase, type Token } from "./tokens.ts";
import { QUERY_WORDS as WORDS } from "./words.ts";

/** One way to take some words as titles. A missing end is drawn at random. */
interface Reading {
  readonly start?: string | undefined;
  readonly target?: string | undefined;
}

/** Which of these typed titles name articles. Undefined when the wiki cannot be asked. */
export type LookUp = (
  typed: readonly string[],
  lang: string | undefined,
) => Promise<readonly boolean[] | undefined>;

type AreArticles = (typed: readonly string[]) => ReturnType<LookUp>;

/** MediaWiki looks up this many titles in one request. */
const MAX_TITLES = 50;

/** Reads a command that takes a course. `race` is the one that needs no word before its titles. */
export async function readCourse(
  declared: Declaration,
  race: Declaration,
  tokens: readonly Token[],
  people: Given,
  lookUp: LookUp,
): Promise<Command | Query> {
  const named = readNamed(declared, tokens);
  if ("query" in named) return named;
  const areArticles: AreArticles = (typed) => lookUp(typed, named.given.lang?.toString());
  const all = tokens.filter(({ kind }) => kind !== "option");
  const first = all[0]?.kind === "plain" ? all[0].text.toLowerCase() : "";
  const flag = flagAt(declared, first);
  const word = declared !== race || flag || first === "start" ? first : undefined;
  const rest = word ? all.slice(1) : all;

  const mentions = Object.values(people).map((one) => typeof one === "object" && `@${one.name}`);
  const options = tokens.filter(({ kind }) => kind === "option").map((one) => asTyped([one]));
  const lead = (...words: (string | false | undefined)[]): string =>
    [commandName("slack", race.name), ...words, ...options].filter(Boolean).join(" ");

  const ends = await readEnds(rest, lead(word, ...mentions), areArticles);
  if ("query" in ends) return ends;
  const twice = (["start", "target"] as const).find((end) => ends[end] && named.given[end]);
  if (twice) return { query: WORDS.optionTwice({ option: twice }) };

  // Before an arrow, "Watch" may be a title or the start of one, as in "Watch Tower -> Moon".
  const mayBeTitle = word && mentions.length === 0 && hasArrow(rest) && rest[0]?.kind !== "quoted";
  const whole = mayBeTitle && aroundArrow(all);
  if (whole && !("query" in whole)) {
    const [asTitle, asCommand] =
      whole.start && ends.start ? ((await areArticles([whole.start, ends.start])) ?? []) : [true];
    if (asTitle && asCommand) {
      return whichOf([`${lead(word)} ${quoted(ends)}`, `${lead()} ${quoted(whole)}`]);
    }
    if (asTitle) return commandOf(race, { ...whole, ...named.given });
  }
  return commandOf(declared, { ...people, ...(flag && { [flag]: true }), ...ends, ...named.given });
}

/** `lead` is the command as typed so far, such as "/race watch", for the examples in a query. */
async function readEnds(
  tokens: readonly Token[],
  lead: string,
  areArticles: AreArticles,
): Promise<Reading | Query> {
  if (hasArrow(tokens)) return aroundArrow(tokens);
  if (tokens.some(({ kind }) => kind === "quoted")) return aroundQuotes(tokens);
  if (tokens.length <= 1) return endsOf([], tokens);

  const marked = aroundTo(tokens);
  const splits = tokens.slice(1).map((_, i) => endsOf(tokens.slice(0, i + 1), tokens.slice(i + 1)));
  const whole = endsOf([], tokens);
  // In order of likelihood: two bare words are more often two titles than one.
  const readings =
    tokens.length === 2 ? [...marked, ...splits, whole] : [...marked, whole, ...splits];
  const titles = [...new Set(readings.flatMap(titlesOf))];
  if (titles.length > MAX_TITLES) return { query: sentences(WORDS.manyWords, WORDS.useAnArrow) };
  const answers = await areArticles(titles);
  if (!answers) {
    return { query: sentences(WORDS.cannotLookUp, WORDS.useAnArrow) };
  }

  const real = new Set(titles.filter((_, index) => answers[index]));
  const fitting = readings.filter((ends) => titlesOf(ends).every((title) => real.has(title)));
  if (fitting.length > 1) return whichOf(fitting.map((ends) => `${lead} ${quoted(ends)}`));
  const likelihood = (ends: Reading): number =>
    titlesOf(ends).flatMap((title) => (real.has(title) ? title.split(" ") : [])).length +
    (marked.includes(ends) ? 1 : 0);
  return (
    fitting[0] ??
    readings.reduce((best, ends) => (likelihood(ends) > likelihood(best) ? ends : best))
  );
}

function aroundArrow(tokens: readonly Token[]): Reading | Query {
  const at = tokens.findIndex(({ kind }) => kind === "arrow");
  if (tokens.findLastIndex(({ kind }) => kind === "arrow") !== at) {
    return { query: sentences(WORDS.twoEnds, WORDS.useAnArrow) };
  }
  return endsOf(tokens.slice(0, at), tokens.slice(at + 1));
}

function whichOf(examples: readonly string[]): Query {
  return { query: WORDS.whichReading, examples };
}

function quoted(ends: Reading): string {
  const titles = [ends.start, ends.target].map((title) => (title ? `“${title}”` : ""));
  return ends.start ? titles.join(" -> ").trim() : titles.join("");
}

/** Each quoted title is one title, and so is each stretch of words beside one. */
function aroundQuotes(tokens: readonly Token[]): Reading | Query {
  const titles: Token[][] = [];
  let apart = true;
  tokens.forEach((token, index) => {
    const beforeQuote = tokens[index + 1]?.kind === "quoted";
    const afterQuote = tokens[index - 1]?.kind === "quoted";
    const joins =
      (is(token, "to") && (beforeQuote || (afterQuote && token.text === "to"))) ||
      (is(token, "from") && beforeQuote && index === 0);
    if (joins) return;
    if (apart || token.kind === "quoted") titles.push([token]);
    else titles.at(-1)?.push(token);
    apart = token.kind === "quoted";
  });
  const [first = [], second] = titles;
  if (titles.length > 2) {
    return { query: sentences(WORDS.manyTitles({ typed: asTyped(tokens) }), WORDS.useAnArrow) };
  }
  return second ? endsOf(first, second) : endsOf([], first);
}

function aroundTo(tokens: readonly Token[]): Reading[] {
  return tokens.slice(0, -1).flatMap((token, at) => {
    if (!is(token, "to")) return [];
    const [before, after] = [tokens.slice(0, at), tokens.slice(at + 1)];
    const from = at > 1 && is(tokens[0], "from") ? [endsOf(before.slice(1), after)] : [];
    return [...from, endsOf(before, after)];
  });
}

function is(token: Token | undefined, text: string): boolean {
  return token?.kind === "plain" && token.text.toLowerCase() === text;
}

function endsOf(start: readonly Token[], target: readonly Token[]): Reading {
  return { start: phrase(start) || undefined, target: phrase(target) || undefined };
}

function titlesOf({ start, target }: Reading): string[] {
  return [start, target].filter((title) => title !== undefined);
}

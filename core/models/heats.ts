import type { Chosen } from "./decide.ts";
import { LEADERS_PER_HEAT, MAX_QUESTION_TOKENS, tokensOf } from "./question.ts";
import type { LinkChoice } from "./ranking.ts";

export type Heat = readonly string[];

/** Asks every heat of a round, and answers in the same order. Undefined when the model could not. */
type AskRound = (heats: readonly Heat[]) => Promise<readonly Chosen[] | undefined>;

/**
 * Picks among more links than one question holds. Probabilities from different questions cannot be
 * compared, so the heats' leaders meet again until one question, the final, holds them all.
 */
export async function runHeats(
  links: readonly string[],
  maxOptions: number,
  ask: AskRound,
): Promise<LinkChoice | undefined> {
  const longest = links.reduce((most, link) => Math.max(most, tokensOf(link)), 0);
  const size = Math.max(2, Math.min(maxOptions, Math.floor(MAX_QUESTION_TOKENS / longest)));
  let field = links;
  while (field.length > size) {
    const heats = deal(field, Math.ceil(field.length / size));
    const answers = await ask(heats.filter((heat) => heat.length > 1));
    if (!answers) return undefined;
    const places = Math.max(1, Math.min(LEADERS_PER_HEAT, Math.floor(size / heats.length)));
    const byes = heats.filter((heat) => heat.length === 1).flat();
    const through = new Set([...byes, ...answers.flatMap((answer) => leaders(answer, places))]);
    field = field.filter((link) => through.has(link));
  }
  const final = (await ask([field]))?.[0];
  if (!final) return undefined;
  return final.ranking.length > 0
    ? { basis: "probabilities", ranking: final.ranking }
    : { basis: "answer", link: final.choice };
}

/** Deals the links out like cards, so that the lead's, often the best, fall in different heats. */
function deal(links: readonly string[], count: number): Heat[] {
  const heats = Array.from({ length: count }, (): string[] => []);
  for (const [index, link] of links.entries()) heats[index % count]?.push(link);
  return heats;
}

function leaders({ choice, ranking }: Chosen, places: number): readonly string[] {
  return [choice, ...ranking.slice(1, places).map(({ title }) => title)];
}

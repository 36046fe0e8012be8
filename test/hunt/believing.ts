import {
  askCheck,
  askField,
  askLink,
  askPassage,
  NONE,
} from "../../core/games/hunt/hunters/jev-prompts.ts";
import type { Scorer } from "../stand-ins/models-answers.ts";

/** Words → the probability of yes for whatever holds them. The highest match counts, else 0. */
type Odds = Record<string, number>;

export interface Beliefs {
  links?: Odds;
  fields?: Odds;
  passages?: Odds;
  /** By default, a picked span is believed as much as its passage. */
  checks?: Odds;
  /** The spans to pick, best first. With none on offer, the pick is "none". */
  spans?: string[];
}

/** Scripts the models' stand-in for a hunt. */
export function believing(beliefs: Beliefs): Scorer {
  const { links, fields, passages, checks = passages, spans = [] } = beliefs;
  const kinds = [
    [askLink("\0"), links],
    [askField("\0"), fields],
    [askPassage("\0"), passages],
    [askCheck("\0", ""), checks],
  ] as const;
  return ({ instructions, option }) => {
    if (option !== undefined) {
      return spans.includes(option) ? 10 / (1 + spans.indexOf(option)) : Number(option === NONE);
    }
    const matches = kinds.flatMap(([wording, odds = {}]) => {
      const [opening] = wording.split("\0");
      if (!instructions.startsWith(opening)) return [];
      return Object.entries(odds).filter(([words]) => instructions.includes(words, opening.length));
    });
    return Math.max(0, ...matches.map(([, p]) => p));
  };
}

// A riddle's clue is a list of parts: the opening, and then one sentence each.

export const HOPS_PER_SENTENCE = 3;

/** As much of a clue as is given to a runner who has made this many hops. */
export function clueAt(clue: readonly string[], hopsMade: number): string {
  return joinSentences(clue.slice(0, partsGiven(hopsMade)));
}

/** Undefined once the whole clue has been given. */
export function hopsToNextSentence(clue: readonly string[], hopsMade: number): number | undefined {
  const given = partsGiven(hopsMade);
  return given < clue.length ? given * HOPS_PER_SENTENCE - hopsMade : undefined;
}

/** Chinese and Japanese put no space after a full stop. */
export function joinSentences(sentences: readonly string[]): string {
  return sentences.join(" ").replaceAll("。 ", "。");
}

function partsGiven(hopsMade: number): number {
  return 1 + Math.floor(hopsMade / HOPS_PER_SENTENCE);
}

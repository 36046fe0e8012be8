import { stemsOf } from "../hop/scout/knowledge.ts";

/** Words that say what kind of answer is wanted. They are not what the question is about. */
const ASKING =
  /\b(?:(?:what|which) (?:year|date|day|month|decade|century)|how (?:many|much|long)|what|whom|whose|when|where|why|how|do|does|did|can|there)\b/gi;

/** The question without the words that ask it. */
export function subjectOf(question: string): string {
  return question.replace(ASKING, " ");
}

/** The share of the question's words that each text holds. Words that few texts hold count most. */
export function relevance(question: string, texts: readonly string[]): readonly number[] {
  const held = texts.map((text) => new Set(stemsOf(text)));
  const asked = [...new Set(stemsOf(subjectOf(question)))].map((word) => {
    const holders = held.filter((words) => words.has(word)).length;
    return { word, weight: Math.log(2 + texts.length / (1 + holders)) };
  });
  const whole = asked.reduce((sum, { weight }) => sum + weight, 0) || 1;
  return held.map(
    (words) =>
      asked.reduce((sum, { word, weight }) => sum + (words.has(word) ? weight : 0), 0) / whole,
  );
}

/** The items by their scores, best first. Ties keep their order. */
export function ranked<T>(
  items: readonly T[],
  scores: readonly number[],
): readonly { readonly item: T; readonly p: number }[] {
  return items.map((item, at) => ({ item, p: scores[at] ?? 0 })).sort((a, b) => b.p - a.p);
}

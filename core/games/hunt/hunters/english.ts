// What the wording of an English question says of its answer. Other languages go by shared words alone.

/** Words that say what kind of answer is wanted. They are not what the question is about. */
const ASKING =
  /\b(?:(?:what|which) (?:year|date|day|month|decade|century)|how (?:many|much)|what|whom|whose|when|where|why|how|do|does|did|can|there)\b/gi;

/** "How tall" is answered by a height, and "When did he die" by a death. */
const ALSO_SAID: readonly (readonly [RegExp, string])[] = [
  [/(?<=\bhow )(?:tall|high)\b/i, "height elevation high tall"],
  [/(?<=\bhow )old\b/i, "age ago"],
  [/(?<=\bhow )long\b/i, "length duration lasts"],
  [/(?<=\bhow )deep\b/i, "depth"],
  [/(?<=\bhow )wide\b/i, "width diameter"],
  [/(?<=\bhow )(?:big|large)\b/i, "area size diameter"],
  [/(?<=\bhow )far\b/i, "distance"],
  [/(?<=\bhow )fast\b/i, "speed velocity"],
  [/(?<=\bhow )(?:hot|cold|warm)\b/i, "temperature"],
  [/\b(?:heavy|weighs?)\b/i, "weight mass"],
  [/\bcosts?\b/i, "price"],
  [/\bdied?\b/i, "death died"],
  [/\bborn\b/i, "birth birthplace"],
  [/\b(?:begin|start)\b/i, "began begun started"],
  [/\b(?:wrote|write)\b/i, "written writer author"],
  [/\b(?:won|win)\b/i, "victory winner won"],
  [/\b(?:built|build)\b/i, "constructed built"],
  [/\bfounded\b/i, "established founder"],
  [/\binvented\b/i, "inventor"],
  [/\bdiscovered\b/i, "discovery"],
  [/\beat\b/i, "diet feed food"],
  [/(?<=\bwhere .*)live\b/i, "native habitat found"],
];

const YEAR = /\b(?:1\d{3}|20\d\d)\b|\d (?:BCE?|AD|CE)\b|\bAD \d|\bcentury\b|\bago\b|\d:\d\d/;
const NUMBER = /\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred)\b/i;

/** The question without the words that ask it. */
export function subjectOf(question: string): string {
  return question.replace(ASKING, " ");
}

/** The words of a question that its answer may put otherwise, each with those other words. */
export function rewordings(question: string): ReadonlyMap<string, string> {
  return new Map(
    ALSO_SAID.flatMap(([asking, others]) => {
      const word = asking.exec(question)?.[0];
      return word === undefined ? [] : [[word, others]];
    }),
  );
}

/** What a wiki's search is asked: the subject, without the "tall" of "how tall". */
export function searchWords(question: string): string {
  return subjectOf(
    question.replace(/\bhow (?:tall|high|old|long|deep|wide|big|large|far|fast|heavy)\b/gi, " "),
  );
}

/** What any answer must hold, where the question asks for a time or an amount. */
export function answerPattern(question: string): RegExp | undefined {
  if (/\b(?:when|(?:what|which) (?:year|date|century))\b/i.test(question)) return YEAR;
  const asksAmount =
    /\bhow (?!do|does|did|is|are|was|were|can|to)\w|\b(?:population|speed|number|point|price)\b/i;
  return asksAmount.test(question) ? NUMBER : undefined;
}

import { foldText } from "../../fold-text.ts";

/** Words that join the parts of a name, in the larger Wikipedias' languages. */
const SMALL_WORDS = new Set(
  `a an and at by for from in of on or s the to with
  am das dem den der des die im und van von zu
  d da de del della di do du e el en et l la las le les los y и в на من في`.split(/\s+/),
);

/** Forms of one word, nearly all English, that share too few letters to be told by their stem. */
const IRREGULAR = `
  france french, spain spanish spaniard, wales welsh, denmark danish dane, netherlands dutch holland,
  switzerland swiss, poland polish, finland finnish finn, ireland irish, flanders flemish,
  philippines filipino, madagascar malagasy, cyprus cypriot, laos lao, mars martian martien, jupiter jovian,
  moon lunar, sun solar, star stellar, tooth teeth, foot feet, goose geese, mouse mice, louse lice,
  man men, woman women, ox oxen, wolf wolves, leaf leaves, knife knives, life lives, cattle cow`
  .split(",")
  .map((forms) => forms.trim().split(" "));

/** "The", with or without a preposition, which Arabic writes as part of the next word. */
const ARABIC_ARTICLE = /^[وف]?(?:[بك]?ال|لل)(?=...)/;

/** Below this, a word is found inside too many others: "art" in "earth" and "article". */
const MIN_COMPOUND_LETTERS = 4;
/** Two long words are akin if they begin alike for this many letters, and for most of the name. */
const MIN_SHARED_LETTERS = 5;
const SHARED_PART = 0.55;

export interface Word {
  /** As it is written. */
  readonly text: string;
  /** Without case, accents or an attached article. */
  readonly folded: string;
  readonly from: number;
  readonly to: number;
}

export function wordsOf(text: string): Word[] {
  return [...text.matchAll(/[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00AD]*/gu)].map(({ 0: word, index }) => ({
    text: word,
    folded: foldText(word).replaceAll("\u00AD", "").replace(ARABIC_ARTICLE, ""),
    from: index,
    to: index + word.length,
  }));
}

export function isSmall({ folded }: Word): boolean {
  return SMALL_WORDS.has(folded);
}

export function isCapitalised({ text }: Word): boolean {
  return /^\p{Lu}/u.test(text);
}

/** Whether a word is a name's word, or its plural. "US" and "He" are so only with their capitals. */
export function isSameWord(word: Word, name: Word): boolean {
  if (isSmall(word) && word.folded !== name.folded) return false;
  const isBrief = name.text.length <= 2 || /^\p{Lu}{3,4}$/u.test(name.text);
  if (isBrief && isCapitalised(name) && !isCapitalised(word)) return false;
  const [shorter = "", longer] = [word.folded, name.folded].sort((a, b) => a.length - b.length);
  return (
    longer === shorter ||
    (shorter.length > 2 && [`${shorter}s`, `${shorter}es`].includes(longer ?? ""))
  );
}

/**
 * Whether a word is made from a name's word: "Italian", "Marsmond", "Москвы". No dictionary is
 * used, so that it works in any language, and it errs towards yes.
 */
export function isFormOf(word: Word, name: Word): boolean {
  if (isSameWord(word, name)) return true;
  const [found, sought] = [word.folded, name.folded];
  if (/^\p{N}+$/u.test(sought)) return found.replace(/\p{L}+$/u, "") === sought;
  const isIn = (forms: readonly string[], one: string): boolean =>
    forms.includes(one) || forms.includes(one.replace(/s$/, ""));
  if (IRREGULAR.some((forms) => isIn(forms, sought) && isIn(forms, found))) return true;
  if (sought.length < MIN_COMPOUND_LETTERS) return isShortForm(found, sought);

  // "Skis" for "skiing".
  const root = /^(.{3,})ing$/.exec(sought)?.[1];
  if (root && new RegExp(`^${root}(?:e?s|e|ed|ers?)?$`).test(found)) return true;

  const singular = sought.replace(/(?<=....)s$/, "");
  if (found.startsWith(singular) || found.replace(/s$/, "").endsWith(singular)) return true;
  if (
    found.endsWith(sought) ||
    (singular.length > MIN_COMPOUND_LETTERS && found.includes(singular))
  )
    return true;

  const shared = sharedLetters(found, sought);
  if (shared >= Math.max(MIN_SHARED_LETTERS, sought.length * SHARED_PART)) return true;
  if (sought.length > MIN_SHARED_LETTERS + 1 && differsByALetter(found, sought, shared))
    return true;
  if (isCapitalised(word) && shared >= MIN_COMPOUND_LETTERS) return true;
  // Only the last letter gives way to an ending: "Rome" and "Roman", "dance" and "dancing".
  const hasEnding = /^[aeiouyаеиоуыюя].{0,2}$/.test(found.slice(shared));
  return (
    shared === sought.length - 1 &&
    hasEnding &&
    (shared >= MIN_COMPOUND_LETTERS || isCapitalised(word))
  );
}

/** "Dog" is in "doglike", and "ice" in "icy". */
function isShortForm(found: string, sought: string): boolean {
  if (sought.length < 3) return false;
  const ending = "(?:y|ing|ed|like|light|shine|time|fare|ist|ists|istic)";
  return new RegExp(`^(?:${sought}${sought.at(-1)}?|${sought.replace(/e$/, "")})${ending}$`).test(
    found,
  );
}

/** "Archeology" for "archaeology". The two begin alike for `shared` letters. */
function differsByALetter(one: string, other: string, shared: number): boolean {
  const rests = (word: string): string[] => [word.slice(shared), word.slice(shared + 1)];
  return shared > 0 && rests(one).some((rest) => rests(other).includes(rest));
}

function sharedLetters(one: string, other: string): number {
  let shared = 0;
  while (shared < one.length && one[shared] === other[shared]) shared++;
  return shared;
}

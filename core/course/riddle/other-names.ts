import type { RichText } from "../../reading/document.ts";
import { findPhrases, findWord, type Names } from "./find-names.ts";
import { isCapitalised, isSmall, wordsOf } from "./word-forms.ts";

// The names that an article's opening gives its subject, besides its title and its redirects.

/** A pack has no bold type, so its names are told by the English words around them. */
const VERB = /\s(?:is|are|was|were|refers?|means|has|have|had)[\s,]/;
const NAMING =
  /\b(?:(?:known|referred to|abbreviated)(?: \w+ly| in [\w ]{1,25}?)? (?:as|by|to)(?: (?:his|her|its|the) \w*[ -]?name)?|called|(?:nick)?named|spelled|spelt|termed|abbreviated|officially|formally|formerly|originally|in full|born|or)(?: simply| just| also)?,? (?!(?:\w+ly|also|more|less|sometimes|often|known|called|in|on)\b)(?:the |an? )?([^,;:()]+?)(?= or | and | in | is | are | was | were |[,;:()]|\.?$)/g;
const NAMING_SENTENCE =
  /\b(?:also|sometimes|often|occasionally|commonly|formerly|previously|officially)(?: \w+)? (?:known(?: in \w+)? as|called|referred to as|abbreviated)|\b(?:other|common|official|alternative) names?\b/i;
const NAME_ORIGIN =
  /\b(?:name|word|term)\b.*\b(?:deriv|comes? from|came from|coined|originat)|\bderived from [^,]*\bword\b|\betymolog|\bname means|\borigin of (?:the )?name|\b(?:derive|take|get)s? (?:its|their) name|\bto name it\b|\babbreviated as\b/i;

/** More words than this are a description. */
const MAX_NAME_WORDS = 8;

interface Opening {
  readonly paragraphs: readonly RichText[];
  /** The first sentence, without its parentheses. */
  readonly first: string;
  /** What was in those parentheses. */
  readonly asides: readonly string[];
}

export function withOtherNames(known: Names, { paragraphs, first, asides }: Opening): Names {
  const bold = paragraphs.flatMap(boldIn);
  const subject = first.slice(0, VERB.exec(first)?.index ?? 0);
  const given = [...fullNamesIn(subject, known), ...[subject, ...asides].flatMap(namesGivenIn)];
  const phrases = [...bold, ...given].filter((name) => wordsOf(name).length <= MAX_NAME_WORDS);
  const abbreviations = asides.flatMap(
    (aside) => aside.match(/\b(?:\p{Lu}\.?){2,6}(?!\p{L})/gu) ?? [],
  );
  // Someone who is introduced by a full name goes on by its last word.
  const surnames = phrases
    .map((name) => wordsOf(name))
    .filter((words) => words.length > 2 && words.every(isCapitalised))
    .flatMap((words) => words.at(-1)?.text ?? []);
  return {
    words: [...known.words, ...bold.filter((name) => /^\p{Lu}\p{Ll}{3,}$/u.test(name))],
    phrases: [
      ...known.phrases,
      ...phrases,
      ...abbreviations.filter((one) => !/^(?:BCE?|AD|CE)$/.test(one)),
      ...surnames,
      ...initialsOf(known.words),
    ],
  };
}

export function givesOtherNames(sentence: string): boolean {
  return NAMING_SENTENCE.test(sentence);
}

/** Such a sentence spells the name out in parts: "from philo-, to love, and -sophia". */
export function explainsName(sentence: string): boolean {
  return NAME_ORIGIN.test(sentence);
}

/** A bold name that is partly a link is several phrases in a row. */
function boldIn(text: RichText): string[] {
  const marked = text.map((phrase) =>
    typeof phrase !== "string" && phrase.style === "bold" ? phrase.text : "\n",
  );
  return marked
    .join("")
    .split("\n")
    .flatMap((name) => name.trim() || []);
}

function namesGivenIn(text: string): string[] {
  return Array.from(text.matchAll(NAMING), ([, name = ""]) => name).filter(
    (name) => !/\d\d/.test(name),
  );
}

/** The runs of capitalised words that hold a name: 'James Maitland "Jimmy" Stewart'. */
function fullNamesIn(subject: string, known: Names): string[] {
  const runs =
    subject.match(
      /\p{Lu}[\p{L}\p{M}.'’-]*(?:["”]? (?:(?:of|de|da|di|do|degli|del|della|la|von|van|y) )*["“]?\p{Lu}[\p{L}\p{M}.'’-]*)+/gu,
    ) ?? [];
  const holdsName = (run: string): boolean =>
    known.words.some((word) => findWord(run, word).length > 0) ||
    findPhrases(run, known.phrases).length > 0;
  // In "Samuel Clemens, known as Mark Twain", the first name is told only by its place.
  const isFirstName = (run: string): boolean =>
    subject.startsWith(`${run},`) && !wordsOf(run).slice(0, 1).some(isSmall);
  return runs
    .filter((run) => holdsName(run) || isFirstName(run))
    .map((run) => {
      const start = wordsOf(run).find((word) => !isSmall(word));
      return run.slice(start?.from);
    });
}

/** "ESA" and "E.S.A." for the European Space Agency. */
function initialsOf(words: readonly string[]): string[] {
  const initials = words.map((word) => word.charAt(0));
  const isName = initials.length > 1 && initials.every((initial) => /\p{Lu}/u.test(initial));
  return isName ? [initials.join(""), initials.join(".")] : [];
}

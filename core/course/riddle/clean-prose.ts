import { raised } from "../../reading/plain-type.ts";
import { sentencesOf } from "../../wiki/first-sentence.ts";

// An article's paragraphs as plain prose. A pack's are a text dump, with much left in that is not.

/** The innermost first. "H[2]O" keeps its brackets. */
const ASIDE = /\s*(?:[(（]([^()（）]*)[)）]|\^?\[([^[\]]*\p{L}[^[\]]*)\])/gu;

const COORDINATES = /\bCoordinates: (?:[\d°′″'".\s]+[NSEW][,;]?){2}\s*/g;
/** A dump writes what is raised after a caret, and keeps the caret of a footnote that it drops. */
const FOOTNOTE = /(?<=[.,"”])\^\d+|\^\d(?=[.,](?: |$))(?<=\p{L}{4}\^\d)|\s?\^(?![\p{L}\p{N}+−-])/gu;
const ORDINAL_CARET = /(?<=\d)\^(?=(?:st|nd|rd|th)\b)/g;
/** What is left, after a name, of a link to a recording or of a pronunciation. */
const SOUND =
  /(?<=\p{Lu}\S*)(?: listen| pronunciation|,? (?:(?:\w+ly )?pronounced|-?pron|IPA:?)(?: IPA:?)?(?: \/[^/]+\/)?)(?:,?(?= (?:is|was|are) )|(?=,))/gu;

const RAISED = /\^(?:[\d+−-]|n(?!\p{L}))+/gu;

/** What a dump leaves of a list, an infobox, a footnote, an unclosed bracket or a caption said twice. */
const RUN_TOGETHER =
  /(?:^| )\* |(?:\p{L}: .*){3}|[(（]|\[(?![\d.…])|(?<![\d.…])\]|\^(?!n\b)\p{L}|^(.{25}).*\1/u;
const ENDS_A_SENTENCE = /[.!?。؟।۔։።]["”」»']*$|\p{sc=Thai}$/u;

/** An editor's word about the article, or about where else to look. */
const NOTICE =
  /\b(?:this (?:article|page)|see also|for (?:more information|other (?:uses|meanings))|should not be confused with)\b/i;
/** In a paragraph this short, the other sentences belong to the notice. */
const MAX_NOTICE_LENGTH = 200;

export interface Prose {
  readonly text: string;
  /** Each with its place in `text`. */
  readonly asides: readonly { readonly text: string; readonly at: number }[];
}

/** Parentheses hold pronunciations, native spellings and Latin names, so all of them go. */
export function cleanProse(paragraph: string): Prose {
  const asides: { text: string; at: number }[] = [];
  let text = paragraph.normalize().replace(/\s+/g, " ").replace(COORDINATES, "");
  for (let aside = ASIDE.exec(text); aside; aside = ASIDE.exec(text)) {
    asides.push({ text: aside[1] ?? aside[2] ?? "", at: aside.index });
    text = text.slice(0, aside.index) + text.slice(ASIDE.lastIndex);
    ASIDE.lastIndex = 0;
  }
  return {
    text: text
      .replace(FOOTNOTE, "")
      .replace(ORDINAL_CARET, "")
      .replace(/ (?=[,.;] |[,.]$)/g, "")
      .replace(SOUND, "")
      .replace(/[,:]+,/g, ",")
      .trim(),
    asides,
  };
}

/** "km^2" as "km²". It comes after the blanking, to which a raised digit would be part of a name. */
export function withSuperscripts(sentence: string): string {
  return sentence.replace(RAISED, (power) => raised(power.slice(1)));
}

/** Whether this is a whole sentence, and about the article's subject. */
export function isProse(sentence: string): boolean {
  return ENDS_A_SENTENCE.test(sentence) && !RUN_TOGETHER.test(sentence) && !NOTICE.test(sentence);
}

/** Whether a paragraph is the article's own, and not a notice, a caption or an infobox. */
export function isBody({ text }: Prose): boolean {
  const [first = "", ...rest] = sentencesOf(text);
  const isNotice = text.length < MAX_NOTICE_LENGTH && NOTICE.test(text);
  return isProse(first) && !rest.includes(first) && !isNotice;
}

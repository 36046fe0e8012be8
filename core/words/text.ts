/** A language that the bot speaks. */
export interface Locale {
  /** Its BCP 47 tag, which decides plurals, lists and numbers. */
  readonly tag: string;
  /** ICU messages by id. One that is missing is said in English. */
  readonly messages: Readonly<Record<string, string>>;
}

export const ENGLISH: Locale = { tag: "en-GB", messages: {} };

/** Words that a surface shows as more than letters. */
export interface Marked<T> {
  readonly text: T;
  readonly url?: string | undefined;
  readonly bold?: boolean;
  /** A channel's id, which a chat shows by name in place of the text. */
  readonly channel?: string;
  /** A platform's user, who is notified when the message is posted. The text is their name. */
  readonly mention?: string | undefined;
  /** A role, or on Slack a user group or "here", which is notified when the message is posted. */
  readonly role?: string | undefined;
  /**
   * A moment, which a surface shows in place of the text where it can: a "countdown" as
   * "in 12 seconds", and a "date" as its day and time in the reader's own zone.
   */
  readonly time?: { readonly at: number; readonly as: "countdown" | "date" };
}

/** Words in one language. They stay text: a renderer escapes them, whoever wrote them. */
export type Span = string | Marked<string>;

/** Something to say, which is put into a language once its reader is known. */
export type Phrase = (locale: Locale) => Text;

/** A bare string is a name, a title or a sign. Our own words are phrases, from a catalogue. */
export type Text = string | Phrase | Marked<Text> | readonly Text[];

export function spansOf(text: Text, locale: Locale): Span[] {
  const spans: Span[] = [];
  const add = (part: Text): void => {
    if (typeof part === "function") add(part(locale));
    else if (typeof part === "string") {
      if (typeof spans.at(-1) === "string") spans[spans.length - 1] += part;
      else if (part !== "") spans.push(part);
    } else if ("text" in part) spans.push({ ...part, text: inWords(part.text, locale) });
    else for (const one of part) add(one);
  };
  add(text);
  return spans;
}

/** The text with no marks. */
export function inWords(text: Text, locale: Locale): string {
  if (typeof text === "string") return text;
  return spansOf(text, locale)
    .map((span) => (typeof span === "string" ? span : span.text))
    .join("");
}

/** For the command line and the logs, which stay English. */
export function english(text: Text): string {
  return inWords(text, ENGLISH);
}

export function bold(text: Text): Marked<Text> {
  return { text, bold: true };
}

/** The parts that say anything, with a separator between them. */
export function joined(separator: string, parts: readonly (Text | false | undefined)[]): Phrase {
  return (locale) =>
    parts
      .map((part) => spansOf(part || "", locale))
      .filter((spans) => spans.length > 0)
      .map((spans, i) => (i === 0 ? spans : [separator, spans]));
}

/** Facts in a row: "4 hops · 12 s". */
export function dotted(...parts: readonly (Text | false | undefined)[]): Phrase {
  return joined(" · ", parts);
}

/** Whole sentences, one after another. A Japanese stop is as wide as a letter, and takes no space. */
export function sentences(...parts: readonly (Text | false | undefined)[]): Phrase {
  return (locale) => {
    const said = parts.map((part) => spansOf(part || "", locale)).filter(({ length }) => length);
    const isSpaced = (before: Text): boolean => !/[。！？]$/.test(inWords(before, locale));
    return said.map((spans, i) => (i > 0 && isSpaced(said[i - 1] ?? "") ? [" ", spans] : spans));
  };
}

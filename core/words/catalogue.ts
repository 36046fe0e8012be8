import { IntlMessageFormat } from "intl-messageformat";
import { ENGLISH, type Locale, type Phrase, type Text } from "./text.ts";

/** What a translation needs to know of a message. */
export interface Entry {
  readonly id: string;
  readonly english: string;
}

/** A message with no values is a phrase already. Any other gives one when it has its values. */
type Catalogue<Messages> = {
  readonly [Key in keyof Messages]: Entry &
    (Messages[Key] extends `${string}{${string}`
      ? (values: ValuesOf<Messages[Key]>) => Phrase
      : Phrase);
};

/**
 * One feature's words, as whole sentences in ICU's message format. The compiler reads the values'
 * names from each message, so write it as one string, and write apostrophes as ’.
 */
export function catalogue<const Messages extends Readonly<Record<string, string>>>(
  feature: string,
  messages: Messages,
): Catalogue<Messages> {
  const entries = Object.entries(messages).map(([key, english]) => {
    const entry = { id: `${feature}.${key}`, english };
    const phrase =
      (values?: Values): Phrase =>
      (locale) =>
        translated(entry, locale, values) ?? filled(english, ENGLISH, values);
    return [key, Object.assign(english.includes("{") ? phrase : phrase(), entry)];
  });
  return Object.fromEntries(entries);
}

type Values = Readonly<Record<string, Text | number>>;

/** Undefined if the line is missing, cannot be parsed or names a value that there is not. */
function translated({ id }: Entry, locale: Locale, values: Values | undefined): Text | undefined {
  const message = locale.messages[id];
  try {
    return message ? filled(message, locale, values) : undefined;
  } catch {
    return undefined;
  }
}

/** Parsing a message takes some twenty times as long as filling it in. */
const formats = new WeakMap<Locale, Map<string, IntlMessageFormat>>();

function filled(message: string, locale: Locale, values: Values | undefined): Text {
  const known = formats.get(locale) ?? new Map<string, IntlMessageFormat>();
  const format =
    known.get(message) ?? new IntlMessageFormat(message, locale.tag, {}, { ignoreTag: true });
  formats.set(locale, known.set(message, format));
  // It hands back the values that are not strings as they came, among its own words.
  return format.format(values) as Text;
}

/**
 * The values that a message names. Every brace switches between words and a value's options, so a
 * `{` among words opens a value, and a `{` among options opens one of its branches.
 */
type ValuesOf<
  Message,
  InWords = true,
  Found = unknown,
> = Message extends `${infer Before}{${infer Rest}`
  ? Switched<Before, InWords> extends true
    ? ValuesOf<Rest, false, Found & ValueOf<Rest>>
    : ValuesOf<Rest, true, Found>
  : Found;

type Switched<Part, InWords> = Part extends `${string}}${infer Rest}`
  ? Switched<Rest, InWords extends true ? false : true>
  : InWords;

type ValueOf<Rest> = Rest extends `${infer Head}}${string}`
  ? Head extends `${infer Name}, ${infer Options}`
    ? { readonly [_ in Name]: Options extends `select,${string}` ? string : number }
    : { readonly [_ in Head]: Text | number }
  : never;

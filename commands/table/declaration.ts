import type { Text } from "../../core/words/text.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller, Person, Reply } from "../command.ts";

/** A value that an option suggests. Any text can still be typed: the handler says what is valid. */
export interface Suggestion<T = Text> {
  readonly value: string;
  readonly label: T;
}

/**
 * A handler gets a "flag" as a boolean and a "person" as a `Person`. It gets every other kind as
 * typed text, in which both chats write a channel `<#id>`. In a "role" and in "mentions", they also
 * write a person `<@id>` and a role `<@&id>`. A "time" may be several words without quotes.
 */
export type OptionKind =
  | "text"
  | "time"
  | "title"
  | "courses"
  | "number"
  | "flag"
  | "person"
  | "channel"
  | "role"
  | "mentions";

export interface Option {
  readonly kind: OptionKind;
  readonly description: Text;
  /** What to say to someone who leaves the option out, if it is required. */
  readonly required?: Text;
  /** Where a command is one line of text, the words that have no option's name are this one's. */
  readonly unnamed?: true;
  readonly alsoCalled?: readonly string[];
  readonly choices?: readonly Suggestion[];
  /** Other ways to type a value, from `TYPED_WORDS`. The handler gets the value itself. */
  readonly spellings?: Readonly<Record<string, Text>>;
  /** What may be typed after a number, from `TYPED_WORDS`. The handler gets the number alone. */
  readonly unit?: Text;
  /** Suggests values for a half-typed one. `given` holds the other options so far. */
  readonly complete?: (
    rt: Runtime,
    caller: Caller,
    typed: string,
    given: Given,
  ) => Promise<readonly Suggestion[]>;
}

type Options = Readonly<Record<string, Option>>;

/** The options that someone gave to any command. */
export type Given = Readonly<Record<string, string | boolean | Person | undefined>>;

type ValueOf<O extends Option> = O["kind"] extends "flag"
  ? boolean
  : O["kind"] extends "person"
    ? Person
    : string;

/** What a handler gets for these options. */
export type Arguments<O extends Options> = {
  readonly [Name in keyof O as O[Name] extends { required: Text } ? Name : never]: ValueOf<O[Name]>;
} & { readonly [Name in keyof O]?: ValueOf<O[Name]> | undefined };

/** A line of the help that shows one way to use a command. */
interface Example {
  readonly discord: string;
  readonly slack: string;
  readonly does: (values: { readonly rival: Text }) => Text;
}

interface Described {
  /** At most 100 characters, as are its options'. */
  readonly description: Text;
  /** What the help says of it, if not its description. False leaves it out. */
  readonly help?: Text | false;
  readonly examples?: readonly Example[];
  /** Describes the command that holds this one, when the name has two words: "admin void". */
  readonly group?: Text;
  /** Words that mean this command when they are typed alone. */
  readonly alsoCalled?: readonly string[];
  /**
   * How it reads as one line of text. Without this, it is options and unnamed words.
   * "course": `Coffee -> Moon`. "courses": `5 rounds A -> B; C -> D`. "setting": `hop-limit 8`.
   */
  readonly syntax?: "course" | "courses" | "setting";
  /** Who may run it, if not everyone, and what the others are told. */
  readonly only?: { readonly who: "admins"; readonly refusal: Text };
  /** The only options that the page may give, or false if it has no such command. */
  readonly onPage?: readonly string[] | false;
}

/** All there is to a command. Both chats, the page's schema and the help are made from these. */
export interface Declaration<Name extends string = string, O extends Options = Options, A = Given>
  extends Described {
  readonly name: Name;
  readonly options: O;
  /** Whether the reply may be a panel, as far as the flags tell. Slack must know at once. */
  opensPanel?(flags: Partial<A>): boolean;
  run(rt: Runtime, caller: Caller, given: A): Promise<Reply>;
}

/** Gives the handler the types of its options. */
export function command<const Name extends string, const O extends Options>(
  declaration: Declaration<Name, O, Arguments<O>>,
): Declaration<Name, O, Arguments<O>> {
  return declaration;
}

/** The names of a command's options of some kinds, in order. */
export function optionsOfKind({ options }: Declaration, ...kinds: readonly OptionKind[]): string[] {
  return Object.entries(options).flatMap(([name, { kind }]) => (kinds.includes(kind) ? name : []));
}

/** Choices that read the same in every language, such as racers' names. */
export function namedChoices(...values: readonly string[]): Suggestion[] {
  return values.map((value) => ({ value, label: value }));
}

export function wordedChoices(labels: Readonly<Record<string, Text>>): Suggestion[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}

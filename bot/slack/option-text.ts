import type { Command } from "../../commands/command.ts";
import { type Declaration, type Given, optionsOfKind } from "../../commands/table/declaration.ts";
import { commandOf } from "../../commands/table/table.ts";
import { commandName } from "../../core/cards/help.ts";
import type { Text } from "../../core/words/text.ts";
import { asTyped, phrase, type Token, unquoted } from "./tokens.ts";
import { QUERY_WORDS as WORDS } from "./words.ts";

/** What to ask a person whose text cannot be taken as it is. */
export interface Query {
  readonly query: Text;
  /** Texts that would say each thing that they may have meant. */
  readonly examples?: readonly string[];
}

/** The options that are given by name, as in `lang:de`. */
export function readNamed(
  declared: Declaration,
  tokens: readonly Token[],
): { readonly given: Given } | Query {
  const given: Record<string, string | boolean> = {};
  for (const { name, text } of tokens) {
    if (name === undefined) continue;
    const kind = declared.options[name]?.kind;
    const command = commandName("slack", declared.name);
    if (!kind) return { query: WORDS.foreignOption({ command, option: name }) };
    if (name in given) return { query: WORDS.optionTwice({ option: name }) };
    given[name] = kind === "flag" ? !/^(false|no|off|0)$/i.test(text) : text;
  }
  return { given };
}

/** The flag that a word turns on, as "watch" does. */
export function flagAt(declared: Declaration, word = ""): string | undefined {
  return optionsOfKind(declared, "flag").find((name) => name === word.toLowerCase());
}

/** Reads what follows a command's name: named options, flags, and the words of an unnamed option. */
export function readPlain(
  declared: Declaration,
  tokens: readonly Token[],
  people: Given,
): Command | Query {
  const options = Object.entries(declared.options);
  const [unnamed] = options.find(([, option]) => option.unnamed) ?? [];
  const loose = tokens.filter(({ kind }) => kind !== "option");
  const flag = flagAt(declared, loose[0]?.typed.trim());
  const words = phrase(flag ? loose.slice(1) : loose);
  const named = readNamed(declared, tokens);
  if ("query" in named) return named;

  const namesPeople = optionsOfKind(declared, "person").length > 0;
  const isOwn = namesPeople && words.toLowerCase() === "me";
  if (words && !isOwn && (!unnamed || unnamed in named.given)) {
    const command = commandName("slack", declared.name);
    const typed = asTyped(tokens);
    const first = declared.name.replace(/^./, (letter) => letter.toUpperCase());
    return {
      query: WORDS.commandOrTitle({ command: declared.name, typed }),
      examples: [namesPeople ? `${command} @someone` : command, `/race “${first} ${typed}”`],
    };
  }
  const given: Given = {
    ...people,
    ...(flag && { [flag]: true }),
    ...(unnamed && words && { [unnamed]: words }),
    ...named.given,
  };
  const [, missing] = options.find(([name, { required }]) => required && !given[name]) ?? [];
  return missing?.required ? { query: missing.required } : commandOf(declared, given);
}

/** Reads one option's name, and then all the rest as its value: "hop limit = 8". */
export function readSetting(declared: Declaration, text: string): Command | Query {
  if (!text) return commandOf(declared, {});
  for (const [name, { description }] of Object.entries(declared.options)) {
    const pattern = new RegExp(`^${name.replaceAll("-", "[ _-]*")}(?: ?[:=：] ?| |$)(.*)`, "i");
    const typed = pattern.exec(text)?.[1];
    if (typed === undefined) continue;
    const value = unquoted(typed);
    if (value) return commandOf(declared, { [name]: value });
    const command = `${commandName("slack", declared.name)} ${name}`;
    return { query: WORDS.addValue({ command, description }) };
  }
  const settings = Object.keys(declared.options).join(", ");
  return { query: WORDS.notASetting({ typed: text, settings }) };
}

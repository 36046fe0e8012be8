import type { Command } from "../../commands/command.ts";
import { type Declaration, type Given, optionsOfKind } from "../../commands/table/declaration.ts";
import { commandName } from "../../core/cards/help.ts";
import type { LookUp } from "./course-text.ts";
import { TIME_OF_DAY } from "./courses-text.ts";
import type { Query } from "./option-text.ts";
import { asTyped, type Token } from "./tokens.ts";
import { QUERY_WORDS as WORDS } from "./words.ts";

/**
 * Points to the command that a text such as "schedule Friday 20:00" is after, although it was read
 * as `race`. Undefined if its first word sounds like no command, or if it does name a course.
 */
export async function pointToCommand(
  tokens: readonly Token[],
  race: Command,
  lookUp: LookUp,
  table: readonly Declaration[],
): Promise<Query | undefined> {
  const [first, ...others] = tokens.filter(({ kind }) => kind !== "option");
  const rest = asTyped(tokens.filter((token) => token !== first));
  if (first?.kind !== "plain" || !rest) return undefined;
  const meant = commandMeant(first.text.toLowerCase(), rest, table);
  if (!meant || (others.length > 0 && (await namesCourse(race, first.text, lookUp))))
    return undefined;
  return { query: WORDS.soundsLikeCommand({ word: first.text }), examples: [meant.trim()] };
}

/** "New York Mooon" is a misspelt course, since its first word is part of a real title. */
async function namesCourse(race: Given, word: string, lookUp: LookUp): Promise<boolean> {
  const titles = [race.start, race.target].filter((title) => typeof title === "string");
  const areReal = await lookUp(titles, race.lang?.toString());
  return !areReal || areReal.every(Boolean) || (areReal[0] === true && titles[0] !== word);
}

function commandMeant(
  word: string,
  rest: string,
  table: readonly Declaration[],
): string | undefined {
  const typed = (name: string, more = ""): string => `${commandName("slack", name)} ${more}`;
  const action = table.find(({ name }) => name.endsWith(` ${word}`));
  if (action) return typed(action.name, rest);
  const settings = table.find(
    ({ syntax, options }) => syntax === "setting" && Object.hasOwn(options, word),
  );
  if (settings) return typed(settings.name, `${word} ${rest}`);

  const called = table.find(({ alsoCalled }) => alsoCalled?.includes(word));
  if (!called) return undefined;
  // "new match" and "play daily"
  const named = table.find(({ name }) => `${rest.toLowerCase()} `.startsWith(`${name} `));
  const more = named ? rest.slice(named.name.length).trim() : rest;
  const timed = table.find((declared) => optionsOfKind(declared, "time").length > 0);
  if (timed && more && (word === "schedule" || TIME_OF_DAY.test(more))) {
    const [at] = optionsOfKind(timed, "time");
    return typed(timed.name, `${at}:${more.replace(/^(at|for|on)(: ?| )/i, "")}`);
  }
  const { name, options } = named ?? called;
  return typed(name, Object.keys(options).length > 0 ? more : "");
}

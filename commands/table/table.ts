import { ADMIN_COMMANDS } from "../admin/commands.ts";
import { HUNT_COMMANDS } from "../hunt/commands.ts";
import { MATCH_COMMANDS } from "../match/commands.ts";
import { RACE_COMMANDS } from "../race/commands.ts";
import { STANDINGS_COMMANDS } from "../standings/commands.ts";
import { type Arguments, command, type Declaration, type Given } from "./declaration.ts";
import { showRules } from "./help.ts";
import { COMMAND_WORDS as WORDS } from "./words.ts";

const HELP = command({
  name: "help",
  description: WORDS.help,
  help: false,
  // These sound like commands, and nobody who types one alone wants a race to its article.
  alsoCalled: (
    "join leave quit exit resign forfeit pause resume next skip back undo hint rematch again " +
    "ready status list history log admin invite panel schedule setup test version menu ban kick"
  ).split(" "),
  options: {},
  onPage: false,
  run: showRules,
});

const TABLE = [
  ...RACE_COMMANDS,
  ...MATCH_COMMANDS,
  ...STANDINGS_COMMANDS,
  ...HUNT_COMMANDS,
  ...ADMIN_COMMANDS,
  HELP,
];

/** Every command, in the order in which the help lists them. */
export const COMMANDS: readonly Declaration[] = TABLE;

type CommandOf<D> =
  D extends Pick<Declaration, "name" | "options">
    ? { readonly name: D["name"] } & Arguments<D["options"]>
    : never;

/** A command as someone gave it. All text is as they typed it, and its handler checks it. */
export type Command = CommandOf<(typeof TABLE)[number]>;

export function declarationOf(name: string): Declaration | undefined {
  return COMMANDS.find((declared) => declared.name === name);
}

/** For an adapter that has read each option as its declared kind, which the compiler cannot see. */
export function commandOf({ name }: Pick<Declaration, "name">, given: Given): Command {
  return { ...given, name } as Command;
}

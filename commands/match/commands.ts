import { MATCH_LIMITS } from "../../core/games/match/events.ts";
import type { Reply } from "../command.ts";
import { isForLater, NIGHT_OPTIONS, scheduleMatch } from "../night/schedule.ts";
import { RULE_OPTIONS } from "../options.ts";
import { modeOption } from "../race/modes.ts";
import { type Arguments, command, wordedChoices } from "../table/declaration.ts";
import { TYPED_WORDS as TYPED, COMMAND_WORDS as WORDS } from "../table/words.ts";
import { hostMatch } from "./start.ts";
import { MATCH_OPTION_WORDS } from "./words.ts";

const OPTIONS = {
  rounds: {
    kind: "number",
    description: WORDS.rounds(MATCH_LIMITS.rounds),
    alsoCalled: ["round"],
    unit: TYPED.rounds,
  },
  minutes: {
    kind: "number",
    description: WORDS.minutes(MATCH_LIMITS.minutes),
    alsoCalled: ["minute", "mins", "min"],
    unit: TYPED.minutes,
  },
  teams: {
    kind: "number",
    description: WORDS.teams(MATCH_LIMITS.teams),
    alsoCalled: ["team"],
    spellings: { none: TYPED.none },
    unit: TYPED.teams,
  },
  courses: { kind: "courses", description: WORDS.courses, alsoCalled: ["course"] },
  mode: modeOption("round", "mix"),
  format: {
    kind: "text",
    description: MATCH_OPTION_WORDS.format,
    choices: wordedChoices({
      points: MATCH_OPTION_WORDS.points,
      knockout: MATCH_OPTION_WORDS.knockout,
    }),
    spellings: { points: TYPED.points, knockout: TYPED.knockout },
  },
  ...RULE_OPTIONS,
  ...NIGHT_OPTIONS,
} as const;

export type MatchOptions = Arguments<typeof OPTIONS>;

export const MATCH_COMMANDS = [
  command({
    name: "match",
    description: WORDS.match,
    help: WORDS.matchInHelp,
    syntax: "courses",
    options: OPTIONS,
    opensPanel: () => true,
    run: (rt, caller, given): Promise<Reply> =>
      (isForLater(given) ? scheduleMatch : hostMatch)(rt, caller, given),
  }),
];

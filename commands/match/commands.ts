import { MATCH_LIMITS } from "../../core/games/match/events.ts";
import type { Reply } from "../command.ts";
import { RULE_OPTIONS } from "../options.ts";
import { type Arguments, command } from "../table/declaration.ts";
import { COMMAND_WORDS as WORDS } from "../table/words.ts";
import { startMatch } from "./start.ts";

const OPTIONS = {
  rounds: { kind: "number", description: WORDS.rounds(MATCH_LIMITS.rounds), alsoCalled: ["round"] },
  minutes: {
    kind: "number",
    description: WORDS.minutes(MATCH_LIMITS.minutes),
    alsoCalled: ["minute", "mins", "min"],
  },
  teams: { kind: "number", description: WORDS.teams(MATCH_LIMITS.teams), alsoCalled: ["team"] },
  courses: { kind: "courses", description: WORDS.courses, alsoCalled: ["course"] },
  ...RULE_OPTIONS,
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
    run: (rt, caller, given): Promise<Reply> => startMatch(rt, caller, given),
  }),
];

import type { Reply } from "../command.ts";
import { RULE_OPTIONS, titleOption } from "../options.ts";
import { type Arguments, command } from "../table/declaration.ts";
import { COMMAND_WORDS as WORDS } from "../table/words.ts";
import { MODE_OPTIONS, modeOption } from "./modes.ts";
import { daily, requestRace } from "./start.ts";

const ENDS = { start: titleOption(WORDS.start), target: titleOption(WORDS.target) };

export type CourseOptions = Arguments<typeof ENDS & typeof RULE_OPTIONS>;

const LIVE_MODES = { mode: modeOption("live"), ...MODE_OPTIONS };

export type RaceOptions = CourseOptions & Arguments<typeof LIVE_MODES>;

export const RACE_COMMANDS = [
  command({
    name: "race",
    description: WORDS.race,
    help: WORDS.raceInHelp,
    examples: [
      { discord: "start: target:", slack: "New York -> Moon", does: () => WORDS.ownCourseInHelp },
      { discord: "watch:True", slack: "watch Coffee Napoleon", does: WORDS.watchInHelp },
    ],
    alsoCalled: ["play", "go", "new", "random", "begin"],
    syntax: "course",
    options: {
      ...ENDS,
      watch: { kind: "flag", description: WORDS.watch },
      ...RULE_OPTIONS,
      ...LIVE_MODES,
    },
    opensPanel: ({ watch }) => !watch,
    run: (rt, caller, given): Promise<Reply> =>
      requestRace(rt, caller, given.watch ? "watch" : "live", given),
  }),
  command({
    name: "challenge",
    description: WORDS.challenge,
    help: WORDS.challengeInHelp,
    syntax: "course",
    options: {
      ...ENDS,
      opponent: { kind: "person", description: WORDS.opponent },
      ...RULE_OPTIONS,
      mode: modeOption("challenge"),
    },
    opensPanel: () => true,
    run: (rt, caller, given): Promise<Reply> =>
      requestRace(rt, caller, "challenge", given, given.opponent),
  }),
  command({
    name: "daily",
    description: WORDS.daily,
    help: WORDS.dailyInHelp,
    alsoCalled: ["today"],
    options: {},
    opensPanel: () => true,
    run: (rt, caller): Promise<Reply> => daily(rt, caller),
  }),
];

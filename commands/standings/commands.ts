import type { Reply } from "../command.ts";
import { command, wordedChoices } from "../table/declaration.ts";
import { CHOICE_WORDS, TYPED_WORDS as TYPED, COMMAND_WORDS as WORDS } from "../table/words.ts";
import { showHistory } from "./history.ts";
import { showLeaderboard, showStats } from "./standings.ts";
import { STANDINGS_REPLIES } from "./words.ts";

const { week, month, allTime } = CHOICE_WORDS;
const { lastWeek, lastMonth, champions } = STANDINGS_REPLIES;

export const PERIOD_CHOICES = wordedChoices({
  week,
  month,
  all: allTime,
  "last week": lastWeek,
  "last month": lastMonth,
});

export const PERIOD_SPELLINGS = {
  week: TYPED.week,
  month: TYPED.month,
  all: TYPED.allTime,
  "last week": TYPED.lastWeek,
  "last month": TYPED.lastMonth,
};

export const STANDINGS_COMMANDS = [
  command({
    name: "leaderboard",
    description: WORDS.leaderboard,
    help: WORDS.leaderboardInHelp,
    alsoCalled: "season standings scoreboard score scores rank ranking rankings results top".split(
      " ",
    ),
    options: {
      period: {
        kind: "text",
        description: STANDINGS_REPLIES.period,
        unnamed: true,
        choices: [...PERIOD_CHOICES, ...wordedChoices({ champions })],
        spellings: { ...PERIOD_SPELLINGS, champions: TYPED.champions },
      },
    },
    run: (rt, caller, { period }): Promise<Reply> => showLeaderboard(rt, caller, period),
  }),
  command({
    name: "stats",
    description: WORDS.stats,
    help: WORDS.statsInHelp,
    alsoCalled: ["me", "stat", "profile", "rating", "streak"],
    options: { user: { kind: "person", description: WORDS.user } },
    run: (rt, caller, { user }): Promise<Reply> => showStats(rt, caller, user ?? caller),
  }),
  command({
    name: "history",
    description: STANDINGS_REPLIES.history,
    help: STANDINGS_REPLIES.historyInHelp,
    alsoCalled: ["games", "challenges", "past", "recent"],
    options: { user: { kind: "person", description: STANDINGS_REPLIES.historyUser } },
    run: (rt, caller, { user }): Promise<Reply> => showHistory(rt, caller, user),
  }),
];

import type { Reply } from "../../command.ts";
import { PERIOD_CHOICES, PERIOD_SPELLINGS } from "../../standings/commands.ts";
import { command } from "../../table/declaration.ts";
import { askAboutBar } from "./bar.ts";
import { askToExport } from "./export.ts";
import { completeGame } from "./find-game.ts";
import { showLog } from "./log.ts";
import { askAboutVoid } from "./void.ts";
import { MODERATION_COMMAND_WORDS as WORDS } from "./words.ts";

const FOR_ADMINS = {
  group: WORDS.group,
  help: false,
  only: { who: "admins", refusal: WORDS.adminsOnly },
  onPage: false,
} as const;

const GAME = { kind: "text", description: WORDS.game, unnamed: true } as const;
const RUN = { kind: "person", description: WORDS.run } as const;
const PERSON = { kind: "person", description: WORDS.person, required: WORDS.addPerson } as const;

export const MODERATION_COMMANDS = [
  command({
    ...FOR_ADMINS,
    name: "admin void",
    description: WORDS.void,
    options: { game: { ...GAME, complete: completeGame("void") }, user: RUN },
    run: (rt, caller, { game, user }): Promise<Reply> =>
      askAboutVoid(rt, caller, "void", game, user),
  }),
  command({
    ...FOR_ADMINS,
    name: "admin restore",
    description: WORDS.restore,
    options: { game: { ...GAME, complete: completeGame("restore") }, user: RUN },
    run: (rt, caller, { game, user }): Promise<Reply> =>
      askAboutVoid(rt, caller, "restore", game, user),
  }),
  command({
    ...FOR_ADMINS,
    name: "admin bar",
    description: WORDS.bar,
    options: { user: PERSON },
    run: (rt, caller, { user }): Promise<Reply> => askAboutBar(rt, caller, "bar", user),
  }),
  command({
    ...FOR_ADMINS,
    name: "admin unbar",
    description: WORDS.unbar,
    options: { user: PERSON },
    run: (rt, caller, { user }): Promise<Reply> => askAboutBar(rt, caller, "unbar", user),
  }),
  command({
    ...FOR_ADMINS,
    name: "admin export",
    description: WORDS.export,
    options: {
      period: {
        kind: "text",
        description: WORDS.period,
        unnamed: true,
        choices: PERIOD_CHOICES,
        spellings: PERIOD_SPELLINGS,
      },
    },
    run: (rt, caller, { period }): Promise<Reply> => askToExport(rt, caller, period),
  }),
  command({
    ...FOR_ADMINS,
    name: "admin log",
    description: WORDS.log,
    help: WORDS.logInHelp,
    options: {},
    run: (rt, caller): Promise<Reply> => showLog(rt, caller, 0),
  }),
];

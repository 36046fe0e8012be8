import { cancel } from "../cancel.ts";
import type { Reply } from "../command.ts";
import { command } from "../table/declaration.ts";
import { offerToForget } from "./forget.ts";
import { MODERATION_COMMANDS } from "./moderation/commands.ts";
import { changeSettings, SETTINGS } from "./settings.ts";
import { ADMIN_WORDS as WORDS } from "./words.ts";

export const ADMIN_COMMANDS = [
  command({
    name: "cancel",
    description: WORDS.cancel,
    help: WORDS.cancelInHelp,
    alsoCalled: ["stop", "end", "abort"],
    options: {},
    run: (rt, caller): Promise<Reply> => cancel(rt, caller),
  }),
  command({
    name: "settings",
    description: WORDS.settings,
    help: WORDS.settingsInHelp,
    alsoCalled: ["setting", "config", "configure", "preferences"],
    syntax: "setting",
    only: { who: "admins", refusal: WORDS.adminsOnly },
    onPage: ["sites"],
    options: SETTINGS,
    run: (rt, caller, given): Promise<Reply> => changeSettings(rt, caller, given),
  }),
  ...MODERATION_COMMANDS,
  command({
    name: "forget",
    description: WORDS.forget,
    help: WORDS.forgetInHelp,
    options: {},
    run: (rt, caller): Promise<Reply> => offerToForget(rt, caller),
  }),
];

import type { Reply } from "../command.ts";
import { command, namedChoices } from "../table/declaration.ts";
import { COMMAND_WORDS as WORDS } from "../table/words.ts";
import { ask } from "./ask.ts";

export const HUNT_COMMANDS = [
  command({
    name: "ask",
    description: WORDS.ask,
    help: WORDS.askInHelp,
    options: {
      question: {
        kind: "text",
        description: WORDS.question,
        required: WORDS.addQuestion,
        unnamed: true,
      },
      site: { kind: "text", description: WORDS.site },
      rival: { kind: "text", description: WORDS.hunter, choices: namedChoices("jev", "scout") },
    },
    run: (rt, caller, given): Promise<Reply> => ask(rt, caller, { ...given, name: "ask" }),
  }),
];

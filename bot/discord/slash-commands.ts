import { isDeepStrictEqual } from "node:util";
import {
  type APIApplicationCommandBasicOption,
  ApplicationIntegrationType,
  InteractionContextType,
  ApplicationCommandOptionType as OptionType,
} from "discord.js";
import { z } from "zod";
import { SETTING_HELP } from "../../commands/command.ts";
import { MATCH_LIMITS } from "../../core/games/match/events.ts";
import { ChatUnreachable } from "../adapter.ts";
import { type DiscordRest, describeResponse, succeeded } from "./rest.ts";
import { hasAutocomplete } from "./suggestions.ts";

type Option = APIApplicationCommandBasicOption;

/** Room for a pasted address in any script. The commands have tighter limits, and explain them. */
const TYPED_CHARACTERS = 1000;

function typed(name: string, description: string): Option {
  const autocomplete = hasAutocomplete(name);
  return { type: OptionType.String, name, description, max_length: TYPED_CHARACTERS, autocomplete };
}

const START = typed("start", "The article to start from. Random if you leave it out");
const TARGET = typed("target", "The article to reach. Random if you leave it out");
const RIVAL = typed("rival", "Whom to race: jev, chat, scout, all or none");
const LANG = typed("lang", "The wiki's language, such as English, Deutsch or fr");

const LEVEL = typed("level", "How hard a drawn course is: easy, medium or hard");

function whole(name: keyof typeof MATCH_LIMITS, description: string): Option {
  const { least, most } = MATCH_LIMITS[name];
  // The command checks the range, so that Discord and Slack refuse alike.
  return {
    type: OptionType.Integer,
    name,
    description: `${description}, from ${least} to ${most}`,
  };
}

const SLASH_COMMANDS = {
  race: {
    description: "Race Jev from one article to another, using links only",
    options: [
      START,
      TARGET,
      { type: OptionType.Boolean, name: "watch", description: "Only watch the rival run" },
      RIVAL,
      LANG,
      LEVEL,
    ],
  },
  challenge: {
    description: "Race Jev now. Others have 24 hours to take the same course",
    options: [
      START,
      TARGET,
      { type: OptionType.User, name: "opponent", description: "The person you challenge" },
      RIVAL,
      LANG,
      LEVEL,
    ],
  },
  match: {
    description: "A game night: several rounds, with points and a champion",
    options: [
      whole("rounds", "How many rounds"),
      whole("minutes", "The minutes in a round"),
      whole("teams", "How many teams"),
      {
        type: OptionType.String,
        name: "courses",
        description: "Your own, as in: Coffee -> Moon; Tea -> Mars",
      },
      LEVEL,
      RIVAL,
      LANG,
    ],
  },
  daily: { description: "Play today's course", options: [] },
  leaderboard: {
    description: "This server's standings",
    options: [typed("period", "week, month or all")],
  },
  stats: {
    description: "A player's record",
    options: [{ type: OptionType.User, name: "user", description: "Whose record, if not yours" }],
  },
  ask: {
    description: "Have Jev hunt for an answer, link by link",
    options: [
      { ...typed("question", "What you want to know"), required: true },
      typed("site", "Where to start: a domain, an address or an article"),
      typed("rival", "Who hunts: jev or scout"),
    ],
  },
  "race-settings": {
    description: "See this server's settings, or change them as an admin",
    options: Object.entries(SETTING_HELP).map(([name, help]) => typed(name, help)),
  },
  "race-cancel": { description: "Cancel this channel's race", options: [] },
  "race-forget": { description: "Erase my data in this server", options: [] },
  "race-help": { description: "How to play", options: [] },
} satisfies Record<string, { description: string; options: readonly Option[] }>;

export type SlashName = keyof typeof SLASH_COMMANDS;

export function isSlashName(name: string): name is SlashName {
  return Object.hasOwn(SLASH_COMMANDS, name);
}

/** The fields that we set. Discord adds others, and leaves out what is false or empty. */
const Registered = z
  .array(
    z.object({
      name: z.string(),
      description: z.string(),
      contexts: z.array(z.number()).nullish(),
      integration_types: z.array(z.number()).optional(),
      options: z
        .array(
          z.object({
            type: z.number(),
            name: z.string(),
            description: z.string(),
            required: z.boolean().default(false),
            autocomplete: z.boolean().default(false),
            max_length: z.number().optional(),
          }),
        )
        .default([]),
    }),
  )
  .transform((commands) => new Map(commands.map((command) => [command.name, command])));

/** Writes only when something differs, as Discord allows 200 command creations a day. */
export async function registerCommands(rest: DiscordRest, applicationId: string): Promise<void> {
  const path = `/applications/${applicationId}/commands`;
  const wanted = Object.entries(SLASH_COMMANDS).map(([name, command]) => ({
    name,
    ...command,
    contexts: [InteractionContextType.Guild],
    integration_types: [ApplicationIntegrationType.GuildInstall],
  }));
  const registered = Registered.safeParse((await rest("GET", path)).body).data;
  if (isDeepStrictEqual(registered, Registered.parse(wanted))) return;
  const response = await rest("PUT", path, wanted);
  if (!succeeded(response)) {
    throw new ChatUnreachable(
      `The slash commands were not registered: ${describeResponse(response)}.`,
    );
  }
}

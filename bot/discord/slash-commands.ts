import { isDeepStrictEqual } from "node:util";
import {
  ApplicationIntegrationType,
  Locale as DiscordLocale,
  InteractionContextType,
  ApplicationCommandOptionType as OptionType,
} from "discord.js";
import { z } from "zod";
import type { Declaration, Option, OptionKind } from "../../commands/table/declaration.ts";
import { COMMANDS } from "../../commands/table/table.ts";
import { commandName } from "../../core/cards/help.ts";
import { clip } from "../../core/format.ts";
import { spokenLocale } from "../../core/words/locales.ts";
import { english, inWords, type Locale, type Text } from "../../core/words/text.ts";
import { ChatUnreachable } from "../adapter.ts";
import { type DiscordRest, describeResponse, succeeded } from "./rest.ts";

/** Room for a pasted address in any script. The commands have tighter limits, and explain them. */
const TYPED = { type: OptionType.String, max_length: 1000 };

/** Ranges and choices are left to the commands, so that Discord and Slack refuse alike. */
const OPTION_TYPES: Readonly<Record<OptionKind, { readonly type: OptionType }>> = {
  text: TYPED,
  time: TYPED,
  title: TYPED,
  courses: { type: OptionType.String },
  number: { type: OptionType.Integer },
  flag: { type: OptionType.Boolean },
  person: { type: OptionType.User },
  // Discord's own channel option could not say "off".
  channel: TYPED,
  role: { type: OptionType.Role },
  mentions: TYPED,
};

const DESCRIPTION_CHARACTERS = 100;

/** By Discord's locale. */
const Translations = z
  .record(z.string(), z.string())
  .nullish()
  .transform((translations) => translations ?? {});

type Described = Pick<SlashOption, "name" | "description" | "description_localizations">;
type Describe = (name: string, description: Text) => Described;

/** The fields that we set. Discord adds others, and leaves out what is false or empty. */
const SlashOption = z.object({
  type: z.number(),
  name: z.string(),
  description: z.string(),
  description_localizations: Translations,
  required: z.boolean().default(false),
  autocomplete: z.boolean().default(false),
  max_length: z.number().optional(),
  get options() {
    return z.array(SlashOption).default([]);
  },
});
type SlashOption = z.input<typeof SlashOption>;

const SlashCommand = z.object({
  name: z.string(),
  description: z.string(),
  description_localizations: Translations,
  contexts: z.array(z.number()).nullish(),
  integration_types: z.array(z.number()).optional(),
  options: z.array(SlashOption).default([]),
});
type SlashCommand = z.input<typeof SlashCommand>;

const Registered = z
  .array(SlashCommand)
  .transform((commands) => new Map(commands.map((command) => [command.name, command])));

/** Writes only when something differs, as Discord allows 200 command creations a day. */
export async function registerCommands(
  rest: DiscordRest,
  applicationId: string,
  locales: readonly Locale[],
): Promise<void> {
  const path = `/applications/${applicationId}/commands`;
  const wanted = slashCommands(COMMANDS, describerIn(locales));
  const registered = Registered.safeParse(
    (await rest("GET", `${path}?with_localizations=true`)).body,
  ).data;
  if (isDeepStrictEqual(registered, Registered.parse(wanted))) return;
  const response = await rest("PUT", path, wanted);
  if (!succeeded(response)) {
    throw new ChatUnreachable(
      `The slash commands were not registered: ${describeResponse(response)}.`,
    );
  }
}

/** Commands whose names share a first word are the subcommands of one slash command. */
function slashCommands(table: readonly Declaration[], described: Describe): SlashCommand[] {
  const commands = new Map<string, SlashCommand>();
  for (const { name, description, group = description, options } of table) {
    const [slash = "", subcommand] = commandName("discord", name).slice(1).split(" ");
    const own = slashOptions(options, described);
    const listed = subcommand
      ? [{ type: OptionType.Subcommand, ...described(subcommand, description), ...listing(own) }]
      : own;
    commands.set(slash, {
      ...described(slash, group),
      ...listing([...(commands.get(slash)?.options ?? []), ...listed]),
      contexts: [InteractionContextType.Guild],
      integration_types: [ApplicationIntegrationType.GuildInstall],
    });
  }
  return [...commands.values()];
}

/** Discord wants the required ones first. */
function slashOptions(options: Declaration["options"], described: Describe): SlashOption[] {
  return Object.entries(options)
    .map(([name, option]) => slashOption(name, option, described))
    .sort((a, b) => Number(b.required) - Number(a.required));
}

function slashOption(name: string, option: Option, described: Describe): SlashOption {
  const suggests = option.choices ?? option.complete ?? option.kind === "channel";
  return {
    ...OPTION_TYPES[option.kind],
    ...described(name, option.description),
    required: option.required !== undefined,
    ...(suggests && { autocomplete: true }),
  };
}

/** Names stay English, so that help and habits hold in any language. Spanish is two of Discord's locales. */
function describerIn(locales: readonly Locale[]): Describe {
  return (name, words) => {
    const description = english(words);
    const translations = Object.values(DiscordLocale).flatMap((tag) => {
      const locale = spokenLocale(locales, tag);
      // One line that is too long would cost the whole registration.
      const said = locale && clip(inWords(words, locale), DESCRIPTION_CHARACTERS);
      return said && said !== description ? [[tag, said]] : [];
    });
    return {
      name,
      description,
      ...(translations.length > 0 && {
        description_localizations: Object.fromEntries(translations),
      }),
    };
  };
}

function listing(options: SlashOption[]): Pick<SlashOption, "options"> {
  return options.length > 0 ? { options } : {};
}

import {
  type AutocompleteInteraction,
  type BaseInteraction,
  type ChatInputCommandInteraction,
  type CommandInteractionOption,
  GuildMember,
  ApplicationCommandOptionType as OptionType,
  type User,
} from "discord.js";
import type { Caller, Command, Person } from "../../commands/command.ts";
import type { Given } from "../../commands/table/declaration.ts";
import { COMMANDS, commandOf } from "../../commands/table/table.ts";
import { commandName } from "../../core/cards/help.ts";
import type { Place } from "../../core/place.ts";
import { listOf } from "../../core/words/quantities.ts";
import type { Text } from "../../core/words/text.ts";
import { inviteLink } from "./application.ts";
import { PERMISSION_WORDS, DISCORD_WORDS as WORDS } from "./words.ts";

type InGuild = BaseInteraction<"cached" | "raw">;

function placeOf(interaction: InGuild): Place {
  return { platform: "discord", space: interaction.guildId, channel: interaction.channelId ?? "" };
}

export function callerOf(interaction: InGuild): Caller {
  const { channel } = interaction;
  return {
    ...personOf(interaction.user, interaction.member),
    place: placeOf(interaction),
    locale: interaction.locale,
    parentChannel: channel?.isThread() ? (channel.parentId ?? undefined) : undefined,
    isAdmin: async () => interaction.memberPermissions.has("ManageGuild"),
    hasRole: async (roles) => rolesOf(interaction).some((role) => roles.includes(role)),
    whyCannotPost: async () => whyCannotPost(interaction),
    whyCannotPing: (role) => whyCannotPing(interaction, role),
  };
}

/** Everyone has the role @everyone, whose id is the server's. */
function rolesOf({ member, guildId }: InGuild): string[] {
  return member instanceof GuildMember
    ? [...member.roles.cache.keys()]
    : [guildId, ...member.roles];
}

function whyCannotPing(
  { guild, guildId, appPermissions }: InGuild,
  role: string,
): Text | undefined {
  if (role === guildId) return WORDS.notEveryone;
  const mayPing =
    guild?.roles.cache.get(role)?.mentionable || appPermissions.has("MentionEveryone");
  return mayPing ? undefined : WORDS.cannotPing({ permission: PERMISSION_WORDS.MentionEveryone });
}

function personOf(user: User, member: GuildMember | { nick?: string | null } | null): Person {
  const nickname = member instanceof GuildMember ? member.nickname : member?.nick;
  return { user: user.id, name: nickname ?? user.displayName };
}

function whyCannotPost(interaction: InGuild): Text | undefined {
  if (!interaction.guild) return WORDS.notAMember({ link: inviteLink(interaction.applicationId) });
  const send = interaction.channel?.isThread() ? "SendMessagesInThreads" : "SendMessages";
  const missing = (["ViewChannel", send] as const)
    .filter((permission) => !interaction.appPermissions.has(permission))
    .map((permission) => PERMISSION_WORDS[permission]);
  return missing.length > 0 ? WORDS.cannotPost({ permissions: listOf(missing) }) : undefined;
}

/** The command that a slash command, or a half-typed one, stands for. */
export function commandIn(
  interaction: Pick<
    ChatInputCommandInteraction | AutocompleteInteraction,
    "commandName" | "options"
  >,
  table = COMMANDS,
): Command {
  const { data } = interaction.options;
  const subcommand = data.find(({ type }) => type === OptionType.Subcommand);
  const typed = `/${interaction.commandName} ${subcommand?.name ?? ""}`.trim();
  const declared = table.find(({ name }) => commandName("discord", name) === typed);
  // Discord's clients remember a withdrawn command for a while.
  if (!declared) return { name: "help" };
  const given = (subcommand ? (subcommand.options ?? []) : data).map((option) => [
    option.name,
    valueIn(option),
  ]);
  return commandOf(declared, Object.fromEntries(given));
}

function valueIn({ type, value, user, member }: CommandInteractionOption): Given[string] {
  if (type === OptionType.User) return user && personOf(user, member ?? null);
  if (type === OptionType.Role) return `<@&${value}>`;
  return typeof value === "number" ? String(value) : value;
}

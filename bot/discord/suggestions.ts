import { type AutocompleteInteraction, ChannelType } from "discord.js";
import pTimeout from "p-timeout";
import type { Commands } from "../../commands/command.ts";
import type { Suggestion } from "../../commands/table/declaration.ts";
import { declarationOf } from "../../commands/table/table.ts";
import { foldText } from "../../core/fold-text.ts";
import { callerOf, commandIn } from "./input.ts";

type Autocomplete = AutocompleteInteraction<"cached" | "raw">;

/** Autocomplete cannot be deferred, and the trips there and back come out of its 3 s. */
const SUGGESTION_DEADLINE_MS = 1500;
const SUGGESTIONS = 25;
const SUGGESTION_CHARACTERS = 100;

export async function suggest(interaction: Autocomplete, commands: Commands): Promise<void> {
  const command = commandIn(interaction);
  const { name, value: typed } = interaction.options.getFocused(true);
  const found = await pTimeout(commands.suggest(callerOf(interaction), command, name), {
    milliseconds: SUGGESTION_DEADLINE_MS,
    fallback: () => [],
  });
  const isChannel = declarationOf(command.name)?.options[name]?.kind === "channel";
  const choices = [...found, ...(isChannel ? channelsLike(interaction, typed) : [])]
    // A clipped title would name another article, so a long one has to be typed.
    .filter(({ label }) => label && label.length <= SUGGESTION_CHARACTERS)
    .map(({ label, value }) => ({ name: label, value }));
  await interaction.respond(choices.slice(0, SUGGESTIONS));
}

function channelsLike(interaction: Autocomplete, typed: string): Suggestion<string>[] {
  if (!interaction.inCachedGuild()) return [];
  return interaction.guild.channels.cache
    .filter(
      (channel) =>
        [ChannelType.GuildText, ChannelType.GuildAnnouncement].includes(channel.type) &&
        channel.permissionsFor(interaction.member).has("ViewChannel"),
    )
    .map(({ id, name }) => ({ label: `#${name}`, value: `<#${id}>` }))
    .filter(({ label }) => foldText(label).includes(foldText(typed)));
}

import {
  type APIModalInteractionResponseCallbackData,
  ComponentType,
  type Interaction,
  TextInputStyle,
} from "discord.js";
import type { Commands } from "../../commands/command.ts";
import { inWords, type Locale, type Text } from "../../core/words/text.ts";
import { SEARCH_MARK } from "./controls.ts";
import { callerOf, commandIn } from "./input.ts";
import { chosenClick, fitLabel } from "./picker.ts";
import type { Replier } from "./reply.ts";
import { suggest } from "./suggestions.ts";
import { DISCORD_WORDS as WORDS } from "./words.ts";

const SEARCH_FIELD = "typed";

/** Answers from the interaction alone, so that a button works however old it is. */
export async function handleInteraction(
  interaction: Interaction,
  commands: Commands,
  reply: Replier,
): Promise<void> {
  if (!interaction.inGuild()) return;
  if (interaction.isAutocomplete()) return suggest(interaction, commands);
  const caller = callerOf(interaction);
  const locale = await commands.localeOf(caller);
  if (interaction.isChatInputCommand()) {
    const command = commandIn(interaction);
    await reply(interaction, locale, () => commands.run(caller, command));
  } else if (interaction.isStringSelectMenu()) {
    const click = chosenClick(interaction.customId, interaction.values[0] ?? "");
    await reply(interaction, locale, () => commands.click(caller, click));
  } else if (interaction.isButton()) {
    const click = interaction.customId;
    if (click.startsWith(SEARCH_MARK)) await interaction.showModal(searchModal(click, locale));
    else await reply(interaction, locale, () => commands.click(caller, click));
  } else if (interaction.isModalSubmit() && interaction.isFromMessage()) {
    const search = interaction.customId.slice(SEARCH_MARK.length);
    const typed = interaction.fields.getTextInputValue(SEARCH_FIELD);
    await reply(interaction, locale, () => commands.click(caller, search, typed));
  }
}

function searchModal(customId: string, locale: Locale): APIModalInteractionResponseCallbackData {
  const said = (words: Text, most: number): string => fitLabel(inWords(words, locale), most);
  return {
    custom_id: customId,
    title: said(WORDS.searchTitle, 45),
    components: [
      {
        type: ComponentType.Label,
        label: said(WORDS.searchLabel, 45),
        description: said(WORDS.searchHint, 100),
        component: {
          type: ComponentType.TextInput,
          custom_id: SEARCH_FIELD,
          style: TextInputStyle.Short,
          required: false,
          max_length: 100,
        },
      },
    ],
  };
}

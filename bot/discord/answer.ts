import {
  type APIModalInteractionResponseCallbackData,
  type ChatInputCommandInteraction,
  ComponentType,
  DiscordAPIError,
  type Interaction,
  type MessageComponentInteraction,
  MessageFlags,
  type ModalMessageModalSubmitInteraction,
  TextInputStyle,
} from "discord.js";
import { type Commands, present, type Reply } from "../../commands/command.ts";
import { say } from "../../core/view/card.ts";
import { within } from "../within.ts";
import { callerOf, READERS } from "./input.ts";
import { render, SEARCH_MARK } from "./render.ts";
import { isSlashName } from "./slash-commands.ts";
import { suggest } from "./suggestions.ts";

type Click = MessageComponentInteraction | ModalMessageModalSubmitInteraction;
type Asked = ChatInputCommandInteraction | Click;

/** A reply that is ready by then goes out as the acknowledgement, which saves a round trip. */
const DIRECT_REPLY_MS = 150;
const SEARCH_FIELD = "typed";

/** A bad form, and AutoMod's two: the interaction still stands, but not with this content. */
const REFUSED_CONTENT = new Set<number | string>([50_035, 200_000, 200_001]);
const REFUSED = say(
  "Discord refused to show this reply. The server's AutoMod may block a word in it.",
);

/** Answers from the interaction alone, so that a button works however old it is. */
export async function answer(interaction: Interaction, commands: Commands): Promise<void> {
  if (!interaction.inGuild()) return;
  if (interaction.isAutocomplete()) return suggest(interaction, commands);
  const caller = callerOf(interaction);
  if (interaction.isChatInputCommand()) {
    const name = interaction.commandName;
    // Discord's clients remember a withdrawn command for a while.
    const read = READERS[isSlashName(name) ? name : "race-help"];
    await reply(interaction, commands.run(caller, read(interaction.options)));
  } else if (interaction.isStringSelectMenu()) {
    await reply(interaction, commands.click(caller, interaction.values[0] ?? ""));
  } else if (interaction.isButton()) {
    const click = interaction.customId;
    if (click.startsWith(SEARCH_MARK)) await interaction.showModal(searchModal(click));
    else await reply(interaction, commands.click(caller, click));
  } else if (interaction.isModalSubmit() && interaction.isFromMessage()) {
    const search = interaction.customId.slice(SEARCH_MARK.length);
    const typed = interaction.fields.getTextInputValue(SEARCH_FIELD);
    await reply(interaction, commands.click(caller, search, typed));
  }
}

async function reply(asked: Asked, work: Promise<Reply>): Promise<void> {
  const onPrivate = !asked.isChatInputCommand() && asked.message.flags.has(MessageFlags.Ephemeral);
  const clicked = onPrivate ? asked : undefined;
  if (!(await within(DIRECT_REPLY_MS, work))) {
    await (clicked?.deferUpdate() ?? asked.deferReply({ flags: MessageFlags.Ephemeral }));
  }
  const show = screen(asked, clicked);
  try {
    await present(await work, show);
  } catch (error) {
    const refused = error instanceof DiscordAPIError && REFUSED_CONTENT.has(error.code);
    if (refused) await show({ card: REFUSED });
    throw error;
  }
}

/** Shows replies in one private message: the `clicked` one for a panel, and otherwise a new one. */
function screen(asked: Asked, clicked: Click | undefined): (reply: Reply) => Promise<void> {
  let message = asked.deferred && !clicked ? "@original" : undefined;
  return async ({ card, panel }) => {
    const { components, flags } = render(card);
    const edit = { components, flags, allowedMentions: { parse: [] } };
    const fresh = { ...edit, flags: flags | MessageFlags.Ephemeral };
    if (message) {
      await asked.editReply({ ...edit, message });
    } else if (clicked && panel) {
      await (asked.deferred ? asked.editReply(edit) : clicked.update(edit));
    } else if (asked.deferred) {
      message = (await asked.followUp(fresh)).id;
    } else {
      await asked.reply(fresh);
    }
    message ??= "@original";
  };
}

function searchModal(customId: string): APIModalInteractionResponseCallbackData {
  return {
    custom_id: customId,
    title: "Search this page's links",
    components: [
      {
        type: ComponentType.Label,
        label: "Part of a title",
        description: "Leave it empty to see all the links again",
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

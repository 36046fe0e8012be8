import {
  type ChatInputCommandInteraction,
  DiscordAPIError,
  HTTPError,
  type MessageComponentInteraction,
  MessageFlags,
  type ModalMessageModalSubmitInteraction,
} from "discord.js";
import { present, type Reply } from "../../commands/command.ts";
import { say, wordCard } from "../../core/cards/card.ts";
import { ENGLISH } from "../../core/words/text.ts";
import { within } from "../within.ts";
import { type MessageBody, render, smallerRenderings } from "./render.ts";
import { bytesOf } from "./size.ts";

type ClickInteraction = MessageComponentInteraction | ModalMessageModalSubmitInteraction;
export type RepliableInteraction = ChatInputCommandInteraction | ClickInteraction;

/** Runs a command, and shows the person its replies. */
export type Replier = (
  interaction: RepliableInteraction,
  run: () => Promise<Reply<string>>,
) => Promise<void>;

/** A reply that is ready by then goes out as the acknowledgement, which saves a round trip. */
const DIRECT_REPLY_MS = 150;

/** A larger reply is deferred first: refused as the acknowledgement, it could not be tried again. */
const DIRECT_REPLY_BYTES = 6000;

/** With more than this many waiting, each is acknowledged before its command takes any CPU. */
const CROWD = 20;

/** A bad form, and AutoMod's two: the interaction still stands, but not with this content. */
const REFUSED_CONTENT = new Set<number | string>([50_035, 200_000, 200_001]);
const REFUSED = say(
  "Discord refused to show this reply. The server's AutoMod may block a word in it.",
);

export function createReplier(): Replier {
  let waiting = 0;
  return async (interaction, run) => {
    const screen = privateScreen(interaction);
    let first: Reply<string>;
    try {
      if (++waiting > CROWD) await screen.defer();
      const work = run();
      if (!interaction.deferred && !(await within(DIRECT_REPLY_MS, work))) await screen.defer();
      first = await work;
    } finally {
      waiting--;
    }
    try {
      await present(first, screen.show);
    } catch (error) {
      const refused = error instanceof DiscordAPIError && REFUSED_CONTENT.has(error.code);
      if (refused) await screen.show({ card: wordCard(REFUSED, ENGLISH) });
      throw error;
    }
  };
}

interface PrivateScreen {
  defer(): Promise<unknown>;
  show(reply: Reply<string>): Promise<void>;
}

/** Shows replies in one private message: the one that was clicked for a panel, or else a new one. */
function privateScreen(interaction: RepliableInteraction): PrivateScreen {
  const onPrivate =
    !interaction.isChatInputCommand() && interaction.message.flags.has(MessageFlags.Ephemeral);
  const clicked = onPrivate ? interaction : undefined;
  let message: string | undefined;

  function defer(): Promise<unknown> {
    if (clicked) return clicked.deferUpdate();
    message = "@original";
    return interaction.deferReply({ flags: MessageFlags.Ephemeral });
  }

  async function send({ components, flags }: MessageBody, isPanel = false): Promise<void> {
    const acknowledged = interaction.deferred || interaction.replied;
    if (!acknowledged && bytesOf(components) > DIRECT_REPLY_BYTES) await defer();
    const edit = { components, flags, allowedMentions: { parse: [] } };
    const fresh = { ...edit, flags: flags | MessageFlags.Ephemeral };
    if (message) {
      await interaction.editReply({ ...edit, message });
    } else if (clicked && isPanel) {
      await (interaction.deferred ? interaction.editReply(edit) : clicked.update(edit));
    } else if (interaction.deferred) {
      message = (await interaction.followUp(fresh)).id;
    } else {
      await interaction.reply(fresh);
    }
    message ??= "@original";
  }

  async function show({ card, panel }: Reply<string>): Promise<void> {
    let body: MessageBody | undefined = render(card);
    let smaller: MessageBody[] | undefined;
    while (body) {
      try {
        return await send(body, panel);
      } catch (error) {
        smaller ??= smallerRenderings(card, body);
        body = smaller.shift();
        if (!body || !mayBeTooLarge(error)) throw error;
      }
    }
  }

  return { defer, show };
}

/** Discord has no error for it, and answers 500 or "Unknown interaction". */
function mayBeTooLarge(error: unknown): boolean {
  if (error instanceof HTTPError) return error.status === 500;
  return error instanceof DiscordAPIError && error.code === 10_062;
}

import {
  type ChatInputCommandInteraction,
  ComponentType,
  DiscordAPIError,
  HTTPError,
  type MessageComponentInteraction,
  MessageFlags,
  type ModalMessageModalSubmitInteraction,
} from "discord.js";
import { LRUCache } from "lru-cache";
import pTimeout from "p-timeout";
import { type Reply, showInTurn } from "../../commands/command.ts";
import { INPUT_WORDS } from "../../commands/table/words.ts";
import { type Card, say, wordCard } from "../../core/cards/card.ts";
import type { Locale } from "../../core/words/text.ts";
import { type MessageBody, render, smallerRenderings, withoutLinkButtons } from "./render.ts";
import { BAD_FORM } from "./rest.ts";
import { bytesOf } from "./size.ts";
import { DISCORD_WORDS as WORDS } from "./words.ts";

type ClickInteraction = MessageComponentInteraction | ModalMessageModalSubmitInteraction;
type RepliableInteraction = ChatInputCommandInteraction | ClickInteraction;

/** Runs a command, and shows the person its replies. */
export type Replier = (
  interaction: RepliableInteraction,
  locale: Locale,
  run: () => Promise<Reply<string>>,
) => Promise<void>;

/** A reply that is ready by then goes out as the acknowledgement, which saves a round trip. */
const DIRECT_REPLY_MS = 150;

/** A larger reply is deferred first: refused as the acknowledgement, it could not be tried again. */
const DIRECT_REPLY_BYTES = 6000;

/** With more than this many waiting, each is acknowledged before its command takes any CPU. */
const CROWD = 20;

/** A bad form, and AutoMod's two: the interaction still stands, but not with this content. */
const REFUSED_CONTENT = new Set<number | string>([BAD_FORM, 200_000, 200_001]);

/** A token lasts 15 minutes from its interaction. The last of them is for saying so. */
const TOKEN_USE_MS = 14 * 60_000;

export function createReplier(): Replier {
  let waiting = 0;
  /** The interaction that drew each player's newest panel in each game. */
  const newest = new LRUCache<string, string>({ max: 20_000 });
  return async (interaction, locale, run) => {
    const lapsesAt = Date.now() + TOKEN_USE_MS;
    const screen = privateScreen(interaction, locale);
    const seatOf = ({ game }: Reply<string>): string => `${interaction.user.id} ${game}`;
    let first: Reply<string>;
    try {
      if (++waiting > CROWD) await screen.defer();
      const work = run();
      if (
        !interaction.deferred &&
        !(await pTimeout(work, { milliseconds: DIRECT_REPLY_MS, message: false }))
      )
        await screen.defer();
      first = await work;
    } finally {
      waiting--;
    }
    try {
      await showInTurn(first, {
        lapsesAt,
        show(reply) {
          if (reply.panel) newest.set(seatOf(reply), interaction.id);
          return screen.show(reply);
        },
        async lapsed(panel) {
          if (newest.get(seatOf(panel)) !== interaction.id) return;
          await screen.add(wordCard(say(INPUT_WORDS.panelLapsed), locale));
        },
      });
    } catch (error) {
      const refused = error instanceof DiscordAPIError && REFUSED_CONTENT.has(error.code);
      if (refused) await screen.show({ card: wordCard(say(WORDS.refused), locale) });
      throw error;
    }
  };
}

interface PrivateScreen {
  defer(): Promise<unknown>;
  show(reply: Reply<string>): Promise<void>;
  /** Shows a card in a further private message. */
  add(card: Card<string>): Promise<unknown>;
}

/** Shows replies in one private message: the one that was clicked for a panel, or else a new one. */
function privateScreen(interaction: RepliableInteraction, locale: Locale): PrivateScreen {
  const onPrivate =
    !interaction.isChatInputCommand() && interaction.message.flags.has(MessageFlags.Ephemeral);
  const clicked = onPrivate ? interaction : undefined;
  let message: string | undefined;

  function defer(): Promise<unknown> {
    if (clicked) return clicked.deferUpdate();
    message = "@original";
    return interaction.deferReply({ flags: MessageFlags.Ephemeral });
  }

  async function send(body: MessageBody, { panel, file }: Reply<string>): Promise<void> {
    const { flags } = body;
    // A V2 message shows only the attachments that a component names.
    const named =
      file && ({ type: ComponentType.File, file: { url: `attachment://${file.name}` } } as const);
    const components = named ? [...body.components, named] : body.components;
    const acknowledged = interaction.deferred || interaction.replied;
    if (!acknowledged && (file || bytesOf(components) > DIRECT_REPLY_BYTES)) await defer();
    const upload = file && { files: [{ name: file.name, attachment: Buffer.from(file.content) }] };
    const edit = { components, flags, allowedMentions: { parse: [] }, ...upload };
    const fresh = { ...edit, flags: flags | MessageFlags.Ephemeral };
    if (message) {
      await interaction.editReply({ ...edit, message });
    } else if (clicked && panel) {
      await (interaction.deferred ? interaction.editReply(edit) : clicked.update(edit));
    } else if (interaction.deferred) {
      message = (await interaction.followUp(fresh)).id;
    } else {
      await interaction.reply(fresh);
    }
    message ??= "@original";
  }

  async function show(reply: Reply<string>): Promise<void> {
    const { card } = reply;
    let body: MessageBody | undefined = render(card, locale);
    let smaller: MessageBody[] | undefined;
    while (body) {
      try {
        return await send(body, reply);
      } catch (error) {
        const isBadForm = error instanceof DiscordAPIError && error.code === BAD_FORM;
        const plainer = isBadForm && withoutLinkButtons(card);
        if (plainer) return show({ ...reply, card: plainer });
        smaller ??= smallerRenderings(card, body, locale);
        body = smaller.shift();
        if (!body || !mayBeTooLarge(error)) throw error;
      }
    }
  }

  function add(card: Card<string>): Promise<unknown> {
    const { components, flags } = render(card, locale);
    const allowedMentions = { parse: [] };
    return interaction.followUp({
      components,
      flags: flags | MessageFlags.Ephemeral,
      allowedMentions,
    });
  }

  return { defer, show, add };
}

/** Discord has no error for it, and answers 500 or "Unknown interaction". */
function mayBeTooLarge(error: unknown): boolean {
  if (error instanceof HTTPError) return error.status === 500;
  return error instanceof DiscordAPIError && error.code === 10_062;
}

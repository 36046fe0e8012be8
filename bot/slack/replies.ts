import type { RespondFn } from "@slack/bolt";
import pTimeout from "p-timeout";
import type { Reply } from "../../commands/command.ts";
import { showInTurn } from "../../commands/command.ts";
import { INPUT_WORDS } from "../../commands/table/words.ts";
import { say, wordCard } from "../../core/cards/card.ts";
import { renderMessage } from "./render.ts";
import {
  followInModal,
  type Modal,
  openModal,
  type ReplyContext,
  showInModal,
} from "./show-modal.ts";
import { SLACK_WORDS as WORDS } from "./words.ts";

/** A trigger lasts 3 s from the click. The rest is for the network and for opening the modal. */
const TRIGGER_WAIT_MS = 1200;

/** A response_url lasts 30 minutes from its request. The last of them is for saying so. */
const RESPONSE_URL_USE_MS = 29 * 60_000;

export function loadingReply({ locale }: ReplyContext): Reply<string> {
  return { card: wordCard(say(WORDS.loading), locale) };
}

/** The two ways to answer a command, or a button of a message. */
interface Origin {
  readonly trigger: string;
  readonly respond: RespondFn;
  /** When the request came, by `Date.now()`. */
  readonly receivedAt: number;
}

/** Answers privately: with a modal for a panel, and otherwise with a message for the caller alone. */
export async function answerPrivately(
  context: ReplyContext,
  origin: Origin,
  coming: Promise<Reply<string>>,
  mayBePanel: boolean,
): Promise<void> {
  const open = (reply: Reply<string>): Promise<Modal | undefined> =>
    openModal(context, origin.trigger, reply).catch(() => undefined);

  const quick = await pTimeout(coming, {
    milliseconds: Math.max(1, origin.receivedAt + TRIGGER_WAIT_MS - Date.now()),
    message: false,
  });
  const loading = !quick && mayBePanel ? await open(loadingReply(context)) : undefined;
  const first = await coming;
  if (loading) return showInModal(context, loading, first);

  const modal = first.panel ? await open(first) : undefined;
  if (modal) return followInModal(context, modal, first);
  // A panel that Slack would not open as a modal works as a message too.
  const show = async ({ card }: Reply<string>): Promise<void> => {
    const message = renderMessage(card, context.locale);
    await origin.respond({ ...message, response_type: "ephemeral", replace_original: false });
  };
  await showInTurn(first, {
    show,
    lapsesAt: origin.receivedAt + RESPONSE_URL_USE_MS,
    lapsed: () => show({ card: wordCard(say(INPUT_WORDS.panelLapsed), context.locale) }),
  });
}

import type { RespondFn } from "@slack/bolt";
import type { Reply } from "../../commands/command.ts";
import { present } from "../../commands/command.ts";
import { say, wordCard } from "../../core/cards/card.ts";
import { PANEL_LABEL } from "../../core/games/race/cards/pieces.ts";
import { ENGLISH } from "../../core/words/text.ts";
import { within } from "../within.ts";
import { renderMessage } from "./render.ts";
import {
  followInModal,
  type Modal,
  openModal,
  type ReplyContext,
  showInModal,
} from "./show-modal.ts";

/** A trigger lasts 3 s from the click. The rest is for the network and for opening the modal. */
const TRIGGER_WAIT_MS = 1200;

export const LOADING: Reply<string> = {
  card: wordCard(
    say(`Loading… If nothing comes, close this and press ${PANEL_LABEL} or Play in the channel.`),
    ENGLISH,
  ),
};

/** The two ways to answer a command, or a button of a message. */
export interface Origin {
  readonly trigger: string;
  readonly respond: RespondFn;
  /** When the request came, by `performance.now()`. */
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

  const quick = await within(origin.receivedAt + TRIGGER_WAIT_MS - performance.now(), coming);
  const loading = !quick && mayBePanel ? await open(LOADING) : undefined;
  const first = await coming;
  if (loading) return showInModal(context, loading, first);

  const modal = first.panel ? await open(first) : undefined;
  if (modal) return followInModal(context, modal, first);
  // A panel that Slack would not open as a modal works as a message too.
  await present(first, async ({ card }) => {
    const message = renderMessage(card);
    await origin.respond({ ...message, response_type: "ephemeral", replace_original: false });
  });
}

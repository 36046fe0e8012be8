import type { types, ViewOutput } from "@slack/bolt";
import pTimeout from "p-timeout";
import type { Reply } from "../../commands/command.ts";
import { memoAfter } from "./modal.ts";
import { fitsAcknowledgement } from "./plain-text.ts";
import { loadingReply } from "./replies.ts";
import { asPanel, followInModal, type Modal, type ReplyContext, viewOf } from "./show-modal.ts";

/** What the submit button does: the link that was chosen, or else what the modal says. */
export function submittedClick({ state }: ViewOutput, modal: Modal): string | undefined {
  const fields = Object.values(state.values).flatMap((block) => Object.values(block));
  const link = fields.find(({ type }) => type === "external_select")?.selected_option;
  return link?.value ?? modal.submit ?? modal.search;
}

/** Answers in the acknowledgement. A page that loads by `deadline` goes in it, and saves an update. */
export async function answerSubmission(
  context: ReplyContext,
  modal: Modal,
  click: string,
  deadline: number,
  acknowledge: (view: types.ModalView) => Promise<void>,
): Promise<void> {
  const answer = context.click(click).then((reply) => asPanel(context, modal, reply));
  const latest = await latestBy(deadline, answer);
  // A view that is too large for the acknowledgement follows it as an update.
  const shown =
    latest && fitsAcknowledgement(viewOf(context, latest, modal))
      ? latest
      : { ...loadingReply(context), next: async (): Promise<Reply<string>> => latest ?? answer };
  await acknowledge(viewOf(context, shown, modal));
  // An acknowledgement is not answered, so the hash of the view that it drew is unknown.
  await followInModal(
    context,
    { ...modal, ...memoAfter(shown.card, modal), hash: undefined },
    shown,
  );
}

/** Follows `next` for as long as there is time. Undefined if not even the first reply comes. */
async function latestBy(
  deadline: number,
  coming: Promise<Reply<string> | undefined>,
): Promise<Reply<string> | undefined> {
  const reply = await pTimeout(coming, {
    milliseconds: Math.max(1, deadline - performance.now()),
    message: false,
  });
  const next = reply?.next?.();
  if (!reply || !next) return reply;
  return (await latestBy(deadline, next)) ?? { ...reply, next: () => next };
}

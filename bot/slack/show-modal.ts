import { setTimeout as sleep } from "node:timers/promises";
import type { types } from "@slack/bolt";
import type { Reply } from "../../commands/command.ts";
import type { Place } from "../../core/place.ts";
import type { Locale } from "../../core/words/text.ts";
import type { SlackApi } from "./api.ts";
import { SlackError } from "./errors.ts";
import { Memo, memoAfter, refreshOf, renderModal } from "./modal.ts";
import type { Traffic } from "./traffic.ts";
import type { Turns } from "./turns.ts";

const MAX_ATTEMPTS = 5;
const UNSURE_WAIT_MS = 1000;

export interface Modal extends Memo {
  readonly id: string;
  /** The version that we know of. Slack refuses an update that names an older one. */
  readonly hash: string | undefined;
  /** Aborts once the player has closed the modal, or done something newer in it. */
  readonly outdated: AbortSignal;
}

/** One person's command or click, with all that is needed to answer it. */
export interface ReplyContext {
  readonly api: SlackApi;
  readonly place: Place;
  readonly user: string;
  readonly locale: Locale;
  readonly traffic: Traffic;
  readonly turns: Turns;
  /** Clicks as this person. The wait for their name is part of the wait for the reply. */
  click(click: string, typed?: string): Promise<Reply<string>>;
}

export interface SlackView {
  readonly id: string;
  readonly hash: string;
  readonly private_metadata: string;
}

export function memoIn(view: SlackView): Memo {
  return Memo.parse(JSON.parse(view.private_metadata));
}

export function modalOf(view: SlackView, outdated: AbortSignal): Modal {
  return { ...memoIn(view), id: view.id, hash: view.hash, outdated };
}

export function viewOf(
  { user, traffic, locale }: ReplyContext,
  reply: Reply<string>,
  memo: Memo,
): types.ModalView {
  traffic.notePlayer(user);
  return renderModal(reply.card, memo, traffic.isCrowded(), locale);
}

export async function openModal(
  context: ReplyContext,
  trigger: string,
  reply: Reply<string>,
): Promise<Modal> {
  const { place } = context;
  const args = { trigger_id: trigger, view: viewOf(context, reply, { place }) };
  const { view } = await context.api(place.space, "views.open", args);
  return { ...memoAfter(reply.card, { place }), ...view, outdated: context.turns.first(view.id) };
}

/** Shows a reply, and those that follow it, in an open modal. */
export async function showInModal(
  context: ReplyContext,
  modal: Modal,
  reply: Reply<string>,
  asked = true,
): Promise<void> {
  const drawn = await draw(context, modal, await asPanel(context, modal, reply), asked);
  if (drawn) await followInModal(context, drawn.modal, drawn.reply);
}

/** Goes on from a reply that the modal now shows. */
export async function followInModal(
  context: ReplyContext,
  modal: Modal,
  shown: Reply<string>,
): Promise<void> {
  showLater(context, modal, shown);
  const next = await shown.next?.();
  if (next) await showInModal(context, modal, next);
}

/** Nobody waits for this. If it fails, the submit button still gives the panel as it stands. */
export function showLater(context: ReplyContext, modal: Modal, { later }: Reply<string>): void {
  if (!later || modal.outdated.aborted) return;
  // Each key typed in the select gives a reply, and only the last of them may follow up.
  const replaced = context.turns.begin(`${modal.id} later`);
  later(modal.outdated)
    .then((reply) =>
      reply && !replaced.aborted ? showInModal(context, modal, reply, false) : undefined,
    )
    .catch(() => {});
}

/** A modal has no place for a private message, so one goes above the player's current panel. */
export async function asPanel(
  context: ReplyContext,
  memo: Memo,
  reply: Reply<string>,
): Promise<Reply<string>> {
  if (reply.panel || reply.next || !memo.search) return reply;
  const panel = await context.click(memo.search);
  if (!panel.panel) return reply;
  const blocks = [...reply.card.blocks, ...panel.card.blocks];
  return { ...panel, refusal: reply.refusal, card: { ...reply.card, blocks } };
}

/** Updates the modal, waiting for Slack if need be. Undefined if the player has moved on. */
async function draw(
  context: ReplyContext,
  before: Modal,
  first: Reply<string>,
  asked: boolean,
): Promise<{ modal: Modal; reply: Reply<string> } | undefined> {
  const { api, traffic } = context;
  let modal = { ...before, ...memoAfter(first.card, before) };
  let reply = first;
  // A click's own answer goes over a view that came while it was on its way. Nothing else does.
  let insists = asked;
  let waitMs = 0;

  for (let attempt = 1; ; attempt++) {
    while (waitMs > 0 || (!asked && traffic.waitMs() > 0)) {
      await sleep(waitMs || traffic.waitMs(), undefined, { signal: modal.outdated }).catch(
        () => {},
      );
      if (modal.outdated.aborted) return undefined;
      waitMs = 0;
      insists = false;
      // Reading a panel counts as a touch, so it is not done for one who has done nothing.
      if (asked) reply = await afresh(context, reply);
    }
    if (!insists && modal.outdated.aborted) return undefined;
    try {
      traffic.noteUpdate();
      const args = { view_id: modal.id, hash: modal.hash, view: viewOf(context, reply, modal) };
      const { view } = await api(modal.place.space, "views.update", args);
      return { modal: { ...modal, ...memoAfter(reply.card, modal), ...view }, reply };
    } catch (error) {
      if (!(error instanceof SlackError) || attempt === MAX_ATTEMPTS) throw error;
      if (error.trouble === "gone") return undefined;
      // "Loading" is not worth a wait: what follows it is.
      if (reply.next) return { modal, reply };
      if (error.code === "hash_conflict") {
        if (!insists) return undefined;
        modal = { ...modal, hash: undefined };
        reply = await afresh(context, reply);
      } else if (error.trouble === "limited" || error.trouble === "unsure") {
        waitMs = error.retryAfterMs ?? UNSURE_WAIT_MS;
      } else throw error;
    }
  }
}

/** The run may have gone on while a panel waited to be drawn. */
async function afresh(context: ReplyContext, reply: Reply<string>): Promise<Reply<string>> {
  const refresh = reply.refusal ? undefined : refreshOf(reply.card);
  return refresh ? context.click(refresh) : reply;
}

import { wordCard } from "../../core/cards/card.ts";
import { BOARD, type Message } from "../../core/cards/message.ts";
import {
  type Game,
  gameView,
  messagesIn,
  nextDeadlineMs,
  typeOf,
  workFor,
} from "../../core/games/index.ts";
import { nearestLocale } from "../../core/words/locales.ts";
import { inWords } from "../../core/words/text.ts";
import { act, loadLog, viewContextOf } from "../games/referee.ts";
import type { Runtime } from "../runtime.ts";
import { LONGEST_REST_MS, RECHECK_MS } from "../store/agenda.ts";
import { logKey } from "../store/logs.ts";
import { type Call, ChatError } from "./chat.ts";
import type { Delivery, NextPass } from "./delivery.ts";
import { removeDuplicates, runRechecks } from "./late-calls.ts";
import { isInChat, NEVER_POSTED } from "./message-state.ts";
import { planCalls } from "./plan.ts";
import { type DeliveryState, fieldOf } from "./receipts.ts";
import { sendCall } from "./send.ts";
import { threadFor } from "./thread.ts";

/** How long after a game's end its messages are still worth trying. Receipts last longer. */
const GIVE_UP_MS = 86_400_000;

/** A deadline that has passed and changed nothing is waiting for an outage to end. */
const OVERDUE_MS = 1000;

/** Discord bans a bot that is refused too often. */
const SHUT_OUT_RETRY_MS = 5 * 60_000;

const TURN_RECHECK_MS = 250;

/** A post that is stuck must not keep the day's daily from its channel. */
const LONGEST_TURN_WAIT_MS = 15 * 60_000;

/** Makes a game's messages what they should be, as far as the rate allows, and books its next look. */
export async function deliver(rt: Runtime, id: string): Promise<void> {
  for (;;) {
    // Receipts are read first. Then, if another worker sends newer cards, ours cannot be swapped in.
    const [state, loaded] = await Promise.all([rt.receipts.load(id), loadLog(rt, id)]);
    if (!loaded) return rt.agenda.set(id, Infinity);
    const { game, length } = loaded;
    const waitMs = await reconcile(rt, game, state);
    if (waitMs === "again") continue;

    const behind = await Promise.all(
      (typeOf(game).shownIn?.(game) ?? []).map((other) => bookIfBehind(rt, other)),
    );
    const now = rt.now();
    const deadlineMs = nextDeadlineMs(game, now);
    const isFarOff = deadlineMs > LONGEST_REST_MS && deadlineMs < Infinity;
    if (isFarOff) await rt.receipts.keep(id, deadlineMs);
    const inMs = Math.min(
      waitMs,
      isFarOff ? LONGEST_REST_MS : Infinity,
      deadlineMs > 0 ? deadlineMs : OVERDUE_MS,
      workFor(game).length > 0 || behind.includes(true) ? RECHECK_MS : Infinity,
    );
    // If the log has grown meanwhile, the game stays where that append put it on the agenda.
    await rt.agenda.rest(id, now + inMs, logKey(id), length);
    return;
  }
}

/**
 * A round's message shows its match, but a change to the match does not put the round on the agenda.
 * So the match stays there until the round has caught up, in case the round's own job is lost.
 */
async function bookIfBehind(rt: Runtime, id: string): Promise<boolean> {
  const [state, loaded] = await Promise.all([rt.receipts.load(id), loadLog(rt, id)]);
  if (!loaded || !isDeliverable(rt, loaded.game, state)) return false;
  if (planCalls(await messagesOf(rt, loaded.game), state.receipts).length === 0) return false;
  if ((await rt.agenda.at(id)) === undefined) {
    await rt.agenda.rest(id, rt.now() + RECHECK_MS, logKey(id), loaded.length);
  }
  return true;
}

/** The page draws its games from their logs, so there is nothing to send. */
function isDeliverable(rt: Runtime, { place, closed }: Game, { shutOut }: DeliveryState): boolean {
  const stale = closed !== undefined && rt.now() > closed.at + GIVE_UP_MS;
  return place.platform !== "web" && !shutOut && !stale;
}

async function messagesOf(rt: Runtime, game: Game): Promise<Message<string>[]> {
  const messages = messagesIn(game, await viewContextOf(rt, game));
  const locale = nearestLocale(rt.locales, game.locale);
  return messages.map((message) => ({ ...message, card: wordCard(message.card, locale) }));
}

async function reconcile(rt: Runtime, game: Game, state: DeliveryState): Promise<NextPass> {
  const { platform } = game.place;
  if (platform === "web" || !isDeliverable(rt, game, state)) return Infinity;
  const chat = rt.chats[platform];
  if (!chat) throw new Error(`A worker with no ${platform} token took one of its deliveries.`);
  if (await mustWaitItsTurn(rt, game, state)) return TURN_RECHECK_MS;
  try {
    const next = await sendAll({ rt, chat, game, state }, game);
    if (!isInChat(state.receipts.get(BOARD) ?? NEVER_POSTED)) return next;
    return await announce(rt, game, next);
  } catch (error) {
    if (!(error instanceof ChatError)) throw error;
    rt.log.warn({ race: game.id, trouble: error.trouble }, error.message);
    if (error.trouble !== "shut-out") return error.retryAfterMs ?? RECHECK_MS;
    const { refusal } = await act(rt, game, { do: "shut-out" });
    if (refusal === "already-moved") return SHUT_OUT_RETRY_MS;
    const note = { kind: "barred" } as const;
    await rt.receipts.swap(game.id, fieldOf(note), undefined, note);
    return "again";
  }
}

/** Whether the game that this one comes after has yet to post something in the same channel. */
async function mustWaitItsTurn(rt: Runtime, game: Game, own: DeliveryState): Promise<boolean> {
  const { after, at, place } = game;
  if (after === undefined || own.receipts.has(BOARD) || rt.now() > at + LONGEST_TURN_WAIT_MS)
    return false;
  const [state, loaded] = await Promise.all([rt.receipts.load(after), loadLog(rt, after)]);
  const earlier = loaded?.game;
  if (earlier?.place.channel !== place.channel || !isDeliverable(rt, earlier, state)) return false;
  // A result is drawn only once its game is settled.
  if (!earlier.settled) return true;
  return planCalls(await messagesOf(rt, earlier), state.receipts).some(
    ({ call }) => call === "post",
  );
}

/** Tells a game that its board is up, if it is waiting to hear. A race's time to join runs from then. */
async function announce(rt: Runtime, game: Game, next: NextPass): Promise<NextPass> {
  if (!typeOf(game).awaitsAnnouncement?.(game)) return next;
  await act(rt, game, { do: "announce" });
  return "again";
}

async function sendAll(delivery: Delivery, game: Game): Promise<NextPass> {
  const { rt, state } = delivery;
  const messages = await messagesOf(rt, game);
  const view = gameView(game);
  const threadName = inWords(
    (view.threadName ?? view.title)(game),
    nearestLocale(rt.locales, game.locale),
  );
  const duplicatesMs = await removeDuplicates(delivery);
  // Posts keep their order, and so do edits, but a wait for one kind does not hold up the other.
  const waits = new Map<Call, number>();
  for (const planned of planCalls(messages, state.receipts)) {
    if (waits.has(planned.call)) continue;
    const next = await sendCall(delivery, planned, await threadFor(delivery, planned, threadName));
    if (next === "again") return next;
    if (next !== "sent") waits.set(planned.call, next);
  }
  const next = await runRechecks(delivery);
  return next === "again" ? next : Math.min(next, duplicatesMs, ...waits.values());
}

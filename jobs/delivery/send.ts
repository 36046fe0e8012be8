import { randomUUID } from "node:crypto";
import { ChatError, type Destination } from "./chat.ts";
import { type Delivery, LONGEST_BACK_OFF_MS, type NextPass } from "./delivery.ts";
import { searchHistory } from "./history.ts";
import { bookRecheck, recordLateEnd } from "./late-calls.ts";
import {
  advanceReceipt,
  isInChat,
  NEVER_POSTED,
  postLabel,
  type Receipt,
  type ReceiptEvent,
} from "./message-state.ts";
import { performCall } from "./perform.ts";
import { digestOf, type PlannedCall } from "./plan.ts";
import { giveUpThread } from "./thread.ts";

/** A worker that was held up for longer may have lost its job's lock, and must look again. */
const ATTEMPT_GOOD_FOR_MS = 3000;

/** How long a game's posts wait for a history that fails. */
const BROKEN_HISTORY_MS = 30_000;

/** Slack may allow one page a minute, and this is time for three. */
const LIMITED_HISTORY_MS = 150_000;

type Posting = Extract<Receipt, { state: "posting" }>;

/**
 * Makes one call, if the platform's rate allows. The attempt is recorded first, so that whoever
 * comes after a crash knows that it may have got through. Throws a `ChatError` if shut out.
 */
export async function sendCall(
  delivery: Delivery,
  planned: PlannedCall,
  thread: string | undefined,
): Promise<NextPass | "sent"> {
  const { rt, chat, game, state } = delivery;
  const { call, key, message } = planned;
  const stored = state.receipts.get(key);
  const before = stored ?? NEVER_POSTED;
  const to = { ...game.place, thread };

  const searchMs = before.state === "posting" ? (before.search?.retryAt ?? 0) - rt.now() : 0;
  const waitMs = searchMs > 0 ? searchMs : await rt.limiter.take(chat.rates(to, call), game.id);
  if (waitMs > 0) return waitMs;

  if (before.state === "posting") {
    const learnt = await findEarlierPost(delivery, to, key, before);
    if (learnt) {
      await rt.receipts.swap(game.id, key, before, advanceReceipt(before, learnt));
      return "again";
    }
  } else if (before.state === "changing" && message) {
    await bookRecheck(delivery, { message: key, thread });
  }

  const at = rt.now();
  const digest = message && digestOf(message);
  const attempt = advanceReceipt(before, {
    type: "began",
    at,
    stamp: randomUUID(),
    thread,
    digest,
  });
  const { done } = await rt.receipts.swap(game.id, key, stored, attempt);
  if (!done || rt.now() - at > ATTEMPT_GOOD_FOR_MS) return "again";

  rt.metrics.chatCalls.inc({ platform: to.platform, call });
  try {
    const event = await performCall(delivery, to, planned, attempt);
    return await recordEnd(delivery, key, attempt, event);
  } catch (error) {
    if (!(error instanceof ChatError)) throw error;
    return recordFailure(delivery, to, planned, { before, attempt }, error);
  }
}

/** What the history says of a post with no known end. With nothing, the post is to be made again. */
async function findEarlierPost(
  delivery: Delivery,
  to: Destination,
  key: string,
  receipt: Posting,
): Promise<ReceiptEvent | undefined> {
  const { rt, chat, game } = delivery;
  const post = { label: postLabel(game.id, key, receipt), since: receipt.since };
  const nonceHolds = (): boolean => Math.abs(rt.now() - receipt.since) < (chat.nonceMs ?? 0);
  const { ids, unfinished } = await searchHistory(delivery, to, {
    ...post,
    from: receipt.search,
    wanted: "first",
    retryForMs: ({ trouble }) => (trouble === "limited" ? LIMITED_HISTORY_MS : BROKEN_HISTORY_MS),
  });
  if (ids[0] !== undefined) return { type: "posted", id: ids[0] };
  if (nonceHolds()) return undefined;
  if (unfinished) return { type: "search-failed", search: unfinished };
  await bookRecheck(delivery, { message: key, thread: to.thread, post });
  return undefined;
}

/** Records how a call ended. With no event, its answer was unclear. */
async function recordEnd(
  delivery: Delivery,
  key: string,
  attempt: Receipt,
  event?: ReceiptEvent,
): Promise<"sent" | "again"> {
  const { rt, game, state } = delivery;
  const next = event ? advanceReceipt(attempt, event) : attempt;
  const { done, was } = await rt.receipts.swap(game.id, key, attempt, next);
  if (!done) {
    const post = event?.type === "posted" && isInChat(next) ? next : undefined;
    await recordLateEnd(delivery, key, was, post);
    return "again";
  }
  state.receipts.set(key, next);
  // Attempts that sent different cards leave it unknown which one the chat kept.
  return event?.type === "posted" && next.state === "posted" && !next.digest ? "again" : "sent";
}

async function recordFailure(
  delivery: Delivery,
  to: Destination,
  { call, key, message }: PlannedCall,
  { before, attempt }: { readonly before: Receipt; readonly attempt: Receipt },
  error: ChatError,
): Promise<NextPass | "sent"> {
  const { rt, chat, game } = delivery;
  const record = (event: ReceiptEvent): Promise<unknown> =>
    rt.receipts.swap(game.id, key, attempt, advanceReceipt(attempt, event));
  if (error.trouble === "shut-out") {
    await record({ type: "declined", before });
    throw error;
  }
  rt.log.warn({ race: game.id, message: key, call, trouble: error.trouble }, error.message);

  switch (error.trouble) {
    case "rejected":
      return recordEnd(delivery, key, attempt, {
        type: "answered",
        digest: message && digestOf(message),
      });
    case "gone":
      if (call === "post" && to.thread) await giveUpThread(delivery);
      await record({ type: call === "remove" ? "removed" : "gone" });
      return "again";
    case "limited":
      rt.metrics.rateLimited.inc({ service: to.platform });
      await record({ type: "declined", before });
      break;
    case "unsure":
      await recordEnd(delivery, key, attempt);
  }
  const backOffMs = rt.retry.firstDelayMs * 2 ** (before.failures ?? 0);
  const waitMs = error.retryAfterMs ?? Math.min(backOffMs, LONGEST_BACK_OFF_MS);
  const [rate] = chat.rates(to, call);
  if (rate) await rt.limiter.hold(rate.name, waitMs);
  return waitMs;
}

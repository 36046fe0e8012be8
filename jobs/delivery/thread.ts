import { BOARD } from "../../core/cards/message.ts";
import { clip } from "../../core/format.ts";
import { ChatError } from "./chat.ts";
import type { Delivery } from "./delivery.ts";
import { isInChat, NEVER_POSTED } from "./message-state.ts";
import type { PlannedCall } from "./plan.ts";
import { fieldOf } from "./receipts.ts";

/** Discord's limit. */
const THREAD_NAME_LENGTH = 100;

/** The thread that a call goes to, made if need be. Where none can be used, it goes to the channel. */
export async function threadFor(
  { rt, chat, game, state }: Delivery,
  { key, message }: PlannedCall,
  name: string,
): Promise<string | undefined> {
  const receipt = state.receipts.get(key) ?? NEVER_POSTED;
  if (receipt.state !== "absent") return receipt.thread;
  const board = state.receipts.get(BOARD) ?? NEVER_POSTED;
  if (!message?.inThread || receipt.outOfThread || !isInChat(board)) return undefined;
  if (!state.thread) {
    const id = await chat
      .thread(game.place, board.id, clip(name, THREAD_NAME_LENGTH))
      .catch(noThread);
    state.thread = { kind: "thread", id };
    await rt.receipts.swap(game.id, fieldOf(state.thread), undefined, state.thread);
  }
  return state.thread.id;
}

/** After one post that the thread would not take, the game's later cards do not try it. */
export async function giveUpThread({ rt, game, state }: Delivery): Promise<void> {
  const none = { kind: "thread" } as const;
  await rt.receipts.swap(game.id, fieldOf(none), state.thread, none);
}

function noThread(error: unknown): undefined {
  if (error instanceof ChatError && ["gone", "rejected"].includes(error.trouble)) return undefined;
  throw error;
}

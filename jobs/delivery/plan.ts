import type { Card } from "../../core/cards/card.ts";
import { BOARD, type Message } from "../../core/cards/message.ts";
import { digest } from "../store/ids.ts";
import type { Call } from "./chat.ts";
import { isInChat, isUpToDate, NEVER_POSTED, type Receipt } from "./message-state.ts";

const PLACEHOLDER: Card<string> = { summary: "…", blocks: [{ type: "text", lines: [["…"]] }] };

/** One call that would bring one message up to date. */
export type PlannedCall =
  | {
      readonly call: Exclude<Call, "remove">;
      readonly key: string;
      readonly message: Message<string>;
    }
  | { readonly call: "remove"; readonly key: string; readonly message?: undefined };

export function digestOf(message: Message<string>): string {
  return digest(JSON.stringify(message.card));
}

/** The difference between what a channel should hold and what was sent, most urgent first. */
export function planCalls(
  messages: readonly Message<string>[],
  receipts: ReadonlyMap<string, Receipt>,
): PlannedCall[] {
  const changes = messages.flatMap((message): PlannedCall[] => {
    const receipt = receipts.get(message.key) ?? NEVER_POSTED;
    if (receipt !== NEVER_POSTED && isUpToDate(receipt, digestOf(message))) return [];
    const call = !isInChat(receipt) ? "post" : message.canWait ? "refresh" : "edit";
    return [{ call, key: message.key, message }];
  });
  const wanted = new Set(messages.map(({ key }) => key));
  const removals = [...receipts].flatMap(([key, receipt]): PlannedCall[] => {
    if (wanted.has(key) || receipt.state === "absent") return [];
    // A post that may have got through is finished first, to learn what there is to remove.
    if (receipt.state === "posting")
      return [{ call: "post", key, message: { key, card: PLACEHOLDER } }];
    return [{ call: "remove", key }];
  });
  // The board's edit goes after what the channel is waiting for, but a result goes before its thread.
  const onlyThread = changes.every(({ key, message }) => key === BOARD || message?.inThread);
  const rank = ({ key, call }: PlannedCall): number => {
    if (key !== BOARD || call === "post") return 0;
    return call === "edit" && onlyThread ? -1 : 1;
  };
  return [...removals, ...changes].sort((a, b) => rank(a) - rank(b));
}

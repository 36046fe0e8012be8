import { type Card, say, wordCard } from "../../core/cards/card.ts";
import { CARD_WORDS } from "../../core/cards/words.ts";
import { nearestLocale } from "../../core/words/locales.ts";
import type { Span } from "../../core/words/text.ts";
import { ChatError, type Destination } from "./chat.ts";
import type { Delivery } from "./delivery.ts";
import { isInChat, postLabel, type Receipt, type ReceiptEvent } from "./message-state.ts";
import { digestOf, type PlannedCall } from "./plan.ts";

/** Asks the chat for the post, edit or removal that `attempt` records, and gives how it ended. */
export async function performCall(
  { rt, chat, game }: Delivery,
  to: Destination,
  { key, message }: PlannedCall,
  attempt: Receipt,
): Promise<ReceiptEvent> {
  const id = isInChat(attempt) ? attempt.id : undefined;
  if (!message) {
    if (id !== undefined) await chat.remove(to, id);
    return { type: "removed" };
  }
  const locale = nearestLocale(rt.locales, game.locale);
  const put = async (card: Card<string>): Promise<ReceiptEvent> => {
    if (id !== undefined) {
      await chat.edit(to, id, card, locale);
      return { type: "answered", digest: digestOf(message) };
    }
    const label = postLabel(game.id, key, attempt);
    const shown = attempt.generation > 0 ? withoutPings(card) : card;
    return { type: "posted", id: await chat.post(to, { card: shown, label, locale }) };
  };
  return put(message.card).catch((error: unknown) => {
    if (!(error instanceof ChatError && error.trouble === "rejected")) throw error;
    return put(wordCard(withoutText(message.card), locale));
  });
}

/** Those whom a message mentions were notified when it was first posted. */
function withoutPings(card: Card<string>): Card<string> {
  const quiet = (span: Span): Span =>
    typeof span === "string" ? span : { ...span, mention: undefined, role: undefined };
  const blocks = card.blocks.map((block) =>
    block.type === "text" ? { ...block, lines: block.lines.map((line) => line.map(quiet)) } : block,
  );
  return { ...card, blocks };
}

/** A server's filter may refuse an article's title. The game goes on with the buttons alone. */
function withoutText(card: Card<string>): Card {
  const rows = card.blocks.filter((block) => block.type === "buttons");
  return say(CARD_WORDS.filtered, ...rows);
}

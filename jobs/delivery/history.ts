import { ChatError, type Destination, type HistoryQuery } from "./chat.ts";
import { type Delivery, LONGEST_BACK_OFF_MS } from "./delivery.ts";
import type { HistorySearch } from "./message-state.ts";

interface SearchPlan extends Omit<HistoryQuery, "cursor"> {
  /** Where an earlier try stopped. */
  readonly from: HistorySearch | undefined;
  readonly wanted: "first" | "all";
  /** For how long after its first failure the search is worth trying again. */
  retryForMs(error: ChatError): number;
}

interface SearchOutcome {
  readonly ids: readonly string[];
  /** How to go on later. Absent when the search has ended or has been given up. */
  readonly unfinished?: HistorySearch | undefined;
}

/** Reads the chat's history, page by page, for the posts with a label. */
export async function searchHistory(
  { rt, chat, game }: Delivery,
  to: Destination,
  { label, since, from, wanted, retryForMs }: SearchPlan,
): Promise<SearchOutcome> {
  const ids: string[] = [];
  let cursor = from?.cursor;
  try {
    do {
      const page = await chat.findPosts(to, { label, since, cursor });
      ids.push(...page.ids);
      cursor = page.cursor;
    } while (cursor && (wanted === "all" || ids.length === 0));
    return { ids };
  } catch (error) {
    if (!(error instanceof ChatError)) throw error;
    rt.log.warn({ race: game.id, label, trouble: error.trouble }, error.message);
    // No wait brings back a deleted thread or a permission.
    if (error.trouble === "gone" || error.trouble === "shut-out") return { ids };

    const now = rt.now();
    const failingSince = from?.failingSince ?? now;
    const backOffMs = Math.min(now - failingSince + rt.retry.firstDelayMs, LONGEST_BACK_OFF_MS);
    const retryAt = now + (error.retryAfterMs ?? backOffMs);
    if (retryAt > failingSince + retryForMs(error)) return { ids };
    // What a chat rejects in such a query is a cursor that has expired.
    if (error.trouble === "rejected") cursor = undefined;
    return { ids, unfinished: { failingSince, retryAt, cursor } };
  }
}

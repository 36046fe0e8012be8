import type { Game } from "../../core/game.ts";
import { type Chat, ChatError } from "../chat.ts";
import type { Runtime } from "../runtime.ts";
import { RECHECK_MS } from "../store/agenda.ts";
import type { Receipt } from "../store/receipts.ts";

type Search = NonNullable<Receipt["search"]>;

/** By then a worker that was paused, or a chat that was slow, has made its post or never will. */
const STRAGGLER_MS = 20_000;

/** Under a key that no message has, a double is removed like any message that is not wanted. */
export async function noteDouble(
  rt: Runtime,
  game: Game,
  id: string,
  thread: string | undefined,
): Promise<void> {
  await rt.receipts.swap(game.id, `#double:${id}`, undefined, { id, thread });
}

/** Books a look for copies of a post that is being tried again. The earlier try may yet land. */
export async function bookSearch(
  rt: Runtime,
  game: Game,
  search: Omit<Search, "at">,
  thread: string | undefined,
): Promise<void> {
  const key = `#search:${search.label}`;
  const booked = { thread, search: { ...search, at: rt.now() + STRAGGLER_MS } };
  const { done, was } = await rt.receipts.swap(game.id, key, undefined, booked);
  if (!done) await rt.receipts.swap(game.id, key, was, booked);
}

/** Makes the first search that is due, or else gives how long it is until one will be. */
export async function searchForDoubles(
  rt: Runtime,
  chat: Chat,
  game: Game,
  receipts: ReadonlyMap<string, Receipt>,
): Promise<number | "again"> {
  const waits: number[] = [];
  for (const [key, booked] of receipts) {
    const { search, thread } = booked;
    if (!search) continue;
    const kept = receipts.get(search.message);
    const waitMs = Math.max(search.at - rt.now(), kept?.unsure ? RECHECK_MS : 0);
    if (waitMs > 0) {
      waits.push(waitMs);
      continue;
    }
    try {
      const copies = await chat.copies?.({ ...game.place, thread }, search.label, search.since);
      for (const id of copies ?? []) if (id !== kept?.id) await noteDouble(rt, game, id, thread);
    } catch (error) {
      if (!(error instanceof ChatError)) throw error;
      // Where the bot can no longer look, it could not remove anything either.
      if (error.trouble === "limited") return Math.min(...waits, error.retryAfterMs ?? RECHECK_MS);
    }
    await rt.receipts.swap(game.id, key, booked, {});
    return "again";
  }
  return Math.min(...waits);
}

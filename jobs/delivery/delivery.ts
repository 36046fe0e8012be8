import type { Opening } from "../../core/games/events.ts";
import type { Runtime } from "../runtime.ts";
import type { Chat } from "./chat.ts";
import type { DeliveryState } from "./receipts.ts";

/** One pass over one game's messages. */
export interface Delivery {
  readonly rt: Runtime;
  readonly chat: Chat;
  readonly game: Pick<Opening, "id" | "place" | "locale">;
  /** As it was read at the start, with what this pass has since sent. */
  readonly state: DeliveryState;
}

/** The ms until there is more to do, Infinity if never, or "again" if what was read is stale. */
export type NextPass = number | "again";

export const LONGEST_BACK_OFF_MS = 15_000;

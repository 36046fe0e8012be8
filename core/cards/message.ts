import type { Text } from "../words/text.ts";
import type { Card } from "./card.ts";

/** The key of a game's first message, which any thread hangs from. */
export const BOARD = "board";

export interface Message<T = Text> {
  /** Names the message within its game, through every edit. */
  readonly key: string;
  readonly card: Card<T>;
  readonly inThread?: boolean;
  /** Whether an edit may give way to reveals and results when the chat's rate is short. */
  readonly canWait?: boolean;
}

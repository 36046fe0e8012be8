import type { Card } from "./card.ts";

/** The key of a game's first message, which any thread hangs from. */
export const BOARD = "board";

export interface Message {
  /** Names the message within its game, through every edit. */
  readonly key: string;
  readonly card: Card;
  /**
   * Stands for the card: while it stays the same, so does the card. Delivery then need not draw
   * a card that it has already sent.
   */
  readonly version?: string;
  readonly inThread?: boolean;
  /** Whether an edit may give way to reveals and results when the chat's rate is short. */
  readonly canWait?: boolean;
}

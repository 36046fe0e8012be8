import type { Card } from "../../core/cards/card.ts";
import type { Place } from "../../core/place.ts";
import type { Locale } from "../../core/words/text.ts";
import type { Rate } from "../redis/limiter.ts";

/** A channel, or a thread in it. */
export interface Destination extends Place {
  readonly thread?: string | undefined;
}

interface Post {
  readonly card: Card<string>;
  /** The card's language, for the words that a chat adds. By default, English. */
  readonly locale?: Locale;
  /** Names this message among all that the bot ever posts: the same on every attempt. */
  readonly label: string;
}

export interface HistoryQuery {
  readonly label: string;
  /** When the first attempt at the post began, in ms since 1970. */
  readonly since: number;
  /** Where to go on from, as the page before gave it. */
  readonly cursor?: string | undefined;
}

export interface HistoryPage {
  /** The posts on this page that have the label. */
  readonly ids: readonly string[];
  /** Absent on the last page. */
  readonly cursor?: string | undefined;
}

/** A "refresh" is an edit that can wait: it must leave room for reveals and results. */
export type Call = "post" | "edit" | "refresh" | "remove";

/** What delivery needs of a platform. Each call is one attempt, and fails with a `ChatError`. */
export interface Chat {
  /** The rates that a call counts against. A 429 holds the first of them. */
  rates(to: Destination, call: Call): readonly Rate[];
  /** Gives the message's id. */
  post(to: Destination, post: Post): Promise<string>;
  /** Reads one page of the history, in search of a post. */
  findPosts(to: Destination, query: HistoryQuery): Promise<HistoryPage>;
  /** For how long the chat itself is sure to refuse a second post with the same label. */
  readonly nonceMs?: number;
  edit(to: Destination, message: string, card: Card<string>, locale?: Locale): Promise<void>;
  remove(to: Destination, message: string): Promise<void>;
  /** The thread under a message, made if need be. Undefined where threads cannot be had. */
  thread(to: Place, message: string, name: string): Promise<string | undefined>;
}

export type ChatTrouble =
  /** A 429: nothing was done. */
  | "limited"
  /** A 5xx, a time-out or a garbled answer: it may have been done. */
  | "unsure"
  /** The message was deleted, or its thread cannot be used. */
  | "gone"
  /** The bot may not post here, or the channel is no more. */
  | "shut-out"
  /** This content will never be accepted. */
  | "rejected";

export class ChatError extends Error {
  override readonly name = "ChatError";
  readonly trouble: ChatTrouble;
  readonly retryAfterMs: number | undefined;

  constructor(trouble: ChatTrouble, message: string, retryAfterMs?: number) {
    super(message);
    this.trouble = trouble;
    this.retryAfterMs = retryAfterMs;
  }
}

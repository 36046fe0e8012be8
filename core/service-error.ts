import { z } from "zod";
import { english, type Text } from "./words/text.ts";
import { SERVICE_WORDS } from "./words/words.ts";

export const Service = z.enum(["wiki", "jev", "chat-model", "site"]);
export type Service = z.infer<typeof Service>;

/** Each stands inside a sentence, and not at its start. */
export const SERVICE_TEXT: Readonly<Record<Service, Text>> = {
  wiki: SERVICE_WORDS.wiki,
  jev: "Jev",
  "chat-model": SERVICE_WORDS.chatModel,
  site: SERVICE_WORDS.site,
};

/** Wikimedia's 429s ask for up to a minute, and retrying for this long outlasts two of them. */
export const RETRY_FOR_MS = 150_000;

export interface Failure {
  readonly service: Service;
  /** Whether the same call may work later: a 429, a 5xx, a time-out or a garbled answer. */
  readonly transient: boolean;
  readonly retryAfterMs?: number | undefined;
  /** The HTTP status, when there was one. */
  readonly status?: number | undefined;
}

/** A service failed. Its text is shown in chat: it says what to do, and never quotes a key. */
export class ServiceError extends Error {
  override readonly name = "ServiceError";
  readonly failure: Failure;
  readonly text: Text;

  constructor(text: Text, failure: Failure) {
    super(english(text));
    this.text = text;
    this.failure = failure;
  }
}

/** Reads a `Retry-After` header, which holds seconds or a date. */
export function retryAfterMs(header: string | null | undefined): number | undefined {
  if (!header) return undefined;
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isFinite(ms) ? Math.max(0, ms) : undefined;
}

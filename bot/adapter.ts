import type { IncomingMessage, ServerResponse } from "node:http";

/** A platform's listening side, once it is connected. */
export interface Adapter {
  /** Lines for the operator at start-up, such as the invite link. */
  readonly greeting: readonly string[];
  /** Takes the HTTP requests whose path starts with `prefix`. */
  readonly http?: {
    readonly prefix: string;
    handle(request: IncomingMessage, response: ServerResponse): void;
  };
  /** Whether commands can reach the bot now. While they cannot, players' clocks stop. */
  connected(): boolean;
  stop(): Promise<void>;
}

/** One line of `wikirace doctor`. When the check fails, `detail` says how to fix it. */
export interface Finding {
  readonly service: string;
  readonly status: "ok" | "warning" | "failed";
  readonly detail: string;
  /** The service gave no verdict, so the setting may be right. */
  readonly unreachable?: boolean;
}

/** A platform could not be reached at start-up. The program exits with 3. */
export class ChatUnreachable extends Error {
  override readonly name = "ChatUnreachable";
}

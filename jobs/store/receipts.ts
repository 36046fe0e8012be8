import type { Redis } from "ioredis";
import { key, WORKING_DATA_MS } from "../keys.ts";
import { script } from "../script.ts";

/** What is known of one message in a chat. */
export interface Receipt {
  /** The platform's id, once it is known. */
  readonly id?: string | undefined;
  readonly thread?: string | undefined;
  /** A digest of the card that the message shows. Absent when that is not known. */
  readonly shows?: string | undefined;
  /** When a post began whose outcome is unknown, and the digest of what every attempt sent. */
  readonly unsure?: { readonly since: number; readonly sent: string | undefined } | undefined;
  /** How many times the message was deleted and had to be posted afresh. */
  readonly reposts?: number | undefined;
  /** Calls in a row that did not work, for back-off. */
  readonly failures?: number | undefined;
  /** Makes each write differ, so that a worker can tell that another has been here. */
  readonly stamp?: string | undefined;
}

export interface Receipts {
  all(game: string): Promise<Map<string, Receipt>>;
  /** Replaces a receipt if it still is `expected`, and gives what it was. */
  swap(
    game: string,
    message: string,
    expected: Receipt | undefined,
    next: Receipt,
  ): Promise<{ readonly done: boolean; readonly was: Receipt | undefined }>;
}

const SWAP = `
local was = redis.call("HGET", KEYS[1], ARGV[1]) or ""
if was == ARGV[2] then
  redis.call("HSET", KEYS[1], ARGV[1], ARGV[3])
  redis.call("PEXPIRE", KEYS[1], ${WORKING_DATA_MS})
end
return was`;

export function receiptsKey(game: string): string {
  return key("receipts", game);
}

export function createReceipts(redis: Redis): Receipts {
  const swap = script<string>(redis, SWAP);
  return {
    async all(game) {
      const stored = Object.entries(await redis.hgetall(receiptsKey(game)));
      return new Map(stored.map(([message, json]) => [message, JSON.parse(json)]));
    },
    async swap(game, message, expected, next) {
      const wanted = expected ? JSON.stringify(expected) : "";
      const was = await swap([receiptsKey(game)], [message, wanted, JSON.stringify(next)]);
      return { done: was === wanted, was: was ? JSON.parse(was) : undefined };
    },
  };
}

import type { Redis } from "ioredis";
import { z } from "zod";
import { key, WORKING_DATA_MS } from "../redis/keys.ts";
import { script } from "../redis/script.ts";
import { HistorySearch, Receipt } from "./message-state.ts";

/** The thread under the board. With no id, none can be had, and cards go in the channel. */
const BoardThread = z.strictObject({ kind: z.literal("thread"), id: z.string().optional() });

/** The bot may not post in the game's channel, and delivery has given up. Stored as "barred". */
const ShutOut = z.strictObject({ kind: z.literal("barred") });

/** A second copy of a message, which is to be removed. */
const Duplicate = z.strictObject({
  kind: z.literal("duplicate"),
  id: z.string(),
  thread: z.string().optional(),
});
export type Duplicate = Readonly<z.infer<typeof Duplicate>>;

/** When to see whether a call that had no known end has landed late and spoilt a message. */
const Recheck = z.strictObject({
  kind: z.literal("recheck"),
  message: z.string(),
  at: z.number(),
  thread: z.string().optional(),
  /** Absent when the call was an edit. */
  post: z.strictObject({ label: z.string(), since: z.number() }).optional(),
  search: HistorySearch.optional(),
});
export type Recheck = Readonly<z.infer<typeof Recheck>>;

/** The records that are about no one message's state. */
const DeliveryNote = z.discriminatedUnion("kind", [BoardThread, ShutOut, Duplicate, Recheck]);
export type DeliveryNote = Readonly<z.infer<typeof DeliveryNote>>;

/** Any field of a game's hash. There is one hash, so that one read gives all as of one moment. */
export const DeliveryRecord = z.union([Receipt, DeliveryNote]);
export type DeliveryRecord = Receipt | DeliveryNote;

/** All that delivery has on record for one game. */
export interface DeliveryState {
  /** By the message's key. */
  readonly receipts: Map<string, Receipt>;
  thread?: Readonly<z.infer<typeof BoardThread>>;
  shutOut: boolean;
  readonly duplicates: Duplicate[];
  readonly rechecks: Recheck[];
}

export interface Receipts {
  load(game: string): Promise<DeliveryState>;
  /** Makes a game's records outlast a wait of `ms` by as long as they would outlast a write. */
  keep(game: string, ms: number): Promise<void>;
  /** Replaces or deletes a record if it still is `expected`, and gives what it was. */
  swap<Kind extends DeliveryRecord>(
    game: string,
    field: string,
    expected: Kind | undefined,
    next: Kind | undefined,
  ): Promise<{ readonly done: boolean; readonly was: Kind | undefined }>;
}

/** A receipt's field is its message's key. No such key begins with "#", as all of these do. */
export function fieldOf(note: DeliveryNote): string {
  if (note.kind === "duplicate") return `#duplicate:${note.id}`;
  if (note.kind === "recheck") return `#recheck:${note.post?.label ?? note.message}`;
  return `#${note.kind}`;
}

const SWAP = `
local was = redis.call("HGET", KEYS[1], ARGV[1]) or ""
if was == ARGV[2] then
  if ARGV[3] == "" then redis.call("HDEL", KEYS[1], ARGV[1])
  else redis.call("HSET", KEYS[1], ARGV[1], ARGV[3]) end
  if redis.call("PTTL", KEYS[1]) < ${WORKING_DATA_MS} then
    redis.call("PEXPIRE", KEYS[1], ${WORKING_DATA_MS})
  end
end
return was`;

export function receiptsKey(game: string): string {
  return key("receipts", game);
}

export function createReceipts(redis: Redis): Receipts {
  const swap = script<string>(redis, SWAP);
  return {
    async load(game) {
      const state: DeliveryState = {
        receipts: new Map(),
        shutOut: false,
        duplicates: [],
        rechecks: [],
      };
      for (const [field, json] of Object.entries(await redis.hgetall(receiptsKey(game)))) {
        // Not parsed by zod, which reorders fields: a swap compares the text.
        const record: DeliveryRecord = JSON.parse(json);
        if ("state" in record) state.receipts.set(field, record);
        else if (record.kind === "thread") state.thread = record;
        else if (record.kind === "barred") state.shutOut = true;
        else if (record.kind === "duplicate") state.duplicates.push(record);
        else if (record.kind === "recheck") state.rechecks.push(record);
      }
      return state;
    },
    async keep(game, ms) {
      await redis.pexpire(receiptsKey(game), Math.ceil(ms) + WORKING_DATA_MS);
    },
    async swap(game, field, expected, next) {
      const [wanted = "", written = ""] = [expected, next].map((one) => JSON.stringify(one));
      const was = await swap([receiptsKey(game)], [field, wanted, written]);
      return { done: was === wanted, was: was ? JSON.parse(was) : undefined };
    },
  };
}

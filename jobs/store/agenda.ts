import type { Redis } from "ioredis";
import { key } from "../redis/keys.ts";
import { script } from "../redis/script.ts";

/** Every game with anything left to do, by when it must next be looked at. */
export const AGENDA = key("agenda");
/** Spaces, by the time of their next morning post. */
export const MORNINGS = key("mornings");
/** Spaces that removed the bot, by the time at which their data goes. */
export const REMOVALS = key("removals");

/** Spaces whose standings are to be counted again, by when a worker should take that over. */
export const RECOUNTS = key("recounts");

/** How long work may go unfinished before it is queued again. */
export const RECHECK_MS = 5000;

/** Nothing is booked this far off, unless the clock was wrong when it was booked. */
export const HORIZON_MS = 4 * 86_400_000;

/** A game whose deadline is further off, such as next month's night, is looked at on the way. */
export const LONGEST_REST_MS = HORIZON_MS / 2;

/** A timetable in Redis: each entry comes due again and again until it is moved or dropped. */
export interface Agenda {
  /** Takes the entries that are due, and puts each off by `leaseMs` in case its taker dies. */
  due(now: number, leaseMs: number): Promise<string[]>;
  /** Moves an entry or, with Infinity, drops it. */
  set(entry: string, at: number): Promise<void>;
  /** Like `set`, unless the list at `log` is no longer `length` long. Says whether it was done. */
  rest(entry: string, at: number, log: string, length: number): Promise<boolean>;
  at(entry: string): Promise<number | undefined>;
  size(): Promise<number>;
}

const DUE = `
local due = redis.call("ZRANGEBYSCORE", KEYS[1], "-inf", ARGV[1], "LIMIT", 0, 200)
if #due == 0 then due = redis.call("ZRANGEBYSCORE", KEYS[1], ARGV[3], "+inf", "LIMIT", 0, 200) end
for _, entry in ipairs(due) do redis.call("ZADD", KEYS[1], ARGV[2], entry) end
return due`;

const REST = `
if redis.call("LLEN", KEYS[2]) ~= tonumber(ARGV[3]) then return 0 end
if ARGV[2] == "Infinity" then redis.call("ZREM", KEYS[1], ARGV[1])
else redis.call("ZADD", KEYS[1], ARGV[2], ARGV[1]) end
return 1`;

/** An entry that is further off than `horizonMs` counts as due. */
export function createAgenda(redis: Redis, name: string, horizonMs: number): Agenda {
  const due = script<string[]>(redis, DUE);
  const rest = script<number>(redis, REST);
  return {
    due: (now, leaseMs) => due([name], [now, now + leaseMs, now + horizonMs]),
    async set(entry, at) {
      await (at === Infinity ? redis.zrem(name, entry) : redis.zadd(name, at, entry));
    },
    rest: async (entry, at, log, length) => (await rest([name, log], [entry, at, length])) === 1,
    async at(entry) {
      const score = await redis.zscore(name, entry);
      return score === null ? undefined : Number(score);
    },
    size: () => redis.zcard(name),
  };
}

import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import type { Quota } from "../core/wiki/meter.ts";
import { key } from "./keys.ts";
import { script } from "./script.ts";

/** The wiki's allowance and the chats' pacing count in the same way. */
export type Rate = Quota;

/** Sliding windows that all processes share, on Redis's clock. */
export interface Limiter {
  /** Uses one of every rate and gives 0, or uses none and gives the time to wait, in ms. */
  take(rates: readonly Rate[]): Promise<number>;
  /** The wait that `take` would give, using nothing. */
  peek(rates: readonly Rate[]): Promise<number>;
  /** Shuts a rate for a while, as a `Retry-After` asks. */
  hold(name: string, ms: number): Promise<void>;
}

const TAKE = `
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local wait = 0
for i = 1, #KEYS, 2 do
  local limit, window = tonumber(ARGV[i + 1]), tonumber(ARGV[i + 2])
  redis.call("ZREMRANGEBYSCORE", KEYS[i], 0, now - window)
  local blocking = redis.call("ZRANGE", KEYS[i], -limit, -limit, "WITHSCORES")[2]
  if blocking then wait = math.max(wait, blocking + window - now) end
  wait = math.max(wait, redis.call("PTTL", KEYS[i + 1]))
end
if wait > 0 or ARGV[1] == "" then return wait end
for i = 1, #KEYS, 2 do
  redis.call("ZADD", KEYS[i], now, ARGV[1])
  redis.call("PEXPIRE", KEYS[i], ARGV[i + 2])
end
return 0`;

const HOLD = `
if redis.call("PTTL", KEYS[1]) < tonumber(ARGV[1]) then
  redis.call("SET", KEYS[1], 1, "PX", ARGV[1])
end`;

export function createLimiter(redis: Redis): Limiter {
  const take = script<number>(redis, TAKE);
  const hold = script<null>(redis, HOLD);
  const ask = async (rates: readonly Rate[], use: string): Promise<number> =>
    rates.length === 0
      ? 0
      : take(
          rates.flatMap(({ name }) => [key("rate", name), key("hold", name)]),
          [use, ...rates.flatMap(({ limit, windowMs }) => [limit, windowMs])],
        );
  return {
    take: (rates) => ask(rates, randomUUID()),
    peek: (rates) => ask(rates, ""),
    async hold(name, ms) {
      await hold([key("hold", name)], [Math.max(1, Math.ceil(ms))]);
    },
  };
}

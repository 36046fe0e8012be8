import type { Redis } from "ioredis";
import { key } from "../redis/keys.ts";
import { script } from "../redis/script.ts";

export type Role = "all" | "bot" | "worker";

/** What one running process is set up with. It holds no secret. */
export interface Profile {
  readonly id: string;
  /** Its host and pid, as an operator would look for it. */
  readonly name: string;
  readonly role: Role;
  readonly wiki: string;
  readonly racers: readonly string[];
  readonly chats: readonly string[];
}

/** The processes that share this Redis now. */
export interface Processes {
  /** Says that a process is running, and gives all that are. */
  checkIn(profile: Profile): Promise<Profile[]>;
  checkOut(profile: Profile): Promise<void>;
  running(): Promise<Profile[]>;
}

const PROCESSES = key("processes");

/** Each checks in once a second. */
const GONE_AFTER_MS = 5000;

/** The list is kept through an outage of Redis that is this long. */
const KEEP_MS = 86_400_000;

/**
 * Each entry is scored by Redis's clock, which all machines share. An outage of Redis silences all
 * processes alike, so the first to come back gives the others time to.
 */
const CHECK_IN = `
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
if ARGV[1] then
  if now - (redis.call("ZSCORE", KEYS[1], ARGV[1]) or now) > ${GONE_AFTER_MS / 2} then
    for _, other in ipairs(redis.call("ZRANGE", KEYS[1], 0, -1)) do
      redis.call("ZADD", KEYS[1], now, other)
    end
  end
  redis.call("ZREMRANGEBYSCORE", KEYS[1], 0, now - ${GONE_AFTER_MS})
  redis.call("ZADD", KEYS[1], now, ARGV[1])
  redis.call("PEXPIRE", KEYS[1], ${KEEP_MS})
end
return redis.call("ZRANGEBYSCORE", KEYS[1], now - ${GONE_AFTER_MS}, "+inf")`;

export function createProcesses(redis: Redis): Processes {
  const checkIn = script<string[]>(redis, CHECK_IN);
  const ask = async (...args: string[]): Promise<Profile[]> =>
    (await checkIn([PROCESSES], args)).map((json) => JSON.parse(json));
  return {
    checkIn: (profile) => ask(JSON.stringify(profile)),
    async checkOut(profile) {
      await redis.zrem(PROCESSES, JSON.stringify(profile));
    },
    running: () => ask(),
  };
}

import type { Redis } from "ioredis";
import { LRUCache } from "lru-cache";
import type { Pause } from "../../core/games/game-type.ts";
import { Platform } from "../../core/place.ts";
import { key } from "../redis/keys.ts";
import { script } from "../redis/script.ts";

export const BEAT_MS = 1000;

/** A longer silence is an outage. */
const SILENCE_MS = 3 * BEAT_MS;
const OUTAGES_KEPT = 100;

export type Part = Platform | "worker";

interface Outages {
  readonly past: readonly Pause[];
  /** Silences that have not ended. Each runs up to now. */
  readonly ongoing: readonly Pause[];
}

/** When players could not play, so that their clocks can be stopped. */
export interface Presence {
  beat(part: Part, now: number): Promise<void>;
  /** The outages of a platform's bot, and of all workers at once. */
  outages(platform: Platform, now: number): Promise<Outages>;
  /** Whether a platform's bot has fallen silent since `at`. */
  stoppedSince(platform: Platform, at: number, now: number): Promise<boolean>;
}

/** Silence is measured on Redis's clock, which all machines share. */
const SILENCE = `
local time = redis.call("TIME")
local clock = time[1] * 1000 + math.floor(time[2] / 1000)
local silence = clock - (redis.call("GET", KEYS[1]) or clock)`;

const BEAT = `${SILENCE}
if silence > ${SILENCE_MS} then
  redis.call("LPUSH", KEYS[2], string.format("%d-%d", ARGV[1] - silence, ARGV[1]))
  redis.call("LTRIM", KEYS[2], 0, ${OUTAGES_KEPT - 1})
end
redis.call("SET", KEYS[1], clock)`;

const READ = `${SILENCE}
return {silence, redis.call("LRANGE", KEYS[2], 0, -1)}`;

export function presenceKeys(part: Part): [beat: string, outages: string] {
  return [key("beat", part), key("outages", part)];
}

export function createPresence(redis: Redis): Presence {
  const beat = script<null>(redis, BEAT);
  const read = script<[number, string[]]>(redis, READ);
  // Every click asks. An outage takes longer than this to begin.
  const recent = new LRUCache<Part, [number, string[]]>({
    max: 4,
    ttl: BEAT_MS / 4,
    fetchMethod: (part) => read(presenceKeys(part), []),
  });
  return {
    async beat(part, now) {
      await beat(presenceKeys(part), [now]);
    },
    async stoppedSince(platform, at, now) {
      const [silenceMs, past] = await recent.forceFetch(platform);
      const isSilent = silenceMs > SILENCE_MS && now - silenceMs > at;
      return isSilent || past.map(readPause).some(({ from }) => at < from && from <= now);
    },
    async outages(platform, now) {
      const parts = await Promise.all([recent.forceFetch(platform), recent.forceFetch("worker")]);
      return {
        past: parts
          .flatMap(([, past]) => past.map(readPause))
          // One that is yet to begin was noted by a clock that was wrong.
          .filter(({ from }) => from <= now),
        ongoing: parts
          .filter(([silenceMs]) => silenceMs > SILENCE_MS)
          .map(([silenceMs]) => ({ from: now - silenceMs, to: now })),
      };
    },
  };
}

export function readPause(written: string): Pause {
  const [from = 0, to = 0] = written.split("-").map(Number);
  return { from, to };
}

/** Whether any process has beaten its heart just now. */
export async function isAnyoneUp(redis: Redis): Promise<boolean> {
  const [seconds] = await redis.time();
  const beats = await redis.mget(
    [...Platform.options, "worker" as const].map((part) => presenceKeys(part)[0]),
  );
  return beats.some((at) => Math.abs(Number(seconds) * 1000 - Number(at)) < SILENCE_MS);
}

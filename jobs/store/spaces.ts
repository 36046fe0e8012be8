import type { Redis } from "ioredis";
import { SpaceSettings } from "../../core/games/space-settings.ts";
import { spaceKey } from "../redis/keys.ts";
import { script } from "../redis/script.ts";
import { historyKey } from "./history.ts";
import { logKey } from "./logs.ts";
import { storedSpaces } from "./scan.ts";

export interface Spaces {
  settings(space: string): Promise<SpaceSettings>;
  /** Writes the given settings and no others. Undefined puts one back to its default. */
  change(space: string, changes: Partial<SpaceSettings>): Promise<void>;
  /** The id of the last daily that finished: the space's, or a channel's own. */
  lastDaily(space: string, channel?: string): Promise<string | undefined>;
  setLastDaily(space: string, day: number, game: string, channel?: string): Promise<void>;
  /** Marks days whose daily was broken, so that missing them costs no streak. */
  forgive(space: string, days: readonly number[]): Promise<void>;
  forgiven(space: string): Promise<number[]>;
  /** Every space that has stored anything. */
  stored(): Promise<Set<string>>;
  /** Deletes everything that a space has stored. */
  purge(space: string): Promise<void>;
}

/** A later day than any time zone has reached is from a clock that was wrong. */
const SET_LAST = `
redis.call("ZREMRANGEBYSCORE", KEYS[1], ARGV[1] + 3, "+inf")
redis.call("ZADD", KEYS[1], ARGV[1], ARGV[2])
redis.call("ZREMRANGEBYRANK", KEYS[1], 0, -2)`;

export function lastDailyKey(space: string, channel?: string): string {
  return spaceKey(space, channel === undefined ? "last-daily" : `last-daily:${channel}`);
}

export function createSpaces(redis: Redis): Spaces {
  const setLast = script<null>(redis, SET_LAST);
  return {
    async settings(space) {
      const stored = Object.entries(await redis.hgetall(spaceKey(space, "settings")));
      const given = stored.map(([name, json]) => [name, JSON.parse(json) ?? undefined]);
      return SpaceSettings.parse(Object.fromEntries(given));
    },
    async change(space, changes) {
      const fields = Object.entries(changes).flatMap(([name, value]) => [
        name,
        JSON.stringify(value ?? null),
      ]);
      await redis.hset(spaceKey(space, "settings"), ...fields);
    },
    lastDaily: async (space, channel) =>
      (await redis.zrange(lastDailyKey(space, channel), -1, -1))[0],
    async setLastDaily(space, day, game, channel) {
      await setLast([lastDailyKey(space, channel)], [day, game]);
    },
    async forgive(space, days) {
      if (days.length > 0) await redis.sadd(spaceKey(space, "forgiven"), ...days);
    },
    forgiven: async (space) => (await redis.smembers(spaceKey(space, "forgiven"))).map(Number),

    stored: () => storedSpaces(redis),
    async purge(space) {
      // Logs that are in none of these lists expire by themselves.
      for (const list of [spaceKey(space, "results"), historyKey(space), spaceKey(space, "open")]) {
        for await (const games of redis.zscanStream(list)) {
          const ids: string[] = games.filter((_: string, i: number) => i % 2 === 0);
          if (ids.length > 0) await redis.unlink(ids.map(logKey));
        }
      }
      for await (const keys of redis.scanStream({ match: spaceKey(space, "*"), count: 1000 })) {
        if (keys.length > 0) await redis.unlink(keys);
      }
    },
  };
}

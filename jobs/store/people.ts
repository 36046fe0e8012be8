import type { Redis } from "ioredis";
import { spaceKey, WORKING_DATA_MS } from "../redis/keys.ts";
import { script } from "../redis/script.ts";
import { newPlayerId } from "./ids.ts";

export interface Person {
  /** The platform's id. */
  readonly user: string;
  readonly name: string;
  /** The platform would not give their name, so this is only their handle. */
  readonly isHandle?: boolean;
}

/** The only link between a platform's user and the opaque id that logs and standings use. */
export interface People {
  /** The user's player id, made if need be. Their name is brought up to date, but not to a handle. */
  enrol(space: string, person: Person): Promise<string>;
  find(space: string, user: string): Promise<string | undefined>;
  names(space: string, players: readonly string[]): Promise<Map<string, string>>;
  /** The platform's ids of these players, for mentions. */
  users(space: string, players: readonly string[]): Promise<Map<string, string>>;
  /** The players whom the morning post mentions. */
  reminded(space: string): Promise<string[]>;
  remind(space: string, player: string, on: boolean): Promise<void>;
  /** Whether a player's panel shows an article's text, and not its list of links. */
  reads(space: string, player: string): Promise<boolean>;
  setReads(space: string, player: string, on: boolean): Promise<void>;
  erase(space: string, user: string): Promise<void>;
  /** Keeps a keyed hash of someone who erased their data after moving in a race, until it closes. */
  noteErasedFrom(space: string, race: string, trace: string): Promise<void>;
  wasErasedFrom(space: string, race: string, trace: string): Promise<boolean>;
  dropErasedFrom(space: string, race: string): Promise<void>;
}

const ENROL = `
if redis.call("HSETNX", KEYS[1], ARGV[1], ARGV[2]) == 1 then
  redis.call("HSET", KEYS[3], ARGV[2], ARGV[1])
end
local player = redis.call("HGET", KEYS[1], ARGV[1])
if redis.call("HGET", KEYS[2], player) ~= ARGV[3] then redis.call(ARGV[4], KEYS[2], player, ARGV[3]) end
return player`;

const ERASE = `
local player = redis.call("HGET", KEYS[1], ARGV[1])
if not player then return end
redis.call("HDEL", KEYS[2], player)
redis.call("HDEL", KEYS[3], player)
redis.call("SREM", KEYS[4], player)
redis.call("SREM", KEYS[5], player)
redis.call("HDEL", KEYS[1], ARGV[1])`;

export function createPeople(redis: Redis): People {
  const enrol = script<string>(redis, ENROL);
  const erase = script<null>(redis, ERASE);
  const keysOf = (space: string): string[] =>
    ["players", "names", "users", "reminded", "readers"].map((name) => spaceKey(space, name));
  const lookUp =
    (hash: string): People["names"] =>
    async (space, players) => {
      const found = players.length ? await redis.hmget(spaceKey(space, hash), ...players) : [];
      return new Map(players.flatMap((id, i) => (found[i] ? [[id, found[i]]] : [])));
    };
  return {
    enrol: (space, { user, name, isHandle }) =>
      enrol(keysOf(space), [user, newPlayerId(), name, isHandle ? "HSETNX" : "HSET"]),
    find: async (space, user) => (await redis.hget(spaceKey(space, "players"), user)) ?? undefined,
    names: lookUp("names"),
    users: lookUp("users"),
    reminded: (space) => redis.smembers(spaceKey(space, "reminded")),
    async remind(space, player, on) {
      await redis[on ? "sadd" : "srem"](spaceKey(space, "reminded"), player);
    },
    reads: async (space, player) =>
      (await redis.sismember(spaceKey(space, "readers"), player)) === 1,
    async setReads(space, player, on) {
      await redis[on ? "sadd" : "srem"](spaceKey(space, "readers"), player);
    },
    async erase(space, user) {
      await erase(keysOf(space), [user]);
    },
    async noteErasedFrom(space, race, trace) {
      const erased = spaceKey(space, "erased", race);
      // It lapses by itself if the race closed in the same moment.
      await redis.multi().sadd(erased, trace).pexpire(erased, WORKING_DATA_MS).exec();
    },
    wasErasedFrom: async (space, race, trace) =>
      (await redis.sismember(spaceKey(space, "erased", race), trace)) === 1,
    async dropErasedFrom(space, race) {
      await redis.del(spaceKey(space, "erased", race));
    },
  };
}

import type { Redis } from "ioredis";
import type { Course } from "../../core/course/course.ts";
import { type Game, typeOf } from "../../core/games/index.ts";
import { spaceOf } from "../../core/place.ts";
import { spaceKey, WORKING_DATA_MS } from "../redis/keys.ts";
import { script } from "../redis/script.ts";
import { AGENDA, RECHECK_MS } from "./agenda.ts";
import { digest } from "./ids.ts";
import { logKey, writeEvent } from "./logs.ts";
import { pinsKey } from "./pins.ts";

type Ends = Pick<Course, "start" | "target" | "lang">;

export type Clash =
  | { readonly over: "channel" | "course"; readonly holder: string }
  /** The space knows the course, so the race can only be opened just for fun. */
  | { readonly over: "known" };

/**
 * Which games are open in a space, what each holds, and which courses the space knows. A claim
 * whose game has no log, since that was deleted or set aside, is cleared by whoever meets it.
 */
export interface Claims {
  /**
   * Begins a game's log, and its pins, unless another game holds something that it needs. If the
   * log has begun already, nothing is written.
   */
  open(game: Game, events: readonly object[], pins?: readonly string[]): Promise<Clash | undefined>;
  /** Notes who has seen a closed game's course, and then frees what the game held. */
  release(game: Game): Promise<void>;
  openGames(space: string): Promise<string[]>;
  holder(space: string, claim: string): Promise<string | undefined>;
  /** The games that hold a daily's claim. */
  dailies(space: string): Promise<string[]>;
  /** Whether the channel has been shown any of this course or, given a player, they have. */
  isKnown(space: string, course: Ends, player?: string): Promise<boolean>;
  /** Notes that a player was shown some of a course that they did not run. */
  noteKnown(space: string, course: Ends, player: string): Promise<void>;
  /** The daily that counts for a player on a day: the first that this was asked about. */
  firstDaily(space: string, day: number, player: string, claim: string): Promise<string>;
}

/** For the space's daily, or for a channel's own. */
export function dailyClaim(channel?: string): string {
  return channel === undefined ? "daily" : `daily:${channel}`;
}

export function channelClaim(channel: string): string {
  return `channel:${channel}`;
}

export function courseClaim({ lang, start, target }: Ends): string {
  return `course:${digest(JSON.stringify([lang, start, target]))}`;
}

export function targetClaim({ lang, target }: Omit<Ends, "start">): string {
  return `target:${digest(JSON.stringify([lang, target]))}`;
}

export function claimsOf(game: Game): string[] {
  const { daily, channel, course } = typeOf(game).holds(game);
  return [
    daily && dailyClaim(daily.channel),
    channel && channelClaim(game.place.channel),
    course?.held && courseClaim(course.ends),
    course?.targetHeld && targetClaim(course.ends),
  ].filter((claim) => typeof claim === "string");
}

/** The entries of a space's set of seen courses that a game has earned so far. */
function seenEntries(game: Game): string[] {
  const { course } = typeOf(game).holds(game);
  if (!course) return [];
  const claim = courseClaim(course.ends);
  return course.knownTo === "all" ? [claim] : course.knownTo.map((player) => `${claim}:${player}`);
}

const LIVE_HOLDER = `
local claims, seen, open = unpack(KEYS)
local function exists(id) return redis.call("EXISTS", "${logKey("")}" .. id) == 1 end
local function holderOf(claim)
  local holder = redis.call("HGET", claims, claim)
  if not holder or exists(holder) then return holder end
  local all = redis.call("HGETALL", claims)
  for i = 1, #all, 2 do
    if all[i + 1] == holder then redis.call("HDEL", claims, all[i]) end
  end
  redis.call("ZREM", open, holder)
end`;

const HOLDER = `${LIVE_HOLDER}
return holderOf(ARGV[1])`;

const OPEN_GAMES = `${LIVE_HOLDER}
local ids = {}
for _, id in ipairs(redis.call("ZRANGE", open, 0, -1)) do
  if exists(id) then ids[#ids + 1] = id else
    redis.call("ZREM", open, id)
    for _, claim in ipairs(redis.call("HKEYS", claims)) do holderOf(claim) end
  end
end
return ids`;

const OPEN = `${LIVE_HOLDER}
local log, agenda, pins = KEYS[4], KEYS[5], KEYS[6]
local game = cjson.decode(ARGV[1])
if exists(game.id) then return nil end
for _, claim in ipairs(game.needs) do
  local holder = holderOf(claim)
  if holder then return {claim, holder} end
end
if game.fresh and redis.call("SISMEMBER", seen, game.fresh) == 1 then return {"known"} end
for _, entry in ipairs(game.seen) do redis.call("SADD", seen, entry) end
for _, claim in ipairs(game.takes) do redis.call("HSET", claims, claim, game.id) end
redis.call("RPUSH", log, unpack(cjson.decode(ARGV[2])))
if #ARGV > 4 then
  redis.call("HSET", pins, unpack(ARGV, 5))
  redis.call("PEXPIRE", pins, ${WORKING_DATA_MS})
end
redis.call("ZADD", open, ARGV[3], game.id)
redis.call("ZADD", agenda, ARGV[4], game.id)`;

const RELEASE = `
local claims, seen, open = unpack(KEYS)
local game = cjson.decode(ARGV[1])
for _, entry in ipairs(game.seen) do redis.call("SADD", seen, entry) end
for _, claim in ipairs(game.takes) do
  if redis.call("HGET", claims, claim) == game.id then redis.call("HDEL", claims, claim) end
end
redis.call("ZREM", open, game.id)`;

export function createClaims(redis: Redis): Claims {
  const open = script<[string, string] | null>(redis, OPEN);
  const release = script<null>(redis, RELEASE);
  const holder = script<string | null>(redis, HOLDER);
  const openGames = script<string[]>(redis, OPEN_GAMES);
  const keysOf = (space: string): string[] =>
    ["claims", "seen", "open"].map((name) => spaceKey(space, name));

  return {
    async open(game, events, pins = []) {
      const { id, at, place } = game;
      const { course } = typeOf(game).holds(game);
      const takes = claimsOf(game);
      const terms = {
        id,
        takes,
        needs: course ? [...takes, courseClaim(course.ends), targetClaim(course.ends)] : takes,
        fresh: course?.mustBeFresh ? courseClaim(course.ends) : undefined,
        seen: seenEntries(game),
      };
      const clash = await open(
        [...keysOf(spaceOf(place)), logKey(id), AGENDA, pinsKey(id)],
        [
          JSON.stringify(terms),
          JSON.stringify(events.map((event) => writeEvent(typeOf(game).events.parse(event)))),
          at,
          at + RECHECK_MS,
          ...pins,
        ],
      );
      if (!clash) return undefined;
      const [claim, holder] = clash;
      if (claim === "known") return { over: claim };
      return { over: claim === channelClaim(place.channel) ? "channel" : "course", holder };
    },

    async release(game) {
      const terms = { id: game.id, takes: claimsOf(game), seen: seenEntries(game) };
      await release(keysOf(spaceOf(game.place)), [JSON.stringify(terms)]);
    },

    openGames: (space) => openGames(keysOf(space), []),

    holder: async (space, claim) => (await holder(keysOf(space), [claim])) ?? undefined,

    async dailies(space) {
      const held = Object.entries(await redis.hgetall(spaceKey(space, "claims")));
      return held.flatMap(([claim, game]) => (claim.startsWith(dailyClaim()) ? game : []));
    },

    async isKnown(space, course, player) {
      const entry = [courseClaim(course), player].filter(Boolean).join(":");
      return (await redis.sismember(spaceKey(space, "seen"), entry)) === 1;
    },

    async noteKnown(space, course, player) {
      await redis.sadd(spaceKey(space, "seen"), `${courseClaim(course)}:${player}`);
    },

    async firstDaily(space, day, player, claim) {
      const key = spaceKey(space, `first-daily:${day}:${player}`);
      await redis.set(key, claim, "PX", WORKING_DATA_MS, "NX");
      return (await redis.get(key)) ?? claim;
    },
  };
}

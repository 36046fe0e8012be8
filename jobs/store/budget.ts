import type { Redis } from "ioredis";
import { dateOf, utcDay } from "../../core/calendar.ts";
import { type Place, spaceOf } from "../../core/place.ts";
import { key, WORKING_DATA_MS } from "../redis/keys.ts";
import { script } from "../redis/script.ts";

export interface Caps {
  readonly spaceUsd: number;
  readonly totalUsd: number;
}

/** A game spends from the UTC day on which it opened. */
export interface Spender {
  readonly id: string;
  readonly type: string;
  readonly at: number;
  readonly place: Place;
}

/** A cap that has no room for a game. */
export interface Cap {
  readonly of: "total" | "space";
  /** How much of the cap this type of game may use, from 0 to 1. */
  readonly share: number;
  /** What that share comes to in a whole day. */
  readonly dayUsd: number;
  readonly needUsd: number;
}

/**
 * A game is admitted only if the most that it could cost still fits under the caps. That sum is set
 * aside until the game's models are done, so nothing admitted is ever cut short.
 */
export interface Budget {
  /** Gives the cap that is in the way, if any. With no caps, as for the daily, nothing is. */
  reserve(spender: Spender, usd: number, caps: Caps | undefined): Promise<Cap | undefined>;
  /** Books money that was really spent. It comes out of what was set aside, while that lasts. */
  charge(spender: Spender, usd: number): Promise<void>;
  release(spender: Spender): Promise<void>;
}

/** How much of a space's cap each type of game may use, where that is not all. */
const SHARES: Readonly<Record<string, number>> = { hunt: 0.5 };

/** Sums are whole billionths of a dollar, so that they add up exactly. */
function units(usd: number): number {
  return Math.ceil(usd * 1e9);
}

const BOOK = `
local game, amount = ARGV[1], tonumber(ARGV[2])
local function book(change)
  for i = 3, #ARGV, 2 do redis.call("HINCRBY", KEYS[1], ARGV[i], string.format("%d", change)) end
  redis.call("PEXPIRE", KEYS[1], ${WORKING_DATA_MS})
end
local held = tonumber(redis.call("HGET", KEYS[1], game) or 0)`;

const RESERVE = `${BOOK}
if held > 0 then return nil end
for i = 3, #ARGV, 2 do
  local cap = tonumber(ARGV[i + 1])
  if cap >= 0 and (redis.call("HGET", KEYS[1], ARGV[i]) or 0) + amount > cap then return (i - 3) / 2 end
end
redis.call("HSET", KEYS[1], game, ARGV[2])
book(amount)`;

const CHARGE = `${BOOK}
local covered = math.min(held, amount)
if covered > 0 then redis.call("HINCRBY", KEYS[1], game, string.format("%d", -covered)) end
book(amount - covered)`;

const RELEASE = `${BOOK}
if redis.call("HDEL", KEYS[1], game) == 1 then book(0 - held) end`;

type Booking = (spender: Spender, usd: number, caps?: Caps) => Promise<number | null>;

export function createBudget(redis: Redis): Budget {
  const booking = (lua: string): Booking => {
    const run = script<number | null>(redis, lua);
    return ({ id, type, at, place }, usd, caps) => {
      const limit = (capUsd: number | undefined, share = 1): number =>
        capUsd === undefined ? -1 : units(capUsd * share);
      const space = spaceOf(place);
      const accounts = ["total", limit(caps?.totalUsd), space, limit(caps?.spaceUsd)];
      if (type in SHARES) accounts.push(`${space}:${type}s`, limit(caps?.spaceUsd, SHARES[type]));
      return run([key("spending", dateOf(utcDay(at)))], [`game:${id}`, units(usd), ...accounts]);
    };
  };
  const reserve = booking(RESERVE);
  const charge = booking(CHARGE);
  const release = booking(RELEASE);
  return {
    async reserve(spender, usd, caps) {
      const blocking = usd > 0 ? await reserve(spender, usd, caps) : null;
      if (blocking === null || !caps) return undefined;
      const share = SHARES[spender.type] ?? 1;
      const all: Cap[] = [
        { of: "total", share: 1, dayUsd: caps.totalUsd, needUsd: usd },
        { of: "space", share: 1, dayUsd: caps.spaceUsd, needUsd: usd },
        { of: "space", share, dayUsd: caps.spaceUsd * share, needUsd: usd },
      ];
      return all.findLast(({ dayUsd }) => usd > dayUsd) ?? all[blocking];
    },
    async charge(spender, usd) {
      if (usd > 0) await charge(spender, usd);
    },
    async release(spender) {
      await release(spender, 0);
    },
  };
}

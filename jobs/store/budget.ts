import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import { dateOf, utcDay } from "../../core/calendar.ts";
import { type Game, typeOf } from "../../core/games/index.ts";
import type { Quote } from "../../core/models/tariff.ts";
import { spaceOf } from "../../core/place.ts";
import { key, WORKING_DATA_MS } from "../redis/keys.ts";
import { script } from "../redis/script.ts";

export interface Caps {
  readonly spaceUsd: number;
  readonly totalUsd: number;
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
 * A game is admitted only if what it is likely to cost at most fits under the caps, and that sum is
 * set aside until its models are done. Each call is then checked too, since prices can be wrong.
 * A game spends from the UTC day on which it opened.
 */
export interface Budget {
  /** Gives the cap that is in the way, if any. With no caps, as for the daily, nothing is set aside. */
  reserve(game: Game, usd: number, caps: Caps | undefined): Promise<Cap | undefined>;
  /** Holds money for one call, by the rule of `Ledger`. The function books what it really cost. */
  hold(game: Game, quote: Quote, caps: Caps): Promise<Booking | "wait" | "full">;
  release(game: Game): Promise<void>;
}

type Booking = (usd: number) => Promise<void>;

/** What a call holds is a lease. It is renewed, so that a crash soon frees it. */
const LEASE_MS = 9000;

/** Sums are whole billionths of a dollar, so that they add up exactly. */
function units(usd: number): number {
  return Math.ceil(usd * 1e9);
}

/**
 * KEYS are a day's hash, and its leases by their expiry. ARGV ends with each account and its cap.
 * In the hash, an account's own field is what is spent or set aside. "aside:" is the part that is
 * set aside, and "held:" and "turn:" add up its leases. A call is booked at its likely cost as it
 * starts, so that a crash does not lose it.
 */
const ACCOUNTS = `
local game, lease, first, second = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function get(field) return tonumber(redis.call("HGET", KEYS[1], field) or 0) end
local function add(field, change) redis.call("HINCRBY", KEYS[1], field, string.format("%d", change)) end
local reserve = get(game)
local function book(spent, aside)
  if aside ~= 0 then add(game, aside) end
  for i = 5, #ARGV, 2 do
    add(ARGV[i], spent + aside)
    add("aside:" .. ARGV[i], aside)
  end
  redis.call("PEXPIRE", KEYS[1], ${WORKING_DATA_MS})
end
local function inTheWay(amount)
  for i = 5, #ARGV, 2 do
    if get(ARGV[i]) + amount > tonumber(ARGV[i + 1]) then return (i - 5) / 2 end
  end
end
local function free(lease)
  if redis.call("ZREM", KEYS[2], lease) == 0 then return end
  for field, amount in pairs(cjson.decode(lease).holds) do add(field, 0 - amount) end
end`;

const RESERVE = `${ACCOUNTS}
local amount = first
if reserve > 0 then return nil end
local blocking = inTheWay(amount)
if blocking then return blocking end
book(0, amount)`;

const HOLD = `${ACCOUNTS}
local likely, most = first, second
for _, lapsed in ipairs(redis.call("ZRANGEBYSCORE", KEYS[2], 0, now)) do free(lapsed) end
if inTheWay(likely - reserve) then return "full" end
local holds = {}
for i = 5, #ARGV, 2 do
  local account = ARGV[i]
  local spent = get(account) - math.max(reserve, get("aside:" .. account))
  local room = ARGV[i + 1] - spent - get("held:" .. account)
  if most >= 0 and 2 * most <= room then holds["held:" .. account] = string.format("%d", most - likely)
  elseif likely <= room and get("turn:" .. account) == 0 then holds["turn:" .. account] = "1"
  else return "wait" end
end
for field, amount in pairs(holds) do add(field, amount) end
lease = cjson.encode({ id = lease, holds = holds })
redis.call("ZADD", KEYS[2], now + ${LEASE_MS}, lease)
redis.call("PEXPIRE", KEYS[2], ${WORKING_DATA_MS})
local covered = math.min(reserve, likely)
book(likely, 0 - covered)
return { lease, covered }`;

const RENEW = `${ACCOUNTS}
redis.call("ZADD", KEYS[2], "XX", now + ${LEASE_MS}, lease)`;

const SETTLE = `${ACCOUNTS}
local unbooked, unused = first, second
local isSetAside = redis.call("HEXISTS", KEYS[1], game) == 1
book(unbooked, isSetAside and math.max(unused, 0 - reserve) or 0)
free(lease)`;

const RELEASE = `${ACCOUNTS}
if reserve > 0 then book(0, 0 - reserve) end
redis.call("HDEL", KEYS[1], game)`;

type Held = "wait" | "full" | [lease: string, covered: number];

interface Account extends Omit<Cap, "needUsd"> {
  readonly field: string;
}

function accountsOf(game: Game, { totalUsd, spaceUsd }: Caps): Account[] {
  const space = spaceOf(game.place);
  const share = typeOf(game).budgetShare ?? 1;
  const own: Account = {
    field: `${space}:${game.type}s`,
    of: "space",
    share,
    dayUsd: spaceUsd * share,
  };
  return [
    { field: "total", of: "total", share: 1, dayUsd: totalUsd },
    { field: space, of: "space", share: 1, dayUsd: spaceUsd },
    ...(share < 1 ? [own] : []),
  ];
}

export function createBudget(redis: Redis): Budget {
  const reserve = script<number | null>(redis, RESERVE);
  const hold = script<Held>(redis, HOLD);
  const settle = script<null>(redis, SETTLE);
  const release = script<null>(redis, RELEASE);
  const renew = script<null>(redis, RENEW);

  function run<Result>(
    lua: ReturnType<typeof script<Result>>,
    game: Game,
    caps: Caps,
    [first = 0, second = 0]: readonly number[],
    lease = "",
  ): Promise<Result> {
    const accounts = accountsOf(game, caps).flatMap(({ field, dayUsd }) => [field, units(dayUsd)]);
    const day = dateOf(utcDay(game.at));
    const keys = [key("spending", day), key("paid-calls", day)];
    return lua(keys, [`game:${game.id}`, lease, first, second, ...accounts]);
  }

  return {
    async reserve(game, needUsd, caps) {
      if (!caps || needUsd === 0) return undefined;
      const blocking = await run(reserve, game, caps, [units(needUsd)]);
      if (blocking === null) return undefined;
      const accounts = accountsOf(game, caps);
      const account = accounts.findLast(({ dayUsd }) => needUsd > dayUsd) ?? accounts[blocking];
      return account && { ...account, needUsd };
    },
    async hold(game, { mostUsd, likelyUsd }, caps) {
      const likely = units(likelyUsd);
      const most = Number.isFinite(mostUsd) ? units(mostUsd) : -1;
      const held = await run(hold, game, caps, [likely, most], randomUUID());
      if (typeof held === "string") return held;
      const [lease, covered] = held;
      // If Redis is away, the booking below says so.
      const keep = (): Promise<unknown> => run(renew, game, caps, [], lease).catch(() => {});
      const renewing = setInterval(keep, LEASE_MS / 3).unref();
      return async (usd) => {
        clearInterval(renewing);
        await run(settle, game, caps, [units(usd) - likely, covered - units(usd)], lease);
      };
    },
    async release(game) {
      await run(release, game, { spaceUsd: 0, totalUsd: 0 }, []);
    },
  };
}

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

/** Held by the one call whose cost has no bound. It is renewed, so that a crash soon frees it. */
const TURN_MS = 9000;

/** Sums are whole billionths of a dollar, so that they add up exactly. */
function units(usd: number): number {
  return Math.ceil(usd * 1e9);
}

/** An account's sum is what is spent, set aside and held. ARGV ends with each account and its cap. */
const ACCOUNTS = `
local game, turn, first, second, third = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5])
local reserve = tonumber(redis.call("HGET", KEYS[1], game) or 0)
local function add(field, change) redis.call("HINCRBY", KEYS[1], field, string.format("%d", change)) end
local function book(change)
  for i = 6, #ARGV, 2 do add(ARGV[i], change) end
  redis.call("PEXPIRE", KEYS[1], ${WORKING_DATA_MS})
end
local function inTheWay(amount)
  for i = 6, #ARGV, 2 do
    if (redis.call("HGET", KEYS[1], ARGV[i]) or 0) + amount > tonumber(ARGV[i + 1]) then return (i - 6) / 2 end
  end
end`;

const RESERVE = `${ACCOUNTS}
local amount = first
if reserve > 0 then return nil end
local blocking = inTheWay(amount)
if blocking then return blocking end
add(game, amount)
book(amount)`;

const HOLD = `${ACCOUNTS}
local most, likely = first, second
local function hold(amount, alone)
  local covered = math.min(reserve, amount)
  if covered > 0 then add(game, 0 - covered) end
  book(amount - covered)
  return { amount, covered, alone }
end
if most >= 0 and (most <= reserve or not inTheWay(most - reserve)) then return hold(most, 0) end
if redis.call("EXISTS", KEYS[2]) == 1 then return "wait" end
if inTheWay(math.max(0, likely - reserve)) then return "full" end
redis.call("SET", KEYS[2], turn, "PX", ${TURN_MS})
return hold(likely, 1)`;

const SETTLE = `${ACCOUNTS}
local held, covered, cost = first, second, third
local left = math.max(0, reserve + covered - cost)
if redis.call("HEXISTS", KEYS[1], game) == 1 then add(game, left - reserve) else left = 0 end
book(cost - held + left - reserve)
if redis.call("GET", KEYS[2]) == turn then redis.call("DEL", KEYS[2]) end`;

const RELEASE = `${ACCOUNTS}
if redis.call("HDEL", KEYS[1], game) == 1 then book(0 - reserve) end`;

type Held = "wait" | "full" | [amount: number, covered: number, alone: 0 | 1];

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
  const turnKey = key("unbounded-call");

  function run<Result>(
    lua: ReturnType<typeof script<Result>>,
    game: Game,
    caps: Caps,
    [first = 0, second = 0, third = 0]: readonly number[],
    turn = "",
  ): Promise<Result> {
    const accounts = accountsOf(game, caps).flatMap(({ field, dayUsd }) => [field, units(dayUsd)]);
    const keys = [key("spending", dateOf(utcDay(game.at))), turnKey];
    return lua(keys, [`game:${game.id}`, turn, first, second, third, ...accounts]);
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
      const turn = randomUUID();
      const most = mostUsd === undefined ? -1 : units(mostUsd);
      const held = await run(hold, game, caps, [most, units(likelyUsd)], turn);
      if (typeof held === "string") return held;
      const [amount, covered, alone] = held;
      // If Redis is away, the booking below says so.
      const renew = (): Promise<unknown> => redis.pexpire(turnKey, TURN_MS).catch(() => {});
      const renewing = alone ? setInterval(renew, TURN_MS / 3).unref() : undefined;
      return async (usd) => {
        clearInterval(renewing);
        await run(settle, game, caps, [amount, covered, units(usd)], turn);
      };
    },
    async release(game) {
      await run(release, game, { spaceUsd: 0, totalUsd: 0 }, []);
    },
  };
}

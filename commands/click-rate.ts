import { LRUCache } from "lru-cache";
import { spaceOf } from "../core/place.ts";
import { sentences } from "../core/words/text.ts";
import type { Caller } from "./command.ts";
import { Refused, tryAgainIn } from "./refusals.ts";
import { INPUT_WORDS as WORDS } from "./table/words.ts";

/** A burst, and then one every so often. A move lengthens a log; typing a search clicks at each key. */
const CLICK_RATES = {
  move: { burst: 40, everyMs: 2000 },
  other: { burst: 200, everyMs: 100 },
};

/** Refuses a click that comes faster than anyone plays. */
type ClickRate = (caller: Caller, sort: keyof typeof CLICK_RATES) => void;

/** One process takes all the clicks, so it counts them itself and spares each a write to Redis. */
export function createClickRate(now: () => number): ClickRate {
  const restedAt = new LRUCache<string, number>({ max: 100_000 });
  return ({ place, user }, sort) => {
    const { burst, everyMs } = CLICK_RATES[sort];
    const who = `${sort}:${spaceOf(place)}:${user}`;
    // The bound matters only if the clock has been put back.
    const owedMs = Math.min(Math.max(0, (restedAt.get(who) ?? 0) - now()), burst * everyMs);
    const waitMs = owedMs - (burst - 1) * everyMs;
    restedAt.set(who, now() + owedMs + (waitMs > 0 ? 0 : everyMs));
    if (waitMs > 0)
      throw new Refused("too-fast", sentences(WORDS.tooManyClicks, tryAgainIn(waitMs)));
  };
}

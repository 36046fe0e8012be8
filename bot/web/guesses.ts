import { hash, timingSafeEqual } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Text } from "../../core/words/text.ts";
import { fail, type RequestContext } from "./context.ts";
import { browserIdOf } from "./visitor.ts";

const WINDOW_MS = 60_000;
const KEYS_KEPT = 10_000;

/**
 * Gives `isRight`, and counts a wrong guess under each key of `limits`. Once one of them has had
 * its number in a minute, it fails the request, right or wrong.
 */
type GuessLimit = (limits: ReadonlyMap<string, number>, isRight: boolean) => boolean;

export function createGuessLimit(now: () => number, refusal: Text): GuessLimit {
  const misses = new LRUCache<string, number[]>({ max: KEYS_KEPT });
  const recent = (key: string): number[] =>
    (misses.get(key) ?? []).filter((at) => at > now() - WINDOW_MS);
  return (limits, isRight) => {
    if ([...limits].some(([key, limit]) => recent(key).length >= limit)) {
      fail(429, refusal);
    }
    if (!isRight) for (const key of limits.keys()) misses.set(key, [...recent(key), now()]);
    return isRight;
  };
}

/** Tells one browser from another, as far as a request can. */
export function guesserOf(c: RequestContext): string {
  const { remoteAddress } = c.env.incoming.socket;
  return hash("sha256", [remoteAddress, c.req.header("x-forwarded-for"), browserIdOf(c)].join());
}

export function isSameSecret(a: string, b: string): boolean {
  return timingSafeEqual(hash("sha256", a, "buffer"), hash("sha256", b, "buffer"));
}

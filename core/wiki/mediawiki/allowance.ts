import { setTimeout as sleep } from "node:timers/promises";
import type { Priority } from "../wiki.ts";
import type { Quota, RateCounter, Release } from "./meter.ts";

/** Wikimedia allows 200 a minute per contact, across all languages. */
const USUAL_ALLOWANCE = 200;
export const WIKIMEDIA_REQUESTS_PER_MINUTE = 180;

/** A big page that Wikipedia has to render afresh takes several seconds. */
export const REQUEST_TIMEOUT_MS = 10_000;

/** Wikimedia asks for under 5 a second. The longer window absorbs the network's jitter. */
const BURST: Quota = { name: "wiki:second", limit: 4, windowMs: 1100 };
/** A place in flight lapses just after a request's time limit, in case its worker was killed. */
const IN_FLIGHT: Quota = { name: "wiki:flight", limit: 3, windowMs: REQUEST_TIMEOUT_MS + 1000 };
const ACTION_IN_FLIGHT: Quota = { ...IN_FLIGHT, name: "wiki:action", limit: 1 };
const LEASE_POLL_MS = 20;

/** How full the minute may get before a request of each priority waits. Only racers use all of it. */
const SHARES: Readonly<Record<Priority, number>> = {
  racer: 1,
  player: 0.85,
  setup: 0.7,
  spare: 0.4,
};
/** A new race is let in only if the allowance has room for the requests that set it up. */
const SETUP_REQUESTS = 3;

export type Api = "rest" | "action";

type Permit = { readonly release: Release } | { readonly retryAfterMs: number };

/** The requests that a wiki allows, shared out by priority. */
export interface Allowance {
  /** Waits up to `withinMs` for a turn. One that is further off is refused at once. */
  turn(api: Api, priority: Priority, withinMs: number): Promise<Permit>;
  /** Stops all requests for a while, as a 429 asks. */
  hold(ms: number): Promise<void>;
  roomInMs(priority?: Priority): Promise<number>;
}

/** With no `perMinute`, the only limit is the wiki's own 429s. */
export function createAllowance(meter: RateCounter, perMinute: number | undefined): Allowance {
  // The usual limits for a second and in flight would hold a larger allowance to 218 a minute.
  const scale = Math.ceil((perMinute ?? USUAL_ALLOWANCE) / USUAL_ALLOWANCE);
  const scaled = (quota: Quota): Quota => ({ ...quota, limit: quota.limit * scale });
  /** Spare requests leave one place to the others. */
  const forPriority = (quota: Quota, priority: Priority): Quota => ({
    ...quota,
    limit: scaled(quota).limit - (priority === "spare" ? 1 : 0),
  });
  const minute = (priority: Priority, less = 0): Quota => ({
    name: "wiki:minute",
    limit: Math.max(
      1,
      Math.floor((perMinute ?? Number.MAX_SAFE_INTEGER) * SHARES[priority]) - less,
    ),
    windowMs: 60_000,
  });

  async function tryTurn(api: Api, priority: Priority): Promise<Permit> {
    if (perMinute === undefined) {
      const heldMs = await meter.peek([minute(priority)]);
      return heldMs > 0 ? { retryAfterMs: heldMs } : { release: async () => {} };
    }
    const rates = [minute(priority), forPriority(BURST, priority)];
    const release = await meter.lease([
      forPriority(IN_FLIGHT, priority),
      ...(api === "action" ? [scaled(ACTION_IN_FLIGHT)] : []),
    ]);
    if (!release) return { retryAfterMs: Math.max(LEASE_POLL_MS, await meter.peek(rates)) };
    const waitMs = await meter.take(rates);
    if (waitMs === 0) return { release };
    await release();
    return { retryAfterMs: waitMs };
  }

  return {
    async turn(api, priority, withinMs) {
      const deadline = performance.now() + withinMs;
      for (;;) {
        const turn = await tryTurn(api, priority);
        if ("release" in turn || performance.now() + turn.retryAfterMs > deadline) return turn;
        // Lower priorities check less often, so that a freed turn goes to a race.
        await sleep(turn.retryAfterMs + (1 - SHARES[priority]) * LEASE_POLL_MS);
      }
    },
    hold: (ms) => meter.hold(minute("racer").name, ms),
    roomInMs: (priority = "setup") =>
      meter.peek([
        minute(priority, SETUP_REQUESTS - 1),
        // The limit for each second counts too, or a burst of new races would delay the open ones.
        ...(priority === "spare" && perMinute ? [forPriority(BURST, priority)] : []),
      ]),
  };
}

import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { type Failure, RETRY_FOR_MS, ServiceError } from "./service-error.ts";

export interface RetryPolicy {
  readonly firstDelayMs: number;
  /** How long one call may go on being tried, time-outs included. */
  readonly totalMs: number;
  readonly signal?: AbortSignal | undefined;
  /** Called before each wait, so that a board or a terminal can say what it is waiting for. */
  readonly onWait?: ((failure: Failure, waitMs: number) => void | Promise<void>) | undefined;
}

export const RETRY_POLICY: RetryPolicy = { firstDelayMs: 500, totalMs: RETRY_FOR_MS };

const LONGEST_BACK_OFF_MS = 15_000;

/** Repeats a call with back-off while its service fails in a way that may pass. */
export function retrying<T>(call: () => Promise<T>, retry: RetryPolicy): Promise<T> {
  const { firstDelayMs, totalMs, signal } = retry;
  const giveUpAt = performance.now() + totalMs;
  return pRetry(() => call(), {
    retries: Infinity,
    minTimeout: firstDelayMs,
    maxTimeout: LONGEST_BACK_OFF_MS,
    signal,
    onFailedAttempt: () => signal?.throwIfAborted(),
    async shouldRetry({ error, retriesConsumed }) {
      if (!(error instanceof ServiceError && error.failure.transient)) return false;
      const backOffMs = Math.min(firstDelayMs * 2 ** retriesConsumed, LONGEST_BACK_OFF_MS);
      const waitMs = Math.max(backOffMs, error.failure.retryAfterMs ?? 0);
      if (performance.now() + waitMs > giveUpAt) return false;
      await retry.onWait?.(error.failure, waitMs);
      // p-retry waits out its own back-off, and knows nothing of Retry-After.
      await sleep(waitMs - backOffMs, undefined, { signal });
      return true;
    },
  });
}

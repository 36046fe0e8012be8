import { setTimeout as sleep } from "node:timers/promises";
import type { Charge } from "./cost.ts";
import { ModelError, type ModelSetup } from "./fault.ts";
import type { Quote } from "./tariff.ts";

/** One attempt at a model, not yet made. */
export interface PaidCall<T extends Charge> {
  readonly model: ModelSetup;
  quote(): Quote;
  make(signal: AbortSignal | undefined): Promise<T>;
}

/** Makes a call once there is money for it. With none, it fails as "overspent". */
export type Purse = <T extends Charge>(call: PaidCall<T>, signal?: AbortSignal) => Promise<T>;

/** Books what a call really cost, and frees what was held for it. */
export type Settle = (usd: number) => void;

/**
 * Holds money for a call. A call whose `mostUsd` fits under the caps may go beside others. Any
 * other needs room for its `likelyUsd`, and only one such call is under way at a time. So a cap is
 * passed by one call at most.
 */
type Ledger = (quote: Quote) => Promise<Settle | "wait" | "full">;

export const UNCAPPED: Purse = (call, signal) => call.make(signal);

const ASK_AGAIN_MS = 100;

/** A service may charge for an answer that never reached us, or that could not be read. */
const MAY_BE_CHARGED: readonly string[] = ["timed-out", "garbled", "declined"];

export function purseOn(ledger: Ledger): Purse {
  let underWay = 0;

  async function hold(call: PaidCall<Charge>, signal?: AbortSignal): Promise<Settle> {
    for (;;) {
      signal?.throwIfAborted();
      const verdict = await ledger(call.quote());
      if (typeof verdict === "function") {
        underWay++;
        return verdict;
      }
      // Calls under way hold more than they will cost, so there may be room when they end.
      if (verdict === "full" && underWay === 0) throw new ModelError(call.model, "overspent");
      await sleep(ASK_AGAIN_MS);
    }
  }

  return async (call, signal) => {
    const settle = await hold(call, signal);
    let usd = 0;
    try {
      const answer = await call.make(signal);
      usd = answer.costUsd;
      return answer;
    } catch (error) {
      const fault = error instanceof ModelError ? error.fault : undefined;
      const wasSent = fault && fault.status === undefined && MAY_BE_CHARGED.includes(fault.code);
      if (wasSent) usd = call.quote().likelyUsd;
      throw error;
    } finally {
      underWay--;
      settle(usd);
    }
  };
}

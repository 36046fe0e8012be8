import { setTimeout as sleep } from "node:timers/promises";
import type { Charge } from "./cost.ts";
import { ModelError, type ModelSetup } from "./fault.ts";
import type { Quote, Tariff, Tokens } from "./tariff.ts";

/** One attempt at a model, not yet made. */
export interface PaidCall<T extends Charge> {
  readonly model: ModelSetup & { readonly tariff: Tariff };
  /** Its likely size. */
  readonly tokens: Tokens;
  make(signal: AbortSignal | undefined): Promise<T>;
}

/** Makes a call once there is money for it. With none, it fails as "overspent". */
export type Purse = <T extends Charge>(call: PaidCall<T>, signal?: AbortSignal) => Promise<T>;

/** Books what a call really cost, and frees what was held for it. */
export type Settle = (usd: number) => void;

/**
 * Lets a call start. Under each cap it needs room for its `likelyUsd`, beside what others hold.
 * It holds its `mostUsd` if that takes at most half of the room, so that a dear model cannot crowd
 * out a cheap one. Otherwise it takes the cap's turn, which one call has at a time. Every call
 * under way but one is thus paid for in advance, and the cap is passed by that one at most.
 */
type Ledger = (quote: Quote) => Promise<Settle | "wait" | "full">;

export const UNCAPPED: Purse = (call, signal) => call.make(signal);

const ASK_AGAIN_MS = 100;

export function purseOn(ledger: Ledger): Purse {
  let underWay = 0;

  async function hold({ model, tokens }: PaidCall<Charge>, signal?: AbortSignal): Promise<Settle> {
    for (;;) {
      signal?.throwIfAborted();
      const quote = model.tariff.quote(tokens.input);
      const verdict = quote ? await ledger(quote) : (): void => {};
      if (typeof verdict === "function") {
        underWay++;
        return verdict;
      }
      // Calls under way may cost less than is likely, so there may be room when they end.
      if (verdict === "full" && underWay === 0) throw new ModelError(model, "overspent");
      await sleep(ASK_AGAIN_MS);
    }
  }

  return async (call, signal) => {
    const settle = await hold(call, signal);
    let usd = 0;
    try {
      signal?.throwIfAborted();
      const answer = await call.make(signal).catch((error: unknown) => {
        usd = costOfFailure(call, error, signal);
        throw error;
      });
      usd = answer.costUsd;
      return answer;
    } finally {
      underWay--;
      settle(usd);
    }
  };
}

/** A service may bill for an answer that never reached us, or that could not be read. */
function costOfFailure(
  { model: { tariff }, tokens }: PaidCall<Charge>,
  error: unknown,
  signal: AbortSignal | undefined,
): number {
  const bill = error instanceof ModelError ? error.bill : signal?.aborted ? "unknown" : undefined;
  if (bill === undefined) return 0;
  return bill === "unknown" ? tariff.guess(tokens) : tariff.charge(tokens, bill).costUsd;
}

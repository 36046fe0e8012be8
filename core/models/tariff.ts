import { type Charge, costAt, type Price } from "./cost.ts";

export interface Tokens {
  readonly input: number;
  readonly output: number;
}

/** What a call will cost, as far as that can be told beforehand. */
export interface Quote {
  /** Its prompt at the list price, or the dearest call so far if that is more. */
  readonly likelyUsd: number;
  /** What it holds to go beside others. Infinite if the model is untried, or has no true price. */
  readonly mostUsd: number;
}

/** One model's prices: what its service says, checked against what its calls have cost. */
export interface Tariff {
  isListed(): boolean;
  isBilled(): boolean;
  /** What a call of this size costs at the list price, or the dearest call so far if that is more. */
  estimate(tokens: Tokens): number;
  /** Undefined if no call can ever cost anything. */
  quote(promptTokens: number): Quote | undefined;
  /** The cost of an answered call, from which later quotes learn. */
  charge(tokens: Tokens, reportedUsd: number | undefined): Charge;
  /** What is booked for a call whose cost never reached us. */
  guess(tokens: Tokens): number;
}

interface TariffTerms {
  /** What its service lists it at, if that is known by now. */
  listed(): Price | undefined;
  /** What counts against the caps when the service bills, and does not say how much. */
  assumed?(): Price | undefined;
  /** A price to go by while none is listed. */
  expected?(): Price | undefined;
}

export const FREE: Price = { input: 0, output: 0 };

/**
 * The jump in cost that the caps withstand. It slows play only when the calls under way, made this
 * many times over, would use up a cap: $1 has room for some 70 of Jev's calls at once.
 */
const MARGIN = 100;

/** A free model may start to bill. $1 has room for four calls at once, as many as llama.cpp serves. */
const MOST_IF_FREE_USD = 0.25;

export function createTariff({ listed, assumed, expected }: TariffTerms): Tariff {
  let isTried = false;
  let isBelied = false;
  let dearestUsd = 0;
  const at = (price: Price | undefined, { input, output }: Tokens): number | undefined =>
    price && costAt(price, input, output);
  const orDearest = (usd = 0): number => Math.max(dearestUsd, usd);
  const guide = (): Price | undefined => listed() ?? expected?.();

  return {
    isListed: () => listed() !== undefined,
    isBilled: () => orDearest(at(listed() ?? assumed?.(), { input: 1, output: 1 })) > 0,
    estimate: (tokens) => orDearest(at(guide(), tokens)),
    quote(input) {
      const likelyUsd = orDearest(at(listed(), { input, output: 0 }));
      const isBounded = isTried && !isBelied && guide() !== undefined;
      return { likelyUsd, mostUsd: isBounded ? MARGIN * likelyUsd || MOST_IF_FREE_USD : Infinity };
    },
    charge(tokens, reportedUsd) {
      const pricedUsd = reportedUsd ?? at(listed(), tokens);
      const costUsd = pricedUsd ?? at(assumed?.(), tokens) ?? 0;
      isTried = true;
      isBelied ||= costUsd > MARGIN * (at(guide(), tokens) ?? Infinity);
      dearestUsd = orDearest(costUsd);
      return pricedUsd === undefined ? { costUsd, unpriced: true } : { costUsd };
    },
    guess: (tokens) => orDearest(at(listed() ?? (dearestUsd > 0 ? FREE : assumed?.()), tokens)),
  };
}

/** For a server with no account to bill, and no field in which to report a cost. */
export const NEVER_BILLED: Tariff = {
  isListed: () => false,
  isBilled: () => false,
  estimate: () => 0,
  quote: () => undefined,
  charge: () => ({ costUsd: 0, unpriced: true }),
  guess: () => 0,
};

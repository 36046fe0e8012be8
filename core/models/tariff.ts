import { type Charge, costAt, type Price } from "./cost.ts";

interface Tokens {
  readonly input: number;
  readonly output: number;
}

/** What a call will cost, as far as that can be told beforehand. */
export interface Quote {
  /** The dearest call so far. */
  readonly likelyUsd: number;
  /** Undefined when nothing bounds it: the model is untried, has no price, or has belied it. */
  readonly mostUsd: number | undefined;
}

/** One model's prices: what its service says, checked against what its calls have cost. */
export interface Tariff {
  isListed(): boolean;
  isBilled(): boolean;
  /** What a call of this size costs at the list price, or the dearest call so far if that is more. */
  estimate(tokens: Tokens): number;
  quote(tokens: Tokens): Quote;
  /** The cost of an answered call, from which later quotes learn. */
  charge(tokens: Tokens, reportedUsd: number | undefined): Charge;
}

interface TariffTerms {
  /** What its service lists it at, if that is known by now. */
  listed(): Price | undefined;
  /** What counts against the caps when the service bills, and does not say how much. */
  assumed(): Price | undefined;
  /** A price to quote by while none is listed. */
  expected(): Price | undefined;
  /** Whether its price is believed before a call has borne it out. */
  readonly trusted?: boolean;
}

export const FREE: Price = { input: 0, output: 0 };

/** A router may pick a dearer provider than the one whose price it lists. */
const MARGIN = 2;

export function createTariff({ listed, assumed, expected, trusted = false }: TariffTerms): Tariff {
  let isTried = trusted;
  let isBelied = false;
  let dearestUsd = 0;
  const at = (price: Price | undefined, { input, output }: Tokens): number | undefined =>
    price && costAt(price, input, output);
  const guide = (): Price | undefined => listed() ?? expected();
  const estimate = (tokens: Tokens): number => Math.max(dearestUsd, at(guide(), tokens) ?? 0);
  const isBilled = (): boolean =>
    dearestUsd > 0 || Boolean(at(listed() ?? assumed(), { input: 1, output: 1 }));

  return {
    isListed: () => listed() !== undefined,
    isBilled,
    estimate,
    quote(tokens) {
      const isBounded = isTried && !isBelied && guide() !== undefined;
      return { likelyUsd: dearestUsd, mostUsd: isBounded ? MARGIN * estimate(tokens) : undefined };
    },
    charge(tokens, reportedUsd) {
      const pricedUsd = reportedUsd ?? at(listed(), tokens);
      const costUsd = pricedUsd ?? at(assumed(), tokens) ?? 0;
      isTried = true;
      isBelied ||= costUsd > MARGIN * (at(guide(), tokens) ?? Infinity);
      dearestUsd = Math.max(dearestUsd, costUsd);
      return pricedUsd === undefined ? { costUsd, unpriced: true } : { costUsd };
    },
  };
}

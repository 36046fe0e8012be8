import { z } from "zod";
import { dollarsText } from "../words/quantities.ts";
import { english, type Text } from "../words/text.ts";
import { COST_WORDS } from "./words.ts";

export interface Charge {
  readonly costUsd: number;
  /** The service gave no price. The cost is then only what counts against the spending caps. */
  readonly unpriced?: true | undefined;
}

export function sumCharges(charges: readonly Charge[]): Charge {
  return {
    costUsd: charges.reduce((sum, { costUsd }) => sum + costUsd, 0),
    ...(charges.some(({ unpriced }) => unpriced) && { unpriced: true }),
  };
}

/** "$0.0012", or "unpriced". */
export function chargeText({ costUsd, unpriced }: Charge): Text {
  return unpriced ? COST_WORDS.unpriced : dollarsText(costUsd);
}

/** For the command line. */
export function wordCharge(charge: Charge): string {
  return english(chargeText(charge));
}

/** Dollars a token. */
export interface Price {
  readonly input: number;
  readonly output: number;
}

export function costAt(price: Price, inputTokens: number, outputTokens: number): number {
  return inputTokens * price.input + outputTokens * price.output;
}

/** Services give sums as strings. */
export const Usd = z
  .union([z.number(), z.string().min(1).transform(Number)])
  .pipe(z.number().min(0));

/** The gateway's list price for a call. Its `cost` can be 0 in a promotion, which ends. */
export function marketCost(
  metadata: { readonly gateway?: Readonly<Record<string, unknown>> } | undefined,
): number | undefined {
  return Usd.safeParse(metadata?.gateway?.marketCost).data;
}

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

/** OpenRouter puts a sum beside the counts of tokens, and some servers put a table of sums there. */
const UsageCost = z.union([
  Usd,
  z.object({ total_cost: Usd }).transform(({ total_cost }) => total_cost),
]);

const GatewayBill = z.object({
  providerMetadata: z.object({
    gateway: z.object({ marketCost: Usd.optional().catch(undefined), cost: Usd.catch(0) }),
  }),
});

const ServerBill = z.object({
  usage: z.object({
    cost: UsageCost.optional().catch(undefined),
    estimated_cost: UsageCost.optional().catch(undefined),
  }),
});

/** What a reply says that it cost. The gateway's `cost` can be 0 in a promotion, which ends. */
export function reportedCost(reply: unknown): number | undefined {
  const gateway = GatewayBill.safeParse(reply).data?.providerMetadata.gateway;
  if (gateway?.cost) return Math.max(gateway.cost, gateway.marketCost ?? 0);
  const usage = ServerBill.safeParse(reply).data?.usage;
  return gateway?.marketCost ?? usage?.cost ?? usage?.estimated_cost;
}

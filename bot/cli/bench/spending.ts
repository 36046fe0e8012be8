import { dollars } from "../../../core/format.ts";
import { type Purse, purseOn } from "../../../core/models/purse.ts";
import type { Racer } from "../../../core/racers/racer.ts";
import { tell } from "../../terminal.ts";

/** A typical race asks the model on this many pages. */
const DECISIONS_PER_RACE = 4;

export function tellEstimate(left: readonly Racer[], capUsd: number): void {
  const mostUsd = left.reduce((sum, racer) => sum + DECISIONS_PER_RACE * racer.reserveUsd, 0);
  const unpriced = new Set(
    left.flatMap((racer) =>
      racer.unpriced && (racer.model || !racer.reserveUsd) ? racer.name : [],
    ),
  );
  const unknown = unpriced.size > 0 && `No price is listed for ${[...unpriced].join(", ")}.`;
  const estimate = `Estimated cost: up to ${dollars(mostUsd)}, if pages are big. Spending stops at ${dollars(capUsd)}.`;
  if (mostUsd > 0 || !unknown) tell(mostUsd > 0 ? estimate : "Estimated cost: $0.");
  if (unknown) tell(unknown);
}

export interface Spending {
  readonly capUsd: number;
  readonly purse: Purse;
  spentUsd(): number;
}

/** Keeps races that run side by side under one cap, by the rule of `Ledger`. */
export function capSpending(capUsd: number): Spending {
  let spentUsd = 0;
  const calls = new Set<{ readonly heldUsd: number; readonly hasTurn: boolean }>();

  const purse = purseOn(async ({ likelyUsd, mostUsd }) => {
    if (likelyUsd > capUsd - spentUsd) return "full";
    const others = [...calls];
    const roomUsd = others.reduce((left, { heldUsd }) => left - heldUsd, capUsd - spentUsd);
    const hasTurn = 2 * mostUsd > roomUsd;
    if (hasTurn && (likelyUsd > roomUsd || others.some((call) => call.hasTurn))) return "wait";
    const call = { heldUsd: hasTurn ? likelyUsd : mostUsd, hasTurn };
    calls.add(call);
    return (costUsd) => {
      calls.delete(call);
      spentUsd += costUsd;
    };
  });
  return { capUsd, purse, spentUsd: () => spentUsd };
}

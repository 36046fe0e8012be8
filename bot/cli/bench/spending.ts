import { dollars } from "../../../core/format.ts";
import { type Purse, purseOn, type Settle } from "../../../core/models/purse.ts";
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

/** Keeps races that run side by side under one cap. */
export function capSpending(capUsd: number): Spending {
  let spentUsd = 0;
  const holds = new Set<{ readonly usd: number; readonly alone: boolean }>();
  const fits = (usd: number): boolean =>
    [...holds].reduce((sum, held) => sum + held.usd, spentUsd + usd) <= capUsd;

  function hold(usd: number, alone: boolean): Settle {
    const held = { usd, alone };
    holds.add(held);
    return (costUsd) => {
      holds.delete(held);
      spentUsd += costUsd;
    };
  }

  const purse = purseOn(async ({ mostUsd, likelyUsd }) => {
    if (mostUsd !== undefined && (mostUsd === 0 || fits(mostUsd))) return hold(mostUsd, false);
    if ([...holds].some(({ alone }) => alone)) return "wait";
    return fits(likelyUsd) ? hold(likelyUsd, true) : "full";
  });
  return { capUsd, purse, spentUsd: () => spentUsd };
}

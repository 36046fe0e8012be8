import type { Offer } from "../../cards/offer.ts";
import { offersIn, type RaceButton } from "./offers.ts";
import { compareRuns, places } from "./places.ts";
import { isLate, type Race } from "./race.ts";
import { type SeenRace, type SeenRun, seenBy } from "./sealing.ts";

export type RankedRun = SeenRun & { readonly place: number };

/** Who won, and why. With no winners, nobody arrived. */
export interface Verdict {
  readonly winners: readonly RankedRun[];
  readonly how: "alone" | "outright" | "shared" | "tie-with-racer" | "thinking-time";
}

/** A race for one viewer. Chat's cards and the page's JSON are both drawn from this alone. */
export interface PresentedRace extends SeenRace {
  /** Absent for the channel. */
  readonly viewer: string | undefined;
  /** The runs that compete for a place, best first. */
  readonly ranked: readonly RankedRun[];
  /** Set once it has finished. */
  readonly verdict: Verdict | undefined;
  readonly offers: readonly Offer<RaceButton>[];
}

export function presentRace(log: Race, viewer?: string): PresentedRace {
  const race = seenBy(log, viewer);
  const ranked = places(race.runs.filter((run) => !isLate(run)));
  return {
    ...race,
    viewer,
    ranked,
    verdict: race.closed?.outcome === "finished" ? verdictOf(ranked) : undefined,
    offers: offersIn(race, viewer),
  };
}

function verdictOf(ranked: readonly RankedRun[]): Verdict {
  const arrivals = ranked.filter(({ status }) => status === "arrived");
  const winners = arrivals.filter(({ place }) => place === 1);
  const [first] = winners;
  if (ranked.length === 1) return { winners, how: "alone" };
  if (winners.length > 1) return { winners, how: "shared" };
  const tied =
    first && arrivals.find((run) => run.moves === first.moves && compareRuns(first, run) < 0);
  if (!tied) return { winners, how: "outright" };
  return { winners, how: tied.racer === undefined ? "thinking-time" : "tie-with-racer" };
}

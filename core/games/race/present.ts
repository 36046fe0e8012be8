import type { Offer } from "../../cards/offer.ts";
import type { Course } from "../../course/course.ts";
import { foldText } from "../../fold-text.ts";
import { withoutQualifier } from "../../wiki/titles.ts";
import { whenElapsed } from "../clock.ts";
import type { Instant } from "../events.ts";
import { type TimeLimit, timeLimitOf, waitsForHost } from "./deadlines.ts";
import type { RaceRules } from "./kinds.ts";
import { offersIn, type RaceButton } from "./offers.ts";
import { compareOutright, type PlacedRun, placesIn } from "./places.ts";
import {
  absentFrom,
  type FunReason,
  isLate,
  isRunning,
  type Race,
  someoneMoved,
  startOf,
  whyForFun,
} from "./race.ts";
import { hasRevealed, type SeenRace, type SeenRun, seenBy } from "./sealing.ts";

/** A board that was up this soon keeps the times that it was posted with, which saves an edit. */
const PROMPT_MS = 3000;

const DEFINITION = /^(?:(?:The|An?) )?"?([^,]+?)"?(?:, or [^,]+,)? (?:is|are|was|were) /;

/** Who won, and why. With no winners, nobody arrived. */
interface Verdict {
  readonly winners: readonly PlacedRun[];
  readonly how: "alone" | "outright" | "fastest" | "tie-with-racer" | RaceRules["ties"];
}

/** A race for one viewer. Chat's cards and the page's JSON are both drawn from this alone. */
export interface PresentedRace extends SeenRace {
  /** Absent for the channel. */
  readonly viewer: string | undefined;
  /** The runs that compete for a place, best first. */
  readonly ranked: readonly PlacedRun[];
  readonly unranked: readonly SeenRun[];
  /** Set once it has finished. */
  readonly verdict: Verdict | undefined;
  /** Why it is just for fun, for this viewer. Absent where it counts. */
  readonly forFunBecause: FunReason | undefined;
  /** Whether its points go anywhere. */
  readonly scores: boolean;
  /** The fewest hops possible, once that is known. */
  readonly par: number | undefined;
  /** The players whom the channel is waiting for, before it sees any more. */
  readonly awaited: readonly string[];
  /** When the time to join is over, and so when a countdown ends. Absent if that is up to the host. */
  readonly revealsAt: Instant | undefined;
  /** When the players' time is up, in a race in real time. Absent while the clocks stand. */
  readonly ends: (TimeLimit & { readonly at: Instant }) | undefined;
  readonly offers: readonly Offer<RaceButton>[];
}

export function presentRace(log: Race, viewer?: string): PresentedRace {
  const race = seenBy(log, viewer);
  const { closed, rules, settled } = race;
  const ranked = placesIn(race);
  const isRanked = new Set(ranked.map(({ runner }) => runner));
  const onTime = startOf(log) - log.at < PROMPT_MS ? { ...log, announcedAt: log.at } : log;
  const limit = closed || race.waitingFor.length > 0 ? undefined : timeLimitOf(onTime);
  const slow = race.runs.filter(
    (run) =>
      !run.racer &&
      !isLate(run) &&
      isRunning(run) &&
      (rules.secretTarget || run.moves <= race.revealed),
  );
  return {
    ...race,
    course: { ...race.course, description: besideTitle(race.course) },
    viewer,
    ranked,
    unranked: race.runs.filter(({ runner }) => !isRanked.has(runner)),
    verdict: closed?.outcome === "finished" ? verdictOf(ranked, rules) : undefined,
    forFunBecause: log.runs.get(viewer ?? "")?.exclusion ?? whyForFun(log),
    scores: race.round !== undefined || (someoneMoved(log) && !rules.jointScore && !whyForFun(log)),
    par: settled?.best?.exact ? settled.best.route.length - 1 : undefined,
    awaited: closed ? [] : [...slow.map(({ runner }) => runner), ...absentFrom(log)],
    revealsAt:
      race.joinable && rules.joinMs && !waitsForHost(log)
        ? whenElapsed(log, startOf(onTime), rules.joinMs)
        : undefined,
    ends: limit && { ...limit, at: whenElapsed(log, limit.from, limit.ms) },
    offers: offersIn(race, viewer, hasRevealed(log)),
  };
}

/** A description is shown after its title, so "The Moon is Earth’s satellite" loses its first words. */
function besideTitle({ target, description }: Course): string {
  const [opening = "", subject = ""] = DEFINITION.exec(description) ?? [];
  const name = foldText(withoutQualifier(target));
  const repeats = [name, `${name}s`, `${name}es`].includes(foldText(subject));
  return repeats ? description.slice(opening.length) : description;
}

function verdictOf(ranked: readonly PlacedRun[], rules: RaceRules): Verdict {
  const winners = ranked.filter(({ status, place }) => status === "arrived" && place === 1);
  const [first, second] = ranked;
  if (!first || !second) return { winners, how: "alone" };
  if (winners.length > 1) return { winners, how: "shared" };
  if (rules.byArrival) return { winners, how: "fastest" };
  if (compareOutright(first, second, rules) !== 0) return { winners, how: "outright" };
  return { winners, how: second.racer === undefined ? rules.ties : "tie-with-racer" };
}

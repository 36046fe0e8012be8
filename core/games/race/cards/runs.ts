import { chain, clipped, INDENT, medal, nameOf, type ViewContext } from "../../../cards/pieces.ts";
import { CARD_WORDS } from "../../../cards/words.ts";
import { reviewSquares } from "../../../graph/review.ts";
import { chargeText } from "../../../models/cost.ts";
import { spentOn, type Thought } from "../../../racers/hop.ts";
import { durationText, roughDurationText } from "../../../words/quantities.ts";
import { bold, dotted, type Text } from "../../../words/text.ts";
import { causeText } from "../../causes.ts";
import { isPlayed } from "../kinds.ts";
import type { PresentedRace } from "../present.ts";
import { isRunning } from "../race.ts";
import type { SeenRun } from "../sealing.ts";
import { RUN_WORDS as WORDS } from "../words.ts";
import type { Reviews } from "./review.ts";

// One run in words: how it stands, its route, and what it took.

/** "arrived in 4 hops", "gave up after 2 hops", "3 hops so far". */
export function progress({ status, moves: hops, failure, timeMs }: SeenRun): Text {
  if (timeMs !== undefined) return WORDS.arrivedAfter({ time: roughDurationText(timeMs), hops });
  return (failure ? WORDS.droppedOut : WORDS[status === "sealed" ? "running" : status])({ hops });
}

/** The same, beside a medal: "4 hops", or "41 s · 7 hops" where the race goes by arrival. */
export function outcome(run: SeenRun): Text {
  const { status, moves: hops, timeMs } = run;
  if (status !== "arrived") return progress(run);
  return dotted(timeMs !== undefined && roughDurationText(timeMs), CARD_WORDS.hops({ hops }));
}

/** Whether a run goes on past the hops that the viewer may see, or may do. */
export function isHiddenAhead(race: PresentedRace, run: SeenRun): boolean {
  if (run.status === "sealed" || run.moves > run.hops.length) return true;
  // A racer may not have hopped yet, but to a viewer who could copy it that looks the same.
  const mayHaveHopped = run.racer !== undefined && run.hops.length >= race.revealed;
  return mayHaveHopped && isRunning(run) && !race.closed;
}

/** The pages that a run went through. A step back is marked, and what is hidden is a lock. */
export function routeOf(race: PresentedRace, run: SeenRun): string[] {
  const pages = run.hops.map((hop) => (hop.link === undefined ? `↩ ${hop.to}` : hop.to));
  return [race.course.start, ...pages, ...(isHiddenAhead(race, run) ? ["🔒"] : [])];
}

export function failureText({ failure }: SeenRun): Text | undefined {
  return failure && clipped(causeText(failure), 200);
}

/** A racer's time and cost, as far as they may be seen. Beside other racers, its model's time too. */
export function effort(race: PresentedRace, run: SeenRun, precise = !isPlayed(race)): Text {
  const sum = (part: (thought: Thought) => number): number =>
    run.hops.reduce((total, { thought }) => total + (thought ? part(thought) : 0), 0);
  const modelMs = sum((thought) => thought.modelMs);
  const totalMs = modelMs + sum((thought) => thought.wikiMs);
  const cost = chargeText({ ...spentOn(run.hops), costUsd: run.costUsd });
  if (!precise)
    return dotted(
      // A racer that keeps a pace has a time already.
      run.hops.length > 0 && !race.rules.paceMs && roughDurationText(totalMs),
      (run.failure || run.costUsd >= 0.01) && cost,
    );
  const total = durationText(totalMs);
  const isCompared = race.racers.length > 1;
  return dotted(isCompared ? WORDS.deciding({ total, model: durationText(modelMs) }) : total, cost);
}

/** A name in bold. A racer's is marked, so that nobody takes it for a person. */
export function runnerName(run: SeenRun, context: ViewContext): Text {
  return [bold(nameOf(run, context)), run.racer === undefined ? "" : " 🤖"];
}

export function placeMark(race: PresentedRace, run: SeenRun & { readonly place?: number }): string {
  if (run.status !== "arrived") return isRunning(run) || run.status === "sealed" ? "💭" : "✖️";
  return run.place && race.ranked.length > 1 ? medal(run.place) : "🏁";
}

export function pointsText(
  race: PresentedRace,
  { points }: { readonly points?: number },
): Text | false {
  return race.scores && race.closed !== undefined && !!points && CARD_WORDS.points({ points });
}

/** Each run with its place, its review and its route. They share `room` characters. */
export function runLines(
  race: PresentedRace,
  runs: readonly (SeenRun & { readonly place?: number; readonly points?: number })[],
  context: ViewContext,
  room: number,
  reviews: Reviews = {},
): Text[] {
  return runs.flatMap((run) => {
    const review = reviews[run.runner];
    const failure = failureText(run);
    const facts = dotted(
      [`${placeMark(race, run)} `, runnerName(run, context)],
      outcome(run),
      pointsText(race, run),
      run.racer === undefined ? !run.place && WORDS.practising : effort(race, run),
      review && reviewSquares(review),
    );
    const route = fittedRoute(race, run, Math.max(40, room / runs.length - 90));
    return [
      facts,
      ...(run.moves > 0 ? [[INDENT, route]] : []),
      ...(failure ? [[INDENT, failure]] : []),
    ];
  });
}

/** Where room is short, the ends that every route shares go first. */
function fittedRoute(race: PresentedRace, run: SeenRun, room: number): Text {
  const route = routeOf(race, run);
  const between = route.slice(1, run.status === "arrived" ? -1 : undefined);
  const fits = route.join(" → ").length <= room || between.length === 0;
  return fits ? chain(route, room) : WORDS.via({ pages: chain(between, room - 4) });
}

/** The latecomers who are running the course by themselves. */
export function practisingNames(race: PresentedRace, context: ViewContext): Text[] {
  return race.practising.map((runner) => nameOf({ runner }, context));
}

import { type Card, note, text, wordCard } from "../../../cards/card.ts";
import { duration, roughDuration } from "../../../format.ts";
import type { HopMark, Review } from "../../../graph/review.ts";
import { runnerOf } from "../../../racers/choice.ts";
import { articleUrl } from "../../../wiki/wiki.ts";
import { bold, ENGLISH } from "../../../words/text.ts";
import { places } from "../places.ts";
import type { PresentedRace } from "../present.ts";
import { isRunning } from "../race.ts";
import type { SeenRun } from "../sealing.ts";
import { barsOf, hopFacts } from "./hop-card.ts";
import {
  dotted,
  effort,
  nameOf,
  progress,
  step,
  TITLE_LENGTH,
  type ViewContext,
} from "./pieces.ts";
import { ON_ROUTE, type Reviews, worstHopWords } from "./review.ts";

/** A daily may have hundreds of players. Its best are shown, with the viewer and every racer. */
const PLAYERS_SHOWN = 20;

export interface Visit {
  readonly title: string;
  readonly url?: string | undefined;
  /** Whether the runner came here by Back. */
  readonly back: boolean;
  /** What the review says of the hop that led here. */
  readonly mark?: HopMark | undefined;
}

/** One run, for a surface with room to show it whole. */
export interface Lane {
  readonly name: string;
  readonly who: "racer" | "player" | "you";
  /** What follows the last page that is shown. */
  readonly ahead: "nothing" | "sealed" | "thinking";
  /** Set for those who arrived, once the race has finished. */
  readonly place?: number | undefined;
  readonly facts: string;
  readonly visits: readonly Visit[];
  /** The review in a sentence. */
  readonly review?: string | undefined;
  /** A racer's card for each hop that may be seen. */
  readonly cards: readonly Card<string>[];
}

export interface LaneOptions {
  readonly viewer: string | undefined;
  /** Whether to give milliseconds and fractions of a cent. */
  readonly precise: boolean;
  /** Only those that the viewer can no longer use. */
  readonly reviews: Reviews;
}

/** Players and then racers, in an order that holds while a race runs. */
export function lanesOf(race: PresentedRace, at: ViewContext, options: LaneOptions): Lane[] {
  const { viewer, precise, reviews } = options;
  const ranked = places(race.runs);
  const best = ranked
    .filter((run) => run.racer === undefined)
    .filter((run, i) => i < PLAYERS_SHOWN || run.runner === viewer);
  const players = race.closed
    ? best
    : race.runs.flatMap(({ runner }) => best.filter((run) => run.runner === runner));
  const racers = race.racers
    .map(runnerOf)
    .flatMap((id) => ranked.filter((run) => run.runner === id));
  const finished = race.closed?.outcome === "finished";
  return [...players, ...racers].map((run) => {
    const name = nameOf(run, at);
    const arrived = run.status === "arrived";
    const review = reviews[run.runner];
    const visit = (title: string, back: boolean, mark?: HopMark): Visit => ({
      title,
      url: articleUrl(race.source, title),
      back,
      mark,
    });
    return {
      name,
      who: run.racer !== undefined ? "racer" : run.runner === viewer ? "you" : "player",
      ahead: aheadOf(race, run),
      place:
        finished && arrived
          ? race.ranked.find(({ runner }) => runner === run.runner)?.place
          : undefined,
      facts: dotted(
        progress(run),
        run.oneAway && "one hop away",
        run.racer === undefined
          ? arrived && `${(precise ? duration : roughDuration)(run.thinkingMs)} thinking`
          : run.hops.length > 0 && effort(race, run, precise),
      ),
      visits: [
        visit(race.course.start, false),
        ...run.hops.map((hop, i) => visit(hop.to, hop.link === undefined, review?.hops[i]?.mark)),
      ],
      review: review?.worst && worstHopWords(run, review),
      cards:
        run.racer === undefined
          ? []
          : cardsOf(race, run, name, precise, review).map((one) => wordCard(one, ENGLISH)),
    };
  });
}

function aheadOf(race: PresentedRace, run: SeenRun): Lane["ahead"] {
  if (run.status === "sealed" || run.moves > run.hops.length) return "sealed";
  if (race.closed || !isRunning(run)) return "nothing";
  // A racer that has yet to hop looks, to a viewer who could copy it, like one that has.
  return run.racer !== undefined && run.hops.length >= race.revealed ? "sealed" : "thinking";
}

function cardsOf(
  race: PresentedRace,
  run: SeenRun,
  name: string,
  precise: boolean,
  review: Review | undefined,
): Card[] {
  return run.hops.map((hop, i) => {
    const reviewed = review?.hops[i];
    const bars = barsOf(race, hop, TITLE_LENGTH, reviewed);
    const flag = hop.to === race.course.target ? " 🏁" : "";
    return {
      summary: `${name}, hop ${i + 1}`,
      blocks: [
        note(`Hop ${i + 1}`),
        text([bold(step(hop.from, hop.to)), flag]),
        ...(bars.length > 0 ? [{ type: "bars", bars } as const] : []),
        note(
          dotted(
            hopFacts(name, run.hops, i + 1, precise),
            Boolean(reviewed?.onRoute?.length) && `${ON_ROUTE} is on a shortest route`,
          ),
        ),
      ],
    };
  });
}

import { type Card, card, wordCard } from "../../cards/card.ts";
import { nameOf, TITLE_LENGTH, type ViewContext } from "../../cards/pieces.ts";
import type { HopMark } from "../../graph/review.ts";
import { articleUrl } from "../../wiki/wiki.ts";
import { dotted, inWords, type Locale } from "../../words/text.ts";
import { hasTopFive, topFiveBlocks } from "./cards/hop-card.ts";
import { type Reviews, worstHopText } from "./cards/review.ts";
import { effort, failureText, isHiddenAhead, pointsText, progress } from "./cards/runs.ts";
import type { PresentedRace } from "./present.ts";
import { isRunning } from "./race.ts";
import type { SeenRun } from "./sealing.ts";
import { HOP_WORDS, RUN_WORDS } from "./words.ts";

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

/** One run, for the page, which has room to show it whole. */
export interface Lane {
  readonly name: string;
  readonly who: "racer" | "player" | "you" | "crowd";
  /** What follows the last page that is shown. */
  readonly ahead: "nothing" | "sealed" | "thinking";
  /** Set for those who arrived and take a place. Until the race is over, it is their place so far. */
  readonly place?: number | undefined;
  /** Whether the race is over, and they won it against someone. */
  readonly won: boolean;
  readonly facts: string;
  /** How far a racer has come, where that is known though its hops are hidden. */
  readonly count?: string | undefined;
  /** Why a racer dropped out. */
  readonly failure?: string | undefined;
  /** None during a countdown, when even the start is hidden. */
  readonly visits: readonly Visit[];
  /** The review in a sentence. */
  readonly review?: string | undefined;
  /** A racer's or the crowd's card for each hop that may be seen. */
  readonly cards: readonly Card<string>[];
}

export interface LaneOptions extends ViewContext {
  readonly locale: Locale;
  /** Whether to give milliseconds and fractions of a cent. */
  readonly precise: boolean;
  /** Only those that the viewer can no longer use. */
  readonly reviews: Reviews;
}

/** Players and then racers. In a race in real time, their order holds until it is over. */
export function lanesOf(race: PresentedRace, options: LaneOptions): Lane[] {
  const best = [...race.ranked, ...race.unranked]
    .filter((run) => run.racer === undefined)
    .filter((run, i) => i < PLAYERS_SHOWN || run.runner === race.viewer);
  const isBest = (run: SeenRun): boolean => best.some(({ runner }) => runner === run.runner);
  const players = race.closed || !race.rules.realTime ? best : race.runs.filter(isBest);
  const racers = race.runs.filter(({ racer }) => racer !== undefined);
  return [...players, ...racers].map((run) => laneOf(race, run, options));
}

function whoRuns({ viewer }: PresentedRace, { racer, runner, isShared }: SeenRun): Lane["who"] {
  if (racer !== undefined) return "racer";
  return isShared ? "crowd" : runner === viewer ? "you" : "player";
}

function laneOf(race: PresentedRace, run: SeenRun, options: LaneOptions): Lane {
  const { locale, precise, reviews } = options;
  const name = nameOf(run, options);
  const review = reviews[run.runner];
  // A latecomer's own race is shown among the lanes of the one that they came to.
  const placed = race.ranked.find(({ runner }) => runner === run.runner && !race.practises);
  const { winners = [], how } = race.verdict ?? {};
  const failure = failureText(run);
  const visit = (title: string, back: boolean, mark?: HopMark): Visit => {
    return { title, url: articleUrl(race.source, title), back, mark };
  };
  const facts = dotted(
    progress(run),
    run.oneAway && RUN_WORDS.oneAway,
    placed && pointsText(race, placed),
    run.racer === undefined
      ? !placed && RUN_WORDS.practising
      : run.hops.length > 0 && effort(race, run, precise),
  );
  const cardOf = (k: number): Card => {
    const look = {
      name,
      precise,
      review: review?.hops[k - 1],
      titleLength: TITLE_LENGTH,
      inLane: true,
    };
    return card(dotted(name, HOP_WORDS.hop({ hop: k })), ...topFiveBlocks(race, run, k, look));
  };
  const cards = hasTopFive(run) ? run.hops.map((_, i) => cardOf(i + 1)) : [];
  return {
    name: inWords(name, locale),
    who: whoRuns(race, run),
    ahead: isHiddenAhead(race, run)
      ? "sealed"
      : isRunning(run) && !race.closed
        ? "thinking"
        : "nothing",
    place: run.status === "arrived" ? placed?.place : undefined,
    won: how !== "alone" && winners.some(({ runner }) => runner === run.runner),
    facts: inWords(facts, locale),
    failure: failure && inWords(failure, locale),
    count:
      run.racer !== undefined && run.moves > run.hops.length
        ? inWords(progress(run), locale)
        : undefined,
    visits: [
      ...(race.hidden === "course" ? [] : [visit(race.course.start, false)]),
      ...run.hops.map((hop, i) => visit(hop.to, hop.link === undefined, review?.hops[i]?.mark)),
    ],
    review: review?.worst && inWords(worstHopText(run, review), locale),
    cards: cards.map((one) => wordCard(one, locale)),
  };
}

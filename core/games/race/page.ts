import {
  type Button,
  type Card,
  card,
  type Line,
  text,
  wordButton,
  wordCard,
} from "../../cards/card.ts";
import { hasChannel } from "../../place.ts";
import { inWords, spansOf, type Text } from "../../words/text.ts";
import { waitingBlock } from "../causes.ts";
import { endBlock, practisingLine } from "./cards/board.ts";
import { clueLine, modeLine, terms, titleOf, warningLine } from "./cards/course.ts";
import { buttonHints, clockLine, closesText, joinTimeText } from "./cards/invitation.ts";
import { verdictText } from "./cards/result.ts";
import { bestRouteText, parText } from "./cards/review.ts";
import { type Lane, type LaneOptions, lanesOf } from "./lanes.ts";
import { type VotePage, votePage } from "./modes/together/page.ts";
import { raceButtons } from "./offers.ts";
import type { PresentedRace } from "./present.ts";
import { isRunning } from "./race.ts";
import { type RouteMap, routeMap } from "./route-map.ts";
import { RACE_WORDS, RESULT_WORDS } from "./words.ts";

/** More lines than this cannot be told apart. */
const PLAYERS_MAPPED = 4;

/** What the page shows of a race to anyone, in it or not. */
export interface RacePage {
  readonly type: "race";
  readonly game: string;
  readonly title: string;
  readonly target: string;
  readonly description: string;
  /** A riddle's, as far as the viewer has earned it. */
  readonly clue?: Line<string> | undefined;
  readonly terms: string;
  readonly lanes: readonly Lane[];
  /** Warnings, waits, who may still join, and why a race was stopped. */
  readonly notices: Card<string>;
  /** When the players' time is up, if that is near. */
  readonly clock: readonly Line<string>[];
  /** Set where the players vote on each hop. */
  readonly vote?: VotePage | undefined;
  readonly canCancel: boolean;
  readonly result?: ResultView | undefined;
  /** Those of the board or the result that this viewer can use. */
  readonly buttons: readonly Button<string>[];
  /** Nothing more will change. */
  readonly done: boolean;
}

export interface ResultView {
  readonly verdict: string;
  readonly best?: string | undefined;
  /** What the review's marks mean, where it has any. */
  readonly key?: string | undefined;
  /** Who made par. */
  readonly par?: string | undefined;
  /** Its lines are those of `legend`, in order. */
  readonly map: RouteMap;
  /** A line with no lane is the best route. */
  readonly legend: readonly { readonly name: string; readonly lane?: number }[];
  /** The replay's address. It is relative unless PUBLIC_URL is set. */
  readonly replay: string;
}

export function racePage(race: PresentedRace, options: LaneOptions): RacePage {
  const { locale } = options;
  const lanes = lanesOf(race, options);
  const players = race.runs.filter(({ racer }) => racer === undefined);
  const hosting = race.viewer !== undefined && race.viewer === race.starter && !race.rules.private;
  const clock = clockLine(race, options);
  const clue = clueLine(race);
  const hasBegun =
    race.closed ||
    players.some((run) => (run.isShared || run.runner === race.viewer) && run.moves > 0);
  const usable = race.offers.filter((offer) => offer.usable);
  const notices = card(
    titleOf(race),
    text(
      !hasBegun && modeLine(race),
      warningLine(race),
      practisingLine(race, options),
      !race.closed && openLine(race, hosting),
      // Where it decides the start, the line above has named Go.
      ...buttonHints(usable.filter(({ name }) => name !== "go" || race.revealsAt !== undefined)),
    ),
    waitingBlock(race.waitingFor),
    endBlock(race),
  );
  return {
    type: "race",
    game: race.id,
    title: inWords(titleOf(race), locale),
    target: race.course.target,
    description: race.course.description,
    clue: clue === undefined ? undefined : spansOf(clue, locale),
    terms: inWords(terms(race), locale),
    lanes,
    notices: wordCard(notices, locale),
    clock: clock ? [spansOf(clock, locale)] : [],
    vote: votePage(race, options),
    canCancel: hosting && !race.closed && players.every((run) => isRunning(run) && run.moves === 0),
    result: resultViewOf(race, lanes, options),
    buttons: raceButtons(race, usable).map((button) => wordButton(button, locale)),
    done: race.settled !== undefined,
  };
}

/** Until when an open race can be joined. */
function openLine(race: PresentedRace, hosting: boolean): Text | false {
  const playing = race.runs.some((run) => run.runner === race.viewer && isRunning(run));
  if (!race.rules.realTime) return !playing && RACE_WORDS.staysOpen({ when: closesText(race) });
  if (race.hidden) return joinTimeText(race);
  const isWaiting = race.joinable && race.firstMoveAt === undefined && !hasChannel(race);
  return isWaiting && hosting && playing && RACE_WORDS.othersCanJoin;
}

function resultViewOf(
  race: PresentedRace,
  lanes: readonly Lane[],
  options: LaneOptions,
): ResultView | undefined {
  const verdict = verdictText(race, options);
  if (!verdict) return undefined;
  const said = (words: Text | undefined): string | undefined =>
    words && inWords(words, options.locale);
  const { best, reviews } = race.settled ?? {};
  const bestName = inWords(
    best?.exact ? RESULT_WORDS.shortest : RESULT_WORDS.bestKnown,
    options.locale,
  );
  const lines = [
    ...lanes.flatMap(({ name, who, visits }, lane) =>
      visits.length > 1 && (who === "racer" || lane < PLAYERS_MAPPED)
        ? [{ key: { name, lane }, route: visits.map(({ title }) => title) }]
        : [],
    ),
    ...(best ? [{ key: { name: bestName }, route: best.route }] : []),
  ];
  return {
    verdict: inWords(verdict, options.locale),
    best: said(bestRouteText(race)),
    key: said(reviews && RESULT_WORDS.reviewKey),
    par: said(parText(race, options)),
    map: routeMap(
      lines.map(({ route }) => route),
      race.course.target,
    ),
    legend: lines.map(({ key }) => key),
    replay: `${options.publicUrl ?? "."}/replay/${race.id}`,
  };
}

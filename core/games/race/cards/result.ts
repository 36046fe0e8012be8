import { type Button, buttons, type Card, card, heading, note, text } from "../../../cards/card.ts";
import { writeClick } from "../../../cards/click.ts";
import { mention, nameOf, type ViewContext } from "../../../cards/pieces.ts";
import { roughDurationText, someOf } from "../../../words/quantities.ts";
import { bold, dotted, joined, type Text } from "../../../words/text.ts";
import { isPlayed } from "../kinds.ts";
import { chooserOf } from "../modes/index.ts";
import { raceButtons } from "../offers.ts";
import type { PlacedRun } from "../places.ts";
import type { PresentedRace } from "../present.ts";
import { RACE_BUTTON_WORDS as LABELS, RESULT_WORDS as WORDS } from "../words.ts";
import { endBlock, practisingLine } from "./board.ts";
import { clueLine, targetLine, terms, titleOf, warningLine } from "./course.ts";
import { MODES_BUTTON } from "./modes.ts";
import { bestRouteText, parText, type Reviews } from "./review.ts";
import { outcome, placeMark, pointsText, runLines, runnerName } from "./runs.ts";

/** The characters that the runs of one card share. */
const RUNS_LENGTH = 2200;

/** With more runs than this, a result gives the first places, and leaves the routes to Details. */
const ROUTES_SHOWN = 3;
const PLACES_SHOWN = 3;
const EQUALS_NAMED = 2;
const RUNS_A_PAGE = 10;

/** The result, in the channel. It mentions `notified`. */
export function result(
  race: PresentedRace,
  context: ViewContext,
  notified: readonly string[] = [],
): Card {
  const runs = [...race.ranked, ...race.unranked];
  const chooser = chooserOf(race);
  const isBrief = isPlayed(race) && !chooser && runs.length > ROUTES_SHOWN;
  const reviews = isBrief ? undefined : race.settled?.reviews;
  const pinged = notified.filter((id) => context.users?.has(id)).map((id) => mention(id, context));
  const verdict = verdictText(race, context);
  return card(
    resultSummary(race, context),
    heading(resultTitle(race)),
    // Where only racers run, this takes the board's place.
    !isPlayed(race) && text(targetLine(race), warningLine(race)),
    text(verdict && clueLine(race)),
    endBlock(race),
    verdict && text(bold(verdict), pinged.length > 0 && joined(" ", ["🔔", ...pinged])),
    verdict &&
      text(
        ...(isBrief
          ? leaderLines(race, context)
          : runLines(race, runs, context, RUNS_LENGTH, reviews)),
        practisingLine(race, context),
        bestRouteText(race),
        chooser?.status(race, context),
      ),
    buttons(...raceButtons(race, race.offers)),
    buttons(race.rules.again && isPlayed(race) && MODES_BUTTON, replayButton(race, context)),
    note(dotted(terms(race), reviews && WORDS.reviewKey)),
  );
}

export function resultTitle(race: PresentedRace): Text {
  return dotted(titleOf(race), race.par !== undefined && WORDS.par({ par: race.par }));
}

export function resultSummary(race: PresentedRace, context: ViewContext): Text {
  return dotted(titleOf(race), verdictText(race, context) ?? WORDS.stopped);
}

/** Who won, and why. Undefined unless the race has finished. */
export function verdictText({ verdict }: PresentedRace, context: ViewContext): Text | undefined {
  if (!verdict) return undefined;
  const { winners, how } = verdict;
  if (!winners[0]) return WORDS.nobodyArrived;
  const names = someOf(
    winners.map((run) => nameOf(run, context)),
    EQUALS_NAMED,
  );
  const { moves: hops, timeMs = 0 } = winners[0];
  return WORDS[how]({ names, hops, time: roughDurationText(timeMs) });
}

function replayButton({ id, verdict }: PresentedRace, { publicUrl }: ViewContext): Button | false {
  return !!(verdict && publicUrl) && { label: LABELS.replay, url: `${publicUrl}/replay/${id}` };
}

/** A line for each of the first places, however many share it, and one for each racer. */
function leaderLines(race: PresentedRace, context: ViewContext): (Text | false)[] {
  const arrivals = race.ranked.filter(
    ({ racer, status }) => racer === undefined && status === "arrived",
  );
  const groups = [...new Set(arrivals.map(({ place }) => place))]
    .slice(0, PLACES_SHOWN)
    .map((place) => arrivals.filter((run) => run.place === place));
  const racers = race.ranked.filter(({ racer }) => racer !== undefined).map((run) => [run]);
  const line = ([run, ...equals]: readonly PlacedRun[]): Text | false =>
    !!run &&
    dotted(
      [
        `${placeMark(race, run)} `,
        someOf(
          [run, ...equals].map((one) => runnerName(one, context)),
          EQUALS_NAMED,
        ),
      ],
      outcome(run),
      pointsText(race, run),
    );
  const failed = race.unranked.filter(({ failure }) => failure);
  const rows = [...groups, ...racers].sort(([a], [b]) => (a?.place ?? 0) - (b?.place ?? 0));
  const later = arrivals.length - groups.flat().length;
  const others = race.ranked.length - racers.length - arrivals.length;
  return [
    ...rows.map(line),
    later + others > 0 &&
      dotted(
        later > 0 && WORDS.moreArrived({ count: later }),
        others > 0 && WORDS.didNotArrive({ count: others }),
      ),
    ...runLines(race, failed, context, RUNS_LENGTH / 2),
  ];
}

/** The runs on one page of Details, counted from 0. */
export function runsOnPage(
  { ranked, unranked }: PresentedRace,
  page: number,
): PresentedRace["runs"] {
  return [...ranked, ...unranked].slice(page * RUNS_A_PAGE, (page + 1) * RUNS_A_PAGE);
}

/** Every run, route and review, in private, a page at a time. */
export function details(
  race: PresentedRace,
  page: number,
  context: ViewContext,
  reviews: Reviews | undefined,
  onward: readonly Button[],
): Card {
  const pages = Math.ceil(race.runs.length / RUNS_A_PAGE);
  const turn = (label: Text, n: number): Button | false =>
    n >= 0 && n < pages && { label, click: writeClick({ do: "runs", game: race.id, n }) };
  return card(
    resultTitle(race),
    heading(resultTitle(race)),
    text(bold(verdictText(race, context) ?? WORDS.soFar)),
    text(...runLines(race, runsOnPage(race, page), context, RUNS_LENGTH, reviews)),
    text(bestRouteText(race), parText(race, context)),
    buttons(
      turn(LABELS.earlier, page - 1),
      turn(LABELS.later, page + 1),
      ...onward,
      replayButton(race, context),
    ),
    (pages > 1 || reviews) &&
      note(
        dotted(pages > 1 && WORDS.pageOf({ page: page + 1, pages }), reviews && WORDS.reviewKey),
      ),
  );
}

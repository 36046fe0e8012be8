import { type Block, buttons, type Card, card, heading, note, text } from "../../../cards/card.ts";
import { writeClick } from "../../../cards/click.ts";
import { rivalNames, type ViewContext } from "../../../cards/pieces.ts";
import { hasChannel } from "../../../place.ts";
import { type Earned, earnedText } from "../../../standings/earned.ts";
import { roughDurationText } from "../../../words/quantities.ts";
import { sentences, type Text } from "../../../words/text.ts";
import { waitingBlock } from "../../causes.ts";
import { shareLineOf, shareWords } from "../../notice/messages.ts";
import { endBlock } from "../cards/board.ts";
import { stakeText, targetLine } from "../cards/course.ts";
import { hopCard } from "../cards/hop-card.ts";
import { buttonHints } from "../cards/invitation.ts";
import { verdictText } from "../cards/result.ts";
import { type Analysis, reviewBlocks } from "../cards/review.ts";
import { chooserOf } from "../modes/index.ts";
import { raceButton, raceButtons } from "../offers.ts";
import type { PresentedRace } from "../present.ts";
import { RACE_BUTTON_WORDS, RESULT_WORDS } from "../words.ts";
import { routeLines } from "./panel.ts";
import { panelButton, type Viewpoint } from "./viewpoint.ts";
import { PANEL_WORDS, FINISH_WORDS as WORDS } from "./words.ts";

/** What is known of a finished run beyond its race's log. */
export interface Aftermath {
  readonly streak: number;
  /** Of their own run, and of the racers'. */
  readonly analysis: Analysis | undefined;
  /** Set once the race has been counted. */
  readonly earned: Earned | undefined;
}

/** What a player sees once their run is over. */
export function finishPanel(
  viewpoint: Viewpoint,
  aftermath: Aftermath,
  context: ViewContext,
): Card {
  const { race } = viewpoint;
  const offers = race.offers.filter(({ name, usable }) => usable && name !== "remind");
  const next = raceButtons(race, offers);
  if (race.closed && !race.verdict) {
    // Its match says what becomes of a round that nobody played.
    const isKept = race.round && race.closed.cause?.code === "nobody-played";
    return card(RESULT_WORDS.stopped, !isKept && endBlock(race), buttons(...next));
  }

  const summary = finishTitle(viewpoint);
  const line = shareText(viewpoint, aftermath);
  const share = {
    label: RACE_BUTTON_WORDS.share,
    click: writeClick({ do: "share", game: race.id }),
  };
  return card(
    summary,
    heading(summary),
    race.rules.secretTarget && text(targetLine(race)),
    ...outcomeBlocks(viewpoint, aftermath, verdictText(race, context)),
    text(...routeLines(race)),
    waitingBlock(race.waitingFor),
    ...(line ? [note(WORDS.toShare), text(line)] : []),
    buttons(
      panelButton(viewpoint, "hopByHop", "look", 1),
      !race.practises && raceButton(race, "details"),
      !!line && hasChannel(race) && share,
    ),
    text(...buttonHints(offers)),
    buttons(...next),
    note(stakeText(race)),
  );
}

function finishTitle({ race, run }: Viewpoint): Text {
  const { status, hops } = run;
  const chooser = chooserOf(race);
  if (chooser) return chooser.finishTitle(run);
  const { timeMs } = race.runs.find(({ runner }) => runner === run.runner) ?? {};
  if (timeMs !== undefined) return WORDS.arrivedAfter({ time: roughDurationText(timeMs) });
  if (status === "arrived") return WORDS.arrived({ hops: hops.length });
  return status === "running" || status === "stuck" || status === "no-answer"
    ? WORDS.other
    : WORDS[status];
}

/** A finisher's place, what it earned, and their review. */
export function outcomeBlocks(
  { race, run }: Viewpoint,
  { earned, analysis }: Aftermath,
  verdict?: Text,
): Block[] {
  const own = race.runs.find(({ runner }) => runner === run.runner);
  const { place } = race.ranked.find(({ runner }) => runner === run.runner) ?? {};
  const isPlaced =
    place !== undefined && run.status === "arrived" && race.ranked.length > 1 && !run.isShared;
  // A round's medals and a match's standings are among people, so this says who else it counts.
  const racers = race.ranked.flatMap(({ racer }) => (racer === undefined ? [] : { name: racer }));
  const field = { of: race.ranked.length, racers: racers.length, rivals: rivalNames(racers) };
  const stands = isPlaced && (race.closed ? WORDS.place : WORDS.placeSoFar)({ place, ...field });
  // A winner's place says it all, and so does a lone runner's heading.
  const news = race.ranked.length > 1 && !(isPlaced && place === 1) && verdict;
  return [
    ...(stands || news || earned
      ? [text(!!(stands || news) && sentences(stands, news), earned && earnedText(earned))]
      : []),
    ...(own ? reviewBlocks(own, analysis) : []),
    ...(chooserOf(race)?.ownBlocks(race) ?? []),
  ];
}

/** A challenge or a daily can be told to others who have yet to take it. */
export function shareText(viewpoint: Viewpoint, { streak, analysis }: Aftermath): Text | undefined {
  const review = analysis?.reviews[viewpoint.run.runner];
  return viewpoint.race.rules.realTime
    ? undefined
    : shareWords(shareLineOf(viewpoint, streak, review));
}

/** For someone who was in a race, and made no move. It shows no route. */
export function noMovePanel(race: PresentedRace): Card {
  const ways = race.offers.filter(({ usable }) => usable && !race.round);
  // Sitting out a round can cost a team its points, or a player their place in a knockout.
  const noMove = race.round ? PANEL_WORDS.noMoveInRound : PANEL_WORDS.noMove;
  const words = sentences(!race.closed && PANEL_WORDS.watching, noMove);
  return card(words, text(words), buttons(...raceButtons(race, ways)));
}

/** Hop card k, for one player, with a way to the others. */
export function hopByHopPanel(
  viewpoint: Viewpoint,
  wanted: number,
  context: ViewContext,
  analysis?: Analysis,
): Card {
  const { race } = viewpoint;
  const last = race.runs.reduce((most, run) => Math.max(most, run.hops.length), 1);
  const k = Math.min(Math.max(1, wanted), last);
  const { summary, blocks } = hopCard(race, k, race.runs, context, analysis?.reviews);
  return card(
    summary,
    ...blocks,
    buttons(
      k > 1 && panelButton(viewpoint, "earlier", "look", k - 1),
      k < last && panelButton(viewpoint, "later", "look", k + 1),
      panelButton(viewpoint, "myResult", "stay"),
    ),
  );
}

import { buttons, type Card, card, heading, note, text } from "../../../cards/card.ts";
import { countdown, medal, nameOf, type ViewContext } from "../../../cards/pieces.ts";
import { CARD_WORDS } from "../../../cards/words.ts";
import { durationText } from "../../../words/quantities.ts";
import { bold, dotted, sentences, type Text } from "../../../words/text.ts";
import { causeText } from "../../causes.ts";
import { board, endBlock } from "../../race/cards/board.ts";
import { resultSummary, resultTitle } from "../../race/cards/result.ts";
import { bestRouteText } from "../../race/cards/review.ts";
import { progress } from "../../race/cards/runs.ts";
import type { ModeName } from "../../race/kinds.ts";
import { MODES } from "../../race/modes/index.ts";
import { raceButtons } from "../../race/offers.ts";
import type { PresentedRace } from "../../race/present.ts";
import { LONGEST_PAUSE_MS } from "../deadlines.ts";
import { drawLines, stakesText } from "../knockout/cards.ts";
import { matchButtons, type PresentedMatch } from "../present.ts";
import { MATCH_BUTTON_WORDS as LABELS, MATCH_WORDS as WORDS } from "../words.ts";
import { LEADERS_NAMED, leaders, totalName, withPoints } from "./scoreboard.ts";

/**
 * A round's one message in the channel: its board, and then its result in a few lines, however many
 * play. `match` has the points as they stood after this round.
 */
export function roundCard(race: PresentedRace, match: PresentedMatch, context: ViewContext): Card {
  const isLatest = match.stage !== "over" && match.races.at(-1) === race.id;
  const [play, ...controls] = isLatest ? matchButtons(match, match.offers) : [];
  if (!race.settled) {
    const lines = [
      match.draw && stakesText(match.draw, context),
      (match.endCalled || match.suspended) && nextRoundText(match),
    ].flatMap((line) => (isLatest && match.stage === "round" && line ? [line] : []));
    return board(race, context, { lines, buttons: play ? [play, ...controls] : [] });
  }
  const isUnplayed = race.closed?.cause?.code === "nobody-played";
  return card(
    resultSummary(race, context),
    heading(resultTitle(race)),
    !(isLatest && isUnplayed) && endBlock(race),
    text(
      ...(race.verdict ? roundLines(race, match, context) : []),
      isLatest && match.stage !== "round" && nextRoundText(match),
    ),
    buttons(play, ...raceButtons(race, race.offers), ...controls),
    isSplitByArrival(race) && note(WORDS.firstIsAhead),
  );
}

/** Whether two medals go to equal hops, which the points beside them cannot explain. */
function isSplitByArrival({ ranked, rules }: PresentedRace): boolean {
  const medallists = ranked
    .filter(({ racer, status }) => racer === undefined && status === "arrived")
    .slice(0, LEADERS_NAMED);
  const hops = new Set(medallists.map(({ moves }) => moves));
  return rules.ties === "first-to-arrive" && !rules.byArrival && hops.size < medallists.length;
}

function roundLines(
  race: PresentedRace,
  match: PresentedMatch,
  context: ViewContext,
): (Text | false | undefined)[] {
  const players = race.ranked.filter(({ racer }) => racer === undefined);
  const scorers = players.filter(({ points }) => points > 0);
  // Racers have a line of their own, so the medals are among people.
  const medalOf = (place: number): string =>
    medal(scorers.findIndex((run) => run.place === place) + 1);
  const best = players.map((run) =>
    sentences(
      run.points > 0 ? medalOf(run.place) : "✖️",
      withPoints(bold(nameOf(run, context)), run.points),
    ),
  );
  const racers = race.runs
    .filter(({ racer }) => racer !== undefined)
    .map((run) => {
      const { points = 0 } = race.ranked.find(({ runner }) => runner === run.runner) ?? {};
      const name = ["🤖 ", bold(nameOf(run, context))];
      return run.failure ? dotted(name, progress(run)) : withPoints(name, points);
    });
  const isCounted = match.played.some((round) => round.race === race.id);
  return [
    scorers.length > 0 ? leaders(best) : WORDS.nobodyArrived,
    racers.length > 0 && leaders(racers, racers.length, racers.length),
    bestRouteText(race),
    ...(isCounted ? overallLines(race, match, context) : []),
  ];
}

/** How the match stood after a round. After the first, the round's own points say it. */
function overallLines(
  race: PresentedRace,
  match: PresentedMatch,
  context: ViewContext,
): (Text | false)[] {
  if (match.draw) return drawLines(match.draw, context);
  if (!match.teams && race.round?.number === 1) return [];
  const totals = match.standings.map((one) => withPoints(totalName(one, context), one.points));
  return [WORDS.overall({ leaders: leaders(totals, totals.length, match.teams) })];
}

export function modeText(mode: ModeName): Text {
  const { name, pitch } = MODES[mode];
  return WORDS.mode({ name: bold(name), pitch });
}

/** What comes next. */
export function nextRoundText(match: PresentedMatch): Text {
  const { stage, suspended, dueAt } = match;
  const round = match.played.length + 1;
  if (stage === "lobby" && match.startsAt === undefined)
    return WORDS.beginsAtStart({ start: bold(LABELS.start) });
  if (stage === "lobby" && match.playersNeeded > 0) return WORDS.beginsWithMore;
  if (stage === "round") {
    if (match.isLastRound) return WORDS.lastRound;
    if (suspended) return WORDS.pausesAfter;
    return match.rounds ? WORDS.follows({ round: round + 1 }) : WORDS.running({ round });
  }
  if (stage !== "paused") {
    const at = stage === "opening" ? match.phase.since : dueAt;
    return sentences(
      WORDS.begins({ round, when: countdown(at, WORDS.shortly) }),
      match.nextMode && modeText(match.nextMode),
    );
  }
  const cause = suspended?.cause;
  return sentences(
    "⏸️",
    bold(WORDS.paused),
    cause?.code === "nobody-played" ? WORDS.nobodyPlayed({ round }) : cause && causeText(cause),
    (match.anyoneMayResume ? WORDS.anyoneResumes : WORDS.hostResumes)({
      button: bold(LABELS.nextRound),
      when: countdown(dueAt, CARD_WORDS.within({ time: durationText(LONGEST_PAUSE_MS) })),
    }),
  );
}

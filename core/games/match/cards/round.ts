import { type Button, buttons, type Card, card, heading, text } from "../../../cards/card.ts";
import { countdown, medal, nameOf, type ViewContext } from "../../../cards/pieces.ts";
import { CARD_WORDS } from "../../../cards/words.ts";
import { durationText } from "../../../words/quantities.ts";
import { bold, dotted, sentences, type Text } from "../../../words/text.ts";
import { causeText } from "../../causes.ts";
import { board, endBlock } from "../../race/cards/board.ts";
import { resultSummary, resultTitle } from "../../race/cards/result.ts";
import { bestRouteText } from "../../race/cards/review.ts";
import { progress } from "../../race/cards/runs.ts";
import { raceButton, raceButtons } from "../../race/offers.ts";
import type { PresentedRace } from "../../race/present.ts";
import { isAwaited } from "../match.ts";
import { matchButton, matchButtons, type PresentedMatch } from "../present.ts";
import { LONGEST_PAUSE_MS } from "../rules.ts";
import { MATCH_BUTTON_WORDS as LABELS, MATCH_WORDS as WORDS } from "../words.ts";
import { leaders, teamName, totalName, withPoints } from "./scoreboard.ts";

/**
 * A round's one message in the channel: its board, and then its result in a few lines, however many
 * play. `match` has the points as they stood after this round.
 */
export function roundCard(race: PresentedRace, match: PresentedMatch, context: ViewContext): Card {
  const isLatest = match.stage !== "over" && match.races.at(-1) === race.id;
  const [play, ...controls] = isLatest ? matchButtons(match, match.offers) : [];
  if (!race.settled) {
    const news = isLatest && (match.endCalled || match.suspended) ? [nextRoundText(match)] : [];
    return board(race, context, { lines: news, buttons: play ? [play, ...controls] : [] });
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
  );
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
  const best = scorers.map((run) =>
    sentences(medalOf(run.place), withPoints(bold(nameOf(run, context)), run.points)),
  );
  const racers = race.runs
    .filter(({ racer }) => racer !== undefined)
    .map((run) => {
      const { points = 0 } = race.ranked.find(({ runner }) => runner === run.runner) ?? {};
      const name = ["🤖 ", bold(nameOf(run, context))];
      return run.failure ? dotted(name, progress(run)) : withPoints(name, points);
    });
  const isCounted = match.played.some((round) => round.race === race.id);
  const totals = match.standings.map((total) =>
    withPoints(totalName(total, context), total.points),
  );
  const hasTotals = isCounted && (match.teams || (race.round?.number ?? 0) > 1);
  return [
    best.length > 0 ? leaders(best, players.length) : WORDS.nobodyArrived,
    racers.length > 0 && leaders(racers, racers.length, racers.length),
    bestRouteText(race),
    !!hasTotals && WORDS.overall({ leaders: leaders(totals, totals.length, match.teams ?? 3) }),
  ];
}

/** What comes next. */
export function nextRoundText(match: PresentedMatch): Text {
  const { stage, suspended, dueAt } = match;
  const round = match.played.length + 1;
  if (stage === "lobby") return WORDS.beginsAtStart({ start: bold(LABELS.start) });
  if (stage === "round") {
    if (match.isLastRound) return WORDS.lastRound;
    return suspended ? WORDS.pausesAfter : WORDS.follows({ round: round + 1 });
  }
  if (stage !== "paused") {
    const at = stage === "break" ? dueAt : match.phase.since;
    return WORDS.begins({ round, when: countdown(at, WORDS.shortly) });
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

export interface Interlude {
  /** They came after the running round had shown a hop. */
  readonly isLate?: boolean;
  /** The ways to go on somewhere else. */
  readonly exits?: readonly Button[];
}

/** A member's own panel while they have no round to run: how they stand, and what comes next. */
export function betweenRounds(match: PresentedMatch, { isLate, exits = [] }: Interlude = {}): Card {
  const { member, played, stage } = match;
  const team = member?.team === undefined ? undefined : teamName(member.team);
  const role = member?.hostOnly
    ? WORDS.youAreHosting
    : team
      ? WORDS.youAreInTeam({ team })
      : WORDS.youAreIn;
  const last = played.at(-1);
  return card(
    role,
    text(sentences(bold(role), ownPointsText(match))),
    text(sentences(isLate && WORDS.nextRoundScores, waitingText(match))),
    buttons(...matchButtons(match, match.ownOffers)),
    buttons(
      stage !== "lobby" && !member?.hostOnly && matchButton(match, "play"),
      last && { ...raceButton({ id: last.race }, "details"), label: LABELS.lastRound },
      ...exits,
    ),
  );
}

/** What comes next, and what the viewer must do to be in it. */
export function waitingText(match: PresentedMatch): Text {
  const { member, stage, isLastRound } = match;
  const onward =
    member && isAwaited(member) ? WORDS.opensHere : WORDS.pressPlay({ play: bold(LABELS.play) });
  const waits = !member?.hostOnly && !isLastRound && stage !== "paused";
  return sentences(nextRoundText(match), waits && onward);
}

export function ownPointsText({ own, played, players, stage }: PresentedMatch): Text | false {
  if (!own || played.length === 0) return false;
  const playedLast = played.at(-1)?.scores.some(({ runner }) => runner === own.runner);
  return sentences(
    playedLast &&
      stage !== "round" &&
      played.length > 1 &&
      WORDS.yourRound({ round: played.length, points: own.gained }),
    WORDS.yourTotal({ points: own.points, place: own.place, of: players.length }),
  );
}

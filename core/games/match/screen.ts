import { medal } from "../../cards/pieces.ts";
import { CARD_WORDS } from "../../cards/words.ts";
import { numberText } from "../../words/quantities.ts";
import { inWords, type Text } from "../../words/text.ts";
import { bestRouteText } from "../race/cards/review.ts";
import type { PresentedRace } from "../race/present.ts";
import {
  leadersAmong,
  raceScreen,
  runRow,
  type ScreenOptions,
  type ScreenRow,
  type SharedScreen,
  screenLines,
} from "../race/screen.ts";
import { gatheringText, matchTitle, rulesText } from "./cards/lobby.ts";
import { nextRoundText } from "./cards/round.ts";
import {
  outText,
  podiumNotes,
  pointsFigure,
  racerLines,
  totalName,
  winnersText,
} from "./cards/scoreboard.ts";
import { stakesText } from "./knockout/cards.ts";
import { isContender } from "./match.ts";
import type { PresentedMatch } from "./present.ts";
import type { Total } from "./scoreboard.ts";
import { MATCH_WORDS as WORDS } from "./words.ts";

/** A match for a room: its lobby, the round that is running, or how it stands after `round`. */
export function matchScreen(
  match: PresentedMatch,
  round: PresentedRace | undefined,
  given: ScreenOptions,
): SharedScreen {
  const options = { ...given, teamOf: (player: string) => match.members.get(player)?.team };
  const { locale } = options;
  const { stage, played, draw, dueAt } = match;
  const stakes = draw && stakesText(draw, options);
  if (stage === "round" && round) {
    const screen = raceScreen(round, options);
    const rowOf = (player: string): ScreenRow => runRow(round, player, options);
    return {
      ...screen,
      leaders: played.length > 0 && !round.hidden ? leaderRows(match, options) : screen.leaders,
      news: [...screenLines([stakes], locale), ...screen.news],
      players: [...playingIds(match).map(rowOf), ...scoreRows(match, options, isOut)],
      isGathering: false,
    };
  }
  const isOver = stage === "over";
  const title = played.length > 0 ? WORDS.standings({ played: played.length }) : matchTitle(match);
  const news: (Text | false | undefined)[] = [
    stage === "lobby" && gatheringText(match, options),
    stage === "paused" && nextRoundText(match),
    isOver ? podiumNotes(match, options) : stage === "break" && stakes,
    ...(played.length > 0 ? racerLines(match, options) : []),
    stage === "break" && round && bestRouteText(round),
  ];
  const isDue = stage === "break" || (stage === "lobby" && match.startsAt !== undefined);
  const unscored = playingIds(match)
    .filter((player) => !match.players.some(({ runner }) => runner === player))
    .map((runner) =>
      scoreRow(match, { ...NO_SCORE, runner, team: options.teamOf(runner) }, options),
    );
  return {
    heading: inWords(isOver ? winnersText(match, options) : title, locale),
    lede: isOver ? "" : inWords(rulesText(match), locale),
    leaders: played.length > 0 ? leaderRows(match, options) : [],
    clock: isDue ? { at: dueAt, until: "start" } : undefined,
    news: screenLines(news, locale),
    players: [...scoreRows(match, options, () => true), ...unscored],
    isGathering: stage === "lobby",
  };
}

const NO_SCORE = { place: 0, points: 0, gained: 0, wins: 0, thinkingMs: 0 };

/** Team by team, and otherwise in the order of joining, so that nobody's row moves during a round. */
function playingIds({ members }: PresentedMatch): string[] {
  return [...members.values()]
    .filter(isContender)
    .sort((a, b) => (a.team ?? 0) - (b.team ?? 0))
    .map(({ player }) => player);
}

function isOut({ outIn }: Total): boolean {
  return outIn !== undefined;
}

function leaderRows(match: PresentedMatch, options: ScreenOptions): ScreenRow[] {
  return leadersAmong(match.standings, match.teams).map((total) => ({
    ...scoreRow(match, total, options),
    mark: total.points > 0 ? medal(total.place) : undefined,
    figure: inWords(numberText(pointsFigure(total.points)), options.locale),
  }));
}

function scoreRows(
  match: PresentedMatch,
  options: ScreenOptions,
  isShown: (total: Total) => boolean,
): ScreenRow[] {
  return match.players.filter(isShown).map((total) => scoreRow(match, total, options));
}

function scoreRow(match: PresentedMatch, total: Total, options: ScreenOptions): ScreenRow {
  const { points, team } = total;
  const most = Math.max(1, ...match.players.map((one) => one.points));
  const figure = outText(total) || (match.played.length > 0 ? CARD_WORDS.points({ points }) : "");
  return {
    name: inWords(totalName(total, options), options.locale),
    team,
    figure: inWords(figure, options.locale),
    progress: isOut(total) ? 0 : points / most,
    isOut: isOut(total),
  };
}

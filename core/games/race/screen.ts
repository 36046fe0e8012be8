import type { Line } from "../../cards/card.ts";
import { chain, medal, nameOf, type ViewContext } from "../../cards/pieces.ts";
import { CARD_WORDS } from "../../cards/words.ts";
import { dotted, inWords, type Locale, spansOf, type Text } from "../../words/text.ts";
import { clueLine, modeLine, titleOf } from "./cards/course.ts";
import { hasTopFive } from "./cards/hop-card.ts";
import { clockLine, joinTimeText } from "./cards/invitation.ts";
import { verdictText } from "./cards/result.ts";
import { progress, routeOf, runnerName } from "./cards/runs.ts";
import { chooserOf } from "./modes/index.ts";
import type { PresentedRace } from "./present.ts";
import { isRunning } from "./race.ts";
import type { SeenRun } from "./sealing.ts";

/** As many as can be read from across a room. */
const LEADERS_ON_SCREEN = 3;

/** A bar is full at this many hops, until someone has made more. */
const USUAL_HOPS = 6;

/** Letters of a racer's route. Two such routes fit on one line. */
const ROUTE_LENGTH = 70;

/** What a projector shows of a game. It holds only what the channel may see. */
export interface SharedScreen {
  readonly heading: string;
  /** What stands in for the leaders until there are any. */
  readonly lede: string;
  readonly leaders: readonly ScreenRow[];
  readonly clock?: { readonly at: number; readonly until: "end" | "start" } | undefined;
  readonly news: readonly Line<string>[];
  readonly players: readonly ScreenRow[];
  /** Whether a newcomer would still play it all: before it begins, or at any hop of a vote. */
  readonly isGathering: boolean;
  /** The Invite link, while it is gathering, if the host chooses. */
  readonly invite?: string | undefined;
}

export interface ScreenRow {
  readonly name: string;
  readonly team?: number | undefined;
  /** A medal or a flag. */
  readonly mark?: string | undefined;
  readonly figure: string;
  /** From 0 to 1. */
  readonly progress: number;
  /** They have stopped short, or are out of the game. */
  readonly isOut?: boolean;
}

export interface ScreenOptions extends ViewContext {
  readonly locale: Locale;
  teamOf?(player: string): number | undefined;
}

/** What a mode that lays out its own screen is given for it. */
export interface ScreenParts {
  readonly title: Text;
  readonly verdict: Text | undefined;
  readonly routes: readonly Text[];
}

export function raceScreen(race: PresentedRace, options: ScreenOptions): SharedScreen {
  const { locale } = options;
  const [title, verdict] = [titleOf(race), verdictText(race, options)];
  const routes = race.runs.filter(hasTopFive).map((run) => routeLine(race, run, options));
  const chooser = chooserOf(race);
  if (chooser) return chooser.screen(race, { title, verdict, routes }, options);
  const players = race.runs.filter(({ racer }) => racer === undefined);
  const arrivals = race.ranked.filter(({ racer, status }) => !racer && status === "arrived");
  const leaders = leadersAmong(arrivals).map((run) => ({
    ...runRow(race, run.runner, options),
    mark: medal(arrivals.findIndex(({ place }) => place === run.place) + 1),
    figure: inWords(CARD_WORDS.hops({ hops: run.moves }), locale),
  }));
  const clue = clueLine(race);
  const isCountingDown = race.hidden === "course";
  const at = isCountingDown ? race.revealsAt : race.ends?.at;
  const isUrgent = race.ends?.why === "last-call" || race.ends?.why === "time-called";
  return {
    heading: inWords(title, locale),
    lede: inWords(clue ?? modeLine(race) ?? race.course.description, locale),
    // A clue is what the room has come to read.
    leaders: race.hidden ? [] : leaders,
    clock: at === undefined ? undefined : { at, until: isCountingDown ? "start" : "end" },
    news: screenLines(
      [
        verdict ?? (isUrgent && clockLine(race, options)),
        ...(isCountingDown ? [joinTimeText(race)] : routes),
      ],
      locale,
    ),
    players: players.map(({ runner }) => runRow(race, runner, options)),
    isGathering: !race.closed && race.firstMoveAt === undefined,
  };
}

/** The best few. A shared place that has no room for all who share it is left out, unless it is first. */
export function leadersAmong<Row extends { readonly place: number }>(
  rows: readonly Row[],
  most = LEADERS_ON_SCREEN,
): Row[] {
  const cut = rows[most]?.place;
  return rows
    .slice(0, most)
    .filter(({ place }, _, [first]) => place !== cut || place === first?.place);
}

/** How far a player has come. One who has yet to begin has no run. */
export function runRow(race: PresentedRace, player: string, options: ScreenOptions): ScreenRow {
  const run = race.runs.find(({ runner }) => runner === player);
  const hops = run?.moves ?? 0;
  const most = race.runs.reduce((longest, { moves }) => Math.max(longest, moves + 1), USUAL_HOPS);
  const hasArrived = run?.status === "arrived";
  return {
    name: inWords(nameOf({ runner: player }, options), options.locale),
    team: options.teamOf?.(player),
    mark: hasArrived ? "🏁" : undefined,
    figure: hops > 0 ? inWords(CARD_WORDS.hops({ hops }), options.locale) : "",
    progress: hasArrived ? 1 : hops / most,
    isOut: run !== undefined && !hasArrived && !isRunning(run),
  };
}

export function screenLines(
  lines: readonly (Text | false | undefined)[],
  locale: Locale,
): Line<string>[] {
  return lines.flatMap((line) => (line ? [spansOf(line, locale)] : []));
}

function routeLine(race: PresentedRace, run: SeenRun, context: ViewContext): Text {
  const count = (run.moves > run.hops.length || run.failure) && progress(run);
  return dotted(runnerName(run, context), count, chain(routeOf(race, run), ROUTE_LENGTH));
}

import { PERIODS, type Period } from "../calendar.ts";
import {
  type Block,
  type Button,
  buttons,
  type Card,
  card,
  heading,
  note,
  text,
} from "../cards/card.ts";
import { writeClick } from "../cards/click.ts";
import { INDENT, nameOf, racerName, type ViewContext } from "../cards/pieces.ts";
import { CARD_WORDS } from "../cards/words.ts";
import { someOf } from "../words/quantities.ts";
import { bold, dotted, type Text } from "../words/text.ts";
import { BEST_OF_A_DAY, COURSES_A_DAY } from "./day.ts";
import { racerOfRow } from "./result.ts";
import type { Row } from "./row.ts";
import { type Span, spanText, writeSpan } from "./span.ts";
import { SEASON_WORDS, STANDINGS_WORDS as WORDS } from "./words.ts";

export const ROWS_A_PAGE = 10;

/** A space may have tried any number of models. */
const RIVALS_SHOWN = 6;

/** What places a runner in a table. */
export interface Ranked {
  readonly id: string;
  readonly place: number;
  readonly points: number;
  /** As it stood after their last result in that table. */
  readonly rating?: number | undefined;
}

export interface Standing extends Ranked {
  readonly row: Row;
}

/** How many races each side has won. */
export interface Score {
  readonly rival: string;
  readonly humans: number;
  readonly racer: number;
}

/** One page of a leaderboard. */
export interface Table extends Span {
  /** From 0. */
  readonly page: number;
  /** The page's rows, and the asker's and the rival's wherever they stand, in order. */
  readonly standings: readonly Standing[];
  readonly runners: number;
  /** That month's races that count, against the space's rival. */
  readonly season: Score;
  /** All the races that count and were run by vote, against each racer. */
  readonly together: readonly Score[];
}

/** The figure that a period ranks by. */
export function rankingFigure(
  period: Period,
  { points, rating }: { points: number; rating?: number | undefined },
): Text {
  if (period !== "all") return CARD_WORDS.points({ points });
  return rating === undefined ? WORDS.unrated : WORDS.rating({ rating });
}

interface Asker {
  /** Absent for someone who has never played here. */
  readonly player: string | undefined;
  /** The titles of the open games in which they have a result that will count. */
  readonly waiting: readonly Text[];
  readonly canShare: boolean;
}

/** One page of the standings, for the one who asked. */
export function leaderboard(
  table: Table,
  { player: asker, waiting, canShare }: Asker,
  context: ViewContext,
): Card {
  const { period, from, page, runners, standings, season } = table;
  const pages = Math.ceil(runners / ROWS_A_PAGE);
  const span = writeSpan(table);
  const turn = (label: Text, to: number): Button | false =>
    to >= 0 && to < pages && { label, click: writeClick({ do: "board", period: span, page: to }) };
  const share = { label: WORDS.share, click: writeClick({ do: "post", period: span, page: 0 }) };
  const title = WORDS.title({ period: spanText(table) });
  const races = season.humans + season.racer;
  const isPast = from !== undefined;
  const isIn = standings.some(({ id }) => id === asker);
  return card(
    title,
    heading(title),
    text(...standings.flatMap((one) => rowLines(table, one, asker, context))),
    isPast && runners === 0 && text(WORDS.noResults),
    !isPast &&
      (waiting.length > 0
        ? text(["⏳ ", WORDS.waiting({ count: waiting.length, games: someOf(waiting, 2) })])
        : !isIn && text(WORDS.notListed)),
    races > 0 &&
      !(isPast && period === "week") &&
      text(
        (isPast ? WORDS.pastSeason : WORDS.season)({
          rival: season.rival,
          won: season.humans,
          races,
        }),
      ),
    !isPast && text(...table.together.slice(0, RIVALS_SHOWN).map(togetherText)),
    buttons(
      turn(WORDS.previous, page - 1),
      turn(WORDS.next, page + 1),
      canShare && runners > 0 && share,
    ),
    periodButtons(span),
    note(
      dotted(
        period === "all"
          ? WORDS.byRating
          : WORDS.byPoints({ best: BEST_OF_A_DAY, courses: COURSES_A_DAY }),
        runners > ROWS_A_PAGE && WORDS.listed({ count: runners }),
        pages > 1 && WORDS.page({ page: page + 1, pages }),
      ),
    ),
  );
}

/** Leads to each table but the one that is `shown`. */
export function periodButtons(shown: string): Block {
  const labels = {
    ...Object.fromEntries(PERIODS.map((period) => [period, WORDS.period({ period })])),
    "last-month": WORDS.lastMonth,
    champions: SEASON_WORDS.champions,
  };
  return buttons(
    ...Object.entries(labels).map(
      ([period, label]) =>
        period !== shown && { label, click: writeClick({ do: "board", period, page: 0 }) },
    ),
  );
}

function togetherText({ rival, humans, racer }: Score): Text {
  return WORDS.together({ rival: racerName(rival), won: humans, races: humans + racer });
}

function rowLines(
  { period, season: { rival } }: Table,
  { id, place, row, ...figures }: Standing,
  asker: string | undefined,
  context: ViewContext,
): Text[] {
  const racer = racerOfRow(id);
  const mark = racer !== undefined ? " 🤖" : id === asker ? [" ", WORDS.you] : "";
  const duels = row.against[rival];
  const figure = rankingFigure(period, figures);
  return [
    dotted([bold([`${place}. `, nameOf({ runner: id, racer }, context)]), mark], figure),
    [
      INDENT,
      dotted(WORDS.wins({ wins: row.ratedWins }), duels && WORDS.versus({ ...duels, rival })),
    ],
  ];
}

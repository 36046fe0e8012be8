import { PERIODS, type Period } from "../calendar.ts";
import { type Button, buttons, type Card, card, heading, note, text } from "../cards/card.ts";
import { writeClick } from "../cards/click.ts";
import { INDENT, nameOf, type ViewContext } from "../cards/pieces.ts";
import { CARD_WORDS } from "../cards/words.ts";
import { someOf } from "../words/quantities.ts";
import { bold, dotted, type Text } from "../words/text.ts";
import { BEST_OF_A_DAY, COURSES_A_DAY } from "./day.ts";
import { racerOfRow } from "./result.ts";
import { type Row, ratingOf } from "./row.ts";
import { STANDINGS_WORDS as WORDS } from "./words.ts";

export const ROWS_A_PAGE = 10;

export interface Standing {
  readonly id: string;
  readonly place: number;
  readonly row: Row;
  /** The same runner's row for all time, which holds the rating. */
  readonly allTime: Row | undefined;
}

/** One page of a leaderboard. */
export interface Table {
  readonly period: Period;
  /** From 0. */
  readonly page: number;
  /** The page's rows, and the asker's and the rival's wherever they stand, in order. */
  readonly standings: readonly Standing[];
  readonly runners: number;
  /** This month's races that count, against the space's rival. */
  readonly season: { readonly rival: string; readonly humans: number; readonly racer: number };
}

/** The figure that a period ranks by. */
export function rankingFigure(
  period: Period,
  { points, rating }: { points: number; rating?: number | undefined },
): Text {
  if (period !== "all") return CARD_WORDS.points({ points });
  return rating === undefined ? WORDS.unrated : WORDS.rating({ rating });
}

export interface Asker {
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
  const { period, page, runners, standings, season } = table;
  const pages = Math.ceil(runners / ROWS_A_PAGE);
  const turn = (label: Text, to: number): Button | false =>
    to >= 0 && to < pages && { label, click: writeClick({ do: "board", period, page: to }) };
  const others = PERIODS.filter((other) => other !== period).map((other) => ({
    label: WORDS.period({ period: other }),
    click: writeClick({ do: "board", period: other, page: 0 }),
  }));
  const share = { label: WORDS.share, click: writeClick({ do: "post", period, page: 0 }) };
  const races = season.humans + season.racer;
  return card(
    WORDS.title({ period }),
    heading(WORDS.title({ period })),
    text(...standings.flatMap((one) => rowLines(table, one, asker, context))),
    waiting.length > 0
      ? text(["⏳ ", WORDS.waiting({ count: waiting.length, games: someOf(waiting, 2) })])
      : !standings.some(({ id }) => id === asker) && text(WORDS.notListed),
    races > 0 && text(WORDS.season({ rival: season.rival, won: season.humans, races })),
    buttons(
      turn(WORDS.previous, page - 1),
      turn(WORDS.next, page + 1),
      ...others,
      canShare && runners > 0 && share,
    ),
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

function rowLines(
  { period, season: { rival } }: Table,
  { id, place, row, allTime }: Standing,
  asker: string | undefined,
  context: ViewContext,
): Text[] {
  const racer = racerOfRow(id);
  const mark = racer !== undefined ? " 🤖" : id === asker ? [" ", WORDS.you] : "";
  const duels = row.against[rival];
  const figure = rankingFigure(period, { points: row.points ?? 0, rating: ratingOf(allTime) });
  return [
    dotted([bold([`${place}. `, nameOf({ runner: id, racer }, context)]), mark], figure),
    [
      INDENT,
      dotted(WORDS.wins({ wins: row.ratedWins }), duels && WORDS.versus({ ...duels, rival })),
    ],
  ];
}

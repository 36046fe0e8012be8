import { PERIODS, type Period } from "../calendar.ts";
import { type Button, buttons, type Card, card, heading, note, text } from "../cards/card.ts";
import { writeClick } from "../cards/click.ts";
import { INDENT, nameOf, type ViewContext } from "../cards/pieces.ts";
import { CARD_WORDS } from "../cards/words.ts";
import { bold, dotted, type Text } from "../words/text.ts";
import { racerOfRow } from "./result.ts";
import { type Row, ratingOf, SCORING_RESULTS_A_DAY } from "./row.ts";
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
  /** This month's rated races against the space's rival. */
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

/** One page of the standings, for the one who asked. */
export function leaderboard(
  table: Table,
  asker: string | undefined,
  context: ViewContext,
  canShare: boolean,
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
    !standings.some(({ id }) => id === asker) && text(WORDS.notListed),
    races > 0 && text(WORDS.season({ rival: season.rival, won: season.humans, races })),
    buttons(
      turn(WORDS.previous, page - 1),
      turn(WORDS.next, page + 1),
      ...others,
      canShare && runners > 0 && share,
    ),
    note(
      dotted(
        period === "all" ? WORDS.byRating : WORDS.byPoints({ results: SCORING_RESULTS_A_DAY }),
        WORDS.runners({ count: runners }),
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
  const record = [
    row.rated > 0 && WORDS.ratedWins({ wins: row.ratedWins }),
    row.friendlies > 0 && WORDS.friendlyWins({ wins: row.friendlyWins }),
    duels && WORDS.versus({ ...duels, rival }),
  ];
  const figure = rankingFigure(period, { points: row.points ?? 0, rating: ratingOf(allTime) });
  return [
    dotted([bold([`${place}. `, nameOf({ runner: id, racer }, context)]), mark], figure),
    ...(record.some(Boolean) ? [[INDENT, dotted(...record)]] : []),
  ];
}

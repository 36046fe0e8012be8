import { type Button, buttons, type Card, card, heading, note, text } from "../cards/card.ts";
import { writeClick } from "../cards/click.ts";
import { INDENT, nameOf, type ViewContext } from "../cards/pieces.ts";
import { CARD_WORDS } from "../cards/words.ts";
import { someOf } from "../words/quantities.ts";
import { bold, dotted, type Text } from "../words/text.ts";
import { periodButtons, type Ranked } from "./leaderboard.ts";
import { racerOfRow } from "./result.ts";
import { monthText } from "./span.ts";
import { STANDINGS_WORDS, SEASON_WORDS as WORDS } from "./words.ts";

export const PODIUM_PLACES = 3;
const SEASONS_A_PAGE = 12;
const NAMES_SHOWN = 3;

/** A season that has closed, and who won it. */
export interface Crowned {
  /** Its first day. */
  readonly from: string;
  readonly champions: readonly Ranked[];
}

/**
 * The players in a season's first three places, and then any who missed those on a tie. A racer
 * runs in every race, so it takes no place.
 */
export function podiumOf(top: readonly Ranked[]): Ranked[] {
  const players = top
    .filter(({ id, points }) => racerOfRow(id) === undefined && points > 0)
    .map((one, _, all) => ({
      ...one,
      place: all.findIndex(({ place }) => place === one.place) + 1,
    }));
  const least = players.slice(0, PODIUM_PLACES).at(-1)?.points ?? 0;
  return players.filter(({ points }) => points >= least);
}

export function rowName({ id }: Pick<Ranked, "id">, context: ViewContext): Text {
  return nameOf({ runner: id, racer: racerOfRow(id) }, context);
}

export function rowNames(rows: readonly Ranked[], context: ViewContext): Text {
  return someOf(
    rows.map((row) => rowName(row, context)),
    NAMES_SHOWN,
  );
}

/** Why each tie on points for one of the first three places fell as it did. */
export function tieTexts(rows: readonly Ranked[], context: ViewContext): Text[] {
  const placed = rows.filter(({ place, points }) => place <= PODIUM_PLACES && points > 0);
  return [...new Set(placed.map(({ points }) => points))].flatMap((points) => {
    const tied = rows.filter((row) => row.points === points);
    if (tied.length < 2) return [];
    const names = rowNames(tied, context);
    if (tied.every(({ place }) => place === tied[0]?.place))
      return [WORDS.tieShared({ names, points })];
    const ratings = tied.map((row) =>
      row.rating === undefined
        ? WORDS.withNoRating({ name: rowName(row, context) })
        : WORDS.withRating({ name: rowName(row, context), rating: row.rating }),
    );
    return [WORDS.tieByRating({ points, ratings: someOf(ratings, NAMES_SHOWN) })];
  });
}

/** One page of every past winner, latest first. One past the end gives the last. */
export function championsCard(all: readonly Crowned[], wanted: number, context: ViewContext): Card {
  const pages = Math.ceil(all.length / SEASONS_A_PAGE);
  const page = Math.max(0, Math.min(wanted, pages - 1));
  const turn = (label: Text, to: number): Button | false =>
    to >= 0 &&
    to < pages && { label, click: writeClick({ do: "board", period: "champions", page: to }) };
  const lines = all
    .slice(page * SEASONS_A_PAGE, (page + 1) * SEASONS_A_PAGE)
    .flatMap(({ from, champions }) => [
      ["🏆 ", bold(rowNames(champions, context))],
      [INDENT, dotted(monthText(from), CARD_WORDS.points({ points: champions[0]?.points ?? 0 }))],
    ]);
  return card(
    WORDS.champions,
    heading(WORDS.champions),
    text(...lines, pages === 0 && WORDS.noChampions),
    buttons(turn(STANDINGS_WORDS.previous, page - 1), turn(STANDINGS_WORDS.next, page + 1)),
    periodButtons("champions"),
    pages > 1 && note(STANDINGS_WORDS.page({ page: page + 1, pages })),
  );
}

import { type Card, card, heading, text } from "../cards/card.ts";
import { racerName, step } from "../cards/pieces.ts";
import { CARD_WORDS } from "../cards/words.ts";
import { bold, dotted, type Text } from "../words/text.ts";
import { type BestRun, type Row, ratingOf } from "./row.ts";
import { STANDINGS_WORDS, STATS_WORDS as WORDS } from "./words.ts";

const RIVALS_SHOWN = 8;

/** A runner's row for all time. Someone who has only played for fun has no place. */
export interface AllTime {
  readonly id: string;
  readonly row: Row;
  readonly place: number | undefined;
}

/** What `/stats` knows of one player. */
interface PlayerRecord {
  readonly name: string;
  readonly standing: AllTime | undefined;
  readonly streak: number;
  /** The space's own rivals, which are listed even before a first race against them. */
  readonly rivals: readonly string[];
  /** The asker's record against this player. Absent for their own. */
  readonly headToHead?: { readonly won: number; readonly lost: number } | undefined;
}

export function stats({ name, standing, streak, rivals, headToHead }: PlayerRecord): Card {
  const best = Math.max(streak, standing?.row.streak?.best ?? 0);
  const streakLine = fact(WORDS.streak, WORDS.streakDays({ days: streak, best }));
  if (!standing) {
    return card(WORDS.none({ name }), text(WORDS.none({ name }), streak > 0 && streakLine));
  }
  const { row, place } = standing;
  const { overPar, bestRuns } = row;
  const rating = ratingOf(row);
  const against = [...new Set([...rivals, ...Object.keys(row.against)])]
    .slice(0, RIVALS_SHOWN)
    .map((rival) =>
      fact(
        WORDS.against({ rival: racerName(rival) }),
        WORDS.wonAndLost(row.against[rival] ?? { won: 0, lost: 0 }),
      ),
    );
  return card(
    WORDS.title({ name }),
    heading(WORDS.title({ name })),
    text(
      fact(
        WORDS.rating,
        rating === undefined
          ? STANDINGS_WORDS.unrated
          : place === undefined
            ? `${rating}`
            : WORDS.ratingAndPlace({ rating, place }),
      ),
      winsLine(STANDINGS_WORDS.counts, row.ratedWins, row.rated),
      winsLine(STANDINGS_WORDS.forFun, row.friendlyWins, row.friendlies),
      row.matchWins !== undefined && fact(WORDS.matchesWon, `${row.matchWins}`),
      row.cups !== undefined && fact(WORDS.cups, `${row.cups}`),
      ...against,
      headToHead && fact(WORDS.headToHead, WORDS.headToHeadScore({ ...headToHead, name })),
      overPar &&
        fact(
          WORDS.overPar,
          WORDS.overParAverage({ hops: overPar.hops / overPar.runs, runs: overPar.runs }),
        ),
      streakLine,
    ),
    bestRuns && text(bold(WORDS.bestRuns), ...bestRuns.map(bestRunLine)),
  );
}

function fact(label: Text, value: Text): Text {
  return dotted(bold(label), value);
}

function winsLine(label: Text, wins: number, races: number): Text | false {
  return races > 0 && fact(label, WORDS.winsInRaces({ wins, races }));
}

function bestRunLine({ start, target, hops }: BestRun): Text {
  return dotted(step(start, target), CARD_WORDS.hops({ hops }));
}

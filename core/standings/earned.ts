import { dotted, type Text } from "../words/text.ts";
import { BEST_OF_A_DAY, COURSES_A_DAY, dateScoredFor, isPastTheDaysCourses } from "./day.ts";
import type { Finish, Result } from "./result.ts";
import { type Row, ratingOf, STARTING_RATING } from "./row.ts";
import { midMonth } from "./span.ts";
import { EARNED_WORDS as WORDS } from "./words.ts";

/** What one result changed for a player, when it was counted. */
export interface Gain {
  /** The day that it scored for. */
  readonly date: string;
  readonly points: number;
  /** What the week and the month rose by. */
  readonly added: number;
  /** Why that is less than `points`, if it is. */
  readonly limit?: "best-of-day" | "courses-a-day" | "former" | undefined;
  readonly rating?: number | undefined;
  readonly ratingChange: number;
}

export interface Earned extends Gain {
  /** Where the player stands now, in the month that the result scored for. */
  readonly place: number | undefined;
  readonly isThisMonth: boolean;
}

/** A player's row before a result, and after it. */
export type Change = readonly [before: Row | undefined, after: Row | undefined];

export function gainOf(finish: Finish, result: Result, month: Change, allTime: Change): Gain {
  const added = (month[1]?.points ?? 0) - (month[0]?.points ?? 0);
  const [before = STARTING_RATING, rating] = allTime.map(ratingOf);
  const limit = isPastTheDaysCourses(finish) ? "courses-a-day" : "best-of-day";
  return {
    date: dateScoredFor(finish, result),
    points: finish.points,
    added,
    limit: added === finish.points ? undefined : result.formerScoring ? "former" : limit,
    rating: result.pointsOnly ? undefined : rating,
    ratingChange: (rating ?? before) - before,
  };
}

/** "+13 points · 2nd this month · rating 1043 (+43)". */
export function earnedText(earned: Earned): Text {
  const { place, rating, ratingChange: change } = earned;
  return dotted(
    pointsText(earned),
    place !== undefined && placeText(place, earned),
    rating !== undefined && WORDS.rating({ rating, change }),
  );
}

function pointsText({ points, added, limit }: Gain): Text {
  switch (limit) {
    case undefined:
      return WORDS.points({ points });
    case "best-of-day":
      return added > 0
        ? WORDS.liftsTheBest({ points, added, best: BEST_OF_A_DAY })
        : WORDS.notAmongTheBest({ points, best: BEST_OF_A_DAY });
    case "courses-a-day":
      return WORDS.pastTheFirst({ courses: COURSES_A_DAY });
    case "former":
      return WORDS.pastTheFormerThree;
  }
}

function placeText(place: number, { date, isThisMonth }: Earned): Text {
  const month = midMonth(date);
  return isThisMonth ? WORDS.placeThisMonth({ place }) : WORDS.placeInMonth({ place, month });
}

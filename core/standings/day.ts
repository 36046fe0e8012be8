import { type Finish, type Result, racerOfRow } from "./result.ts";
import type { Row } from "./row.ts";

// What one day gives a week and a month: the daily, and the best few of the first courses opened.

export const COURSES_A_DAY = 10;
export const BEST_OF_A_DAY = 5;

/** Under the former scoring, only a day's first results scored. */
const FORMER_RESULTS_A_DAY = 3;

/** The day that a finish scores for, which fixes its week and its month. */
export function dateScoredFor({ opening }: Finish, result: Result): string {
  return result.daily || result.formerScoring ? result.date : (opening?.date ?? result.date);
}

/** Whether a course was opened too late in its day to score. */
export function isPastTheDaysCourses({ opening }: Finish): boolean {
  return opening !== undefined && opening.number > COURSES_A_DAY;
}

/** A week's or a month's row, with the points of a finish that counts. */
export function addPoints(row: Row, finish: Finish, result: Result): Row {
  const date = dateScoredFor(finish, result);
  const former = row.scored?.[date] ?? 0;
  const courses = row.courses?.[date] ?? [];
  const plus = (points: number): Row => ({ ...row, points: (row.points ?? 0) + points });

  if (result.formerScoring) {
    // Since it is among the day's first three, one of the five is free, and it displaces nothing.
    if (former + courses.length >= FORMER_RESULTS_A_DAY) return row;
    return { ...plus(finish.points), scored: { ...row.scored, [date]: former + 1 } };
  }
  // A racer runs every channel's daily, and like a person it scores in one: the space's.
  if (result.daily?.channel !== undefined && racerOfRow(finish.row) !== undefined) return row;
  if (result.daily) return plus(finish.points);
  // A racer opens nothing, so its first courses are those that were counted first.
  if (finish.opening ? isPastTheDaysCourses(finish) : courses.length >= COURSES_A_DAY) return row;

  const after = [...courses, finish.points];
  const room = BEST_OF_A_DAY - former;
  return {
    ...plus(sumOfBest(after, room) - sumOfBest(courses, room)),
    courses: { ...row.courses, [date]: after },
  };
}

function sumOfBest(points: readonly number[], most: number): number {
  const best = points.toSorted((a, b) => b - a).slice(0, most);
  return best.reduce((sum, one) => sum + one, 0);
}

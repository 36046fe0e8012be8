import { z } from "zod";

const RACER_ROW = "racer:";

/** A racer's row goes by its real name, so no other model's results are ever Jev's. */
export function racerRow(name: string): string {
  return RACER_ROW + name;
}

/** The racer's name, if a row is a racer's. */
export function racerOfRow(row: string): string | undefined {
  return row.startsWith(RACER_ROW) ? row.slice(RACER_ROW.length) : undefined;
}

/** How a player, or all the players together, did against one racer. */
export interface Duel {
  readonly rival: string;
  readonly won: boolean;
}

/** The day on which a player opened a course, and which of that day's courses it was, from 1. */
export const CourseOpening = z.object({ date: z.iso.date(), number: z.int().positive() });
export type CourseOpening = z.infer<typeof CourseOpening>;

export interface Finish {
  /** A player's id, or a `racerRow`. */
  readonly row: string;
  readonly place: number;
  /** What the rating goes by, where that is not `place`. Equal ranks are a draw. */
  readonly rank?: number | undefined;
  /** A racer has none, nor has anyone in a daily. */
  readonly opening?: CourseOpening | undefined;
  readonly arrived: boolean;
  readonly hops: number;
  readonly thinkingMs: number;
  readonly points: number;
  /** A player has one with each racer, unless neither arrived. */
  readonly duels: readonly Duel[];
}

/** What one race adds to the standings. */
export interface Result {
  readonly game: string;
  readonly space: string;
  /** The day that it scores for, such as 2027-03-28. A finish's own opening comes before it. */
  readonly date: string;
  /** Whether its game was opened before format 3, and is scored as it would have been then. */
  readonly formerScoring?: boolean | undefined;
  readonly course: { readonly start: string; readonly target: string };
  /** The fewest hops possible, where that is known. */
  readonly par?: number | undefined;
  readonly daily?:
    | { readonly day: number; readonly previousDay: number; readonly channel?: string | undefined }
    | undefined;
  /** Whether it counts. If not, it was just for fun. */
  readonly rated: boolean;
  /** Whether it moves no rating all the same. Only classic races do. */
  readonly pointsOnly?: boolean | undefined;
  readonly finishes: readonly Finish[];
  /** In a rated race, the players win against a racer if any of them does. */
  readonly season: readonly Duel[];
  /** How the crowd did, in a race that counts and was run by vote. Such a race has no finishes. */
  readonly together?: readonly Duel[] | undefined;
}

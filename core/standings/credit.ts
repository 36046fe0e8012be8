import type { Result } from "./result.ts";

/** What a match adds to the standings. Its rounds have results of their own. */
export interface Prize {
  readonly game: string;
  readonly space: string;
  readonly prize: "match" | "cup";
  /** Players' ids, and racers' rows. */
  readonly champions: readonly string[];
}

/** What one game adds to the standings. */
export type Credit = Result | Prize;

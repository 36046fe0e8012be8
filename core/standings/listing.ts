// How a game appears in a history. Each type of game makes its own, and past ones are stored.

export type Subject = {
  /** Absent for the classic one. */
  readonly mode?: "speed" | "riddle" | "together" | "mix" | undefined;
} & (
  | {
      readonly kind: "race" | "challenge";
      readonly start: string;
      readonly target: string;
      /** A daily's. */
      readonly day?: number | undefined;
    }
  | { readonly kind: "match"; readonly rounds: number; readonly prize?: "match" | "cup" }
);

/** A game that people can still take up in their own time. It holds nothing that spoils it. */
export interface OpenGame {
  readonly game: string;
  readonly subject: Subject;
  readonly closesAt: number;
  readonly starter?: string | undefined;
  /** The only other player who may join. */
  readonly opponent?: string | undefined;
  readonly players: readonly string[];
}

export interface PastGame {
  readonly game: string;
  readonly subject: Subject;
  /** When it closed. */
  readonly at: number;
  readonly counts: boolean;
  readonly players: number;
  /** The first few of those who won: players' ids, and racers' rows. */
  readonly winners: readonly string[];
  readonly winnerCount: number;
  /** In a race, how many the winners took. */
  readonly hops?: number | undefined;
}

/** How one player did. A race gives the hops of an arrival, and a match gives points. */
export interface Part {
  /** Absent for a run that took no place. */
  readonly place?: number | undefined;
  readonly hops?: number | undefined;
  readonly points?: number | undefined;
  /** They were barred while it was open. */
  readonly removed?: boolean | undefined;
}

export type Listing =
  | { readonly open: OpenGame; readonly past?: undefined }
  | {
      readonly open?: undefined;
      readonly past: PastGame;
      /** By player. */
      readonly parts: ReadonlyMap<string, Part>;
    };

const WINNERS_NAMED = 3;

export function winnersAmong(rows: readonly string[]): Pick<PastGame, "winners" | "winnerCount"> {
  return { winners: rows.slice(0, WINNERS_NAMED), winnerCount: rows.length };
}

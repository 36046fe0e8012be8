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

export interface Finish {
  /** A player's id, or a `racerRow`. */
  readonly row: string;
  readonly place: number;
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
  /** The day that it scores for, such as 2027-03-28, which fixes its week and its month. */
  readonly date: string;
  readonly course: { readonly start: string; readonly target: string };
  /** The fewest hops possible, where that is known. */
  readonly par?: number | undefined;
  readonly daily?: { readonly day: number; readonly previousDay: number } | undefined;
  readonly rated: boolean;
  readonly finishes: readonly Finish[];
  /** In a rated race, the players win against a racer if any of them does. */
  readonly season: readonly Duel[];
}

import type { Planned } from "./events.ts";
import { KNOCKOUT } from "./knockout/rules.ts";
import type { Match } from "./match.ts";

/** Who is left in a match that puts people out. */
export interface Draw {
  readonly stillIn: readonly string[];
  /** Those whom the latest round put out. */
  readonly wentOut: readonly string[];
  /** How many the next round lets through, at most. */
  readonly places: number;
  /** The rounds that each of the last two has won of their final, once it is theirs to play. */
  readonly final: ReadonlyMap<string, number> | undefined;
}

type Played = Pick<Match, "members" | "played">;

/** How a match is won. Nothing else asks what format a match has. */
export interface Format {
  /** What its champions are credited with. */
  readonly prize: "match" | "cup";
  readonly leastPlayers: number;
  /** Whether it plays every one of its `rounds`. If not, they are only a limit. */
  readonly hasFixedLength: boolean;
  /** Whether entries close at the start, so that whoever leaves is out. */
  readonly closesEntries: boolean;
  /** Whom the round that was just scored puts out. */
  goingOut(match: Played): string[];
  /** Whether it is over before its last round. */
  isDecided(match: Played): boolean;
  /** How it stands after the rounds that were played. */
  draw(match: Played): Draw | undefined;
}

const ON_POINTS: Format = {
  prize: "match",
  leastPlayers: 1,
  hasFixedLength: true,
  closesEntries: false,
  goingOut: () => [],
  isDecided: () => false,
  draw: () => undefined,
};

export function formatOf({ format }: Pick<Planned, "format">): Format {
  return format === "knockout" ? KNOCKOUT : ON_POINTS;
}

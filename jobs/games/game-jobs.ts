import type { Findings } from "../../core/games/events.ts";
import type { Work } from "../../core/games/game-type.ts";
import type { Game } from "../../core/games/index.ts";
import type { Credit } from "../../core/standings/credit.ts";
import type { Runtime } from "../runtime.ts";

/** What the workers do for one type of game, while it is open and to settle it. Every step may be repeated. */
export interface GameJobs<G extends Game> {
  readonly work?: {
    /** The language of the wiki that the work reads. */
    lang(game: G): string;
    run(rt: Runtime, game: G, work: Work): Promise<void>;
  };
  /** What its `settled` event is to record. */
  findings?(rt: Runtime, game: G): Promise<Findings>;
  /** What it adds to the standings. A game that adds anything is kept for as long as its space. */
  credit?(game: G): Credit | undefined;
  /** The ids of the games that it opened, which are voided with it. */
  parts?(game: G): readonly string[];
  /** A closed game as it would have been without some players, given its parts without them. */
  without?(game: G, players: readonly string[], parts: readonly Game[]): G;
  /** Acts, each time that an open game comes due, on what its own log cannot show. */
  mend?(rt: Runtime, game: G): Promise<void>;
  /** Hears that a game which it opened has closed. */
  partClosed?(rt: Runtime, game: G, part: string): Promise<void>;
  /** Whatever else its end brings about. */
  close?(rt: Runtime, game: G): Promise<void>;
}

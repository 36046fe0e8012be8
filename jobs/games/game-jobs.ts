import type { Findings } from "../../core/games/events.ts";
import type { Work } from "../../core/games/game-type.ts";
import type { Game } from "../../core/games/index.ts";
import type { Runtime } from "../runtime.ts";
import type { Store } from "../store/store.ts";

/** What the workers do for one type of game, while it is open and to settle it. Every step may be repeated. */
export interface GameJobs<G extends Game> {
  readonly work?: {
    /** The language of the wiki that the work reads. */
    lang(game: G): string;
    run(rt: Runtime, game: G, work: Work): Promise<void>;
  };
  /** What its `settled` event is to record. */
  findings?(rt: Runtime, game: G): Promise<Findings>;
  /** Whether it goes into the standings, and so is kept for as long as its space. */
  hasResult?(game: G): boolean;
  /** Puts it there. An import does this too. */
  count?(store: Store, game: G): Promise<void>;
  /** Acts, each time that an open game comes due, on what its own log cannot show. */
  mend?(rt: Runtime, game: G): Promise<void>;
  /** Hears that a game which it opened has closed. */
  partClosed?(rt: Runtime, game: G, part: string): Promise<void>;
  /** Whatever else its end brings about. */
  close?(rt: Runtime, game: G): Promise<void>;
}

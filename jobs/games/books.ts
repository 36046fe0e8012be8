import type { Findings } from "../../core/games/events.ts";
import type { Game } from "../../core/games/index.ts";
import type { Runtime } from "../runtime.ts";
import type { Store } from "../store/store.ts";

/** What settling means for one type of game. Every step may be repeated. */
export interface Books<G extends Game> {
  /** What its `settled` event is to record. */
  findings?(rt: Runtime, game: G): Promise<Findings>;
  /** Whether it goes into the standings, and so is kept for as long as its space. */
  hasResult?(game: G): boolean;
  /** Puts it there. An import does this too. */
  count?(store: Store, game: G): Promise<void>;
  /** Mends, each time that an open game comes due, what its own log cannot show. */
  tend?(rt: Runtime, game: G): Promise<void>;
  /** Whatever else its end brings about. */
  close?(rt: Runtime, game: G): Promise<void>;
}

import type { Button } from "../cards/card.ts";
import type { Message } from "../cards/message.ts";
import type { ViewContext } from "../cards/pieces.ts";
import type { Text } from "../words/text.ts";
import type { GameState } from "./game-type.ts";

/** How one type of game appears in its channel. */
export interface GameView<Game extends GameState> {
  /** What a sentence calls it. */
  title(game: Game): Text;
  /** By default, its title. */
  threadName?(game: Game): Text;
  /** The buttons by which someone who finds it in their way can take part. */
  waysIn?(game: Game): Button[];
  /** The messages that its channel should hold now, in the order in which they are posted. */
  messages(game: Game, context: ViewContext): Message[];
  /** The messages of a game that it opened, where it has a say in them. */
  partMessages?(game: Game, part: GameState, context: ViewContext): Message[];
}

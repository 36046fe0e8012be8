import type { Button } from "../cards/card.ts";
import type { Message } from "../cards/message.ts";
import type { Text } from "../words/text.ts";
import { HUNT_VIEW } from "./hunt/cards.ts";
import type { Game, GameOf } from "./index.ts";
import { matchTitle } from "./match/cards/lobby.ts";
import { matchMessages, roundMessages } from "./match/cards/messages.ts";
import { noticeMessages } from "./notice/messages.ts";
import { titleOf } from "./race/cards/board.ts";
import { playButton } from "./race/cards/invitation.ts";
import { raceMessages } from "./race/cards/messages.ts";
import type { ViewContext } from "./race/cards/pieces.ts";
import { raceButton } from "./race/offers.ts";
import { presentRace } from "./race/present.ts";

/** How one type of game appears in its channel. */
export interface GameView<G extends Game> {
  /** What a sentence calls it. */
  title(game: G): Text;
  threadName(game: G): Text;
  /** The buttons by which someone who finds it in their way can take part. */
  waysIn?(game: G): Button[];
  /** The messages that its channel should hold now, in the order in which they are posted. */
  messages(game: G, context: ViewContext): Message[];
  /** The messages of a game that it opened, where it has a say in them. */
  partMessages?(game: G, part: Game, context: ViewContext): Message[];
}

export interface GameContext extends ViewContext {
  /** The game that opened this one. */
  readonly whole?: Game | undefined;
}

const GAME_VIEWS: { readonly [Type in Game["type"]]: GameView<GameOf<Type>> } = {
  race: {
    title: titleOf,
    threadName: titleOf,
    waysIn: (log) => {
      const race = presentRace(log);
      const ways = race.offers.filter(({ name }) => name === "join" || name === "myPanel");
      return log.round
        ? [playButton(log.round.match)]
        : ways.map(({ name }) => raceButton(race, name));
    },
    messages: raceMessages,
  },
  match: {
    title: matchTitle,
    threadName: matchTitle,
    waysIn: ({ id }) => [playButton(id)],
    messages: matchMessages,
    partMessages: roundMessages,
  },
  notice: { title: () => "the message", threadName: () => "", messages: noticeMessages },
  hunt: HUNT_VIEW,
};

export function gameView(game: Game): GameView<Game> {
  return GAME_VIEWS[game.type];
}

export function messagesIn(game: Game, { whole, ...context }: GameContext): Message[] {
  const drawn = whole && gameView(whole).partMessages?.(whole, game, context);
  return drawn ?? gameView(game).messages(game, context);
}

import { z } from "zod";
import type { Message } from "../cards/message.ts";
import type { ViewContext } from "../cards/pieces.ts";
import type { Instant } from "./events.ts";
import type { CommonAction, Decision, GameType, Pause, Work } from "./game-type.ts";
import type { GameView } from "./game-view.ts";
import { HUNT_VIEW } from "./hunt/cards.ts";
import { HUNT } from "./hunt/rules.ts";
import { MATCH_VIEW } from "./match/cards/messages.ts";
import { MATCH } from "./match/rules.ts";
import { NIGHT_VIEW } from "./night/cards.ts";
import { NIGHT } from "./night/rules.ts";
import { noticeMessages } from "./notice/messages.ts";
import { NOTICE } from "./notice/notice.ts";
import { NOTICE_WORDS } from "./notice/words.ts";
import { RACE_VIEW } from "./race/cards/messages.ts";
import { RACE } from "./race/game-type.ts";
import { type StoredEvent, upgradeEvent } from "./upgrade.ts";

/** Every type of game, by the `type` of its state. */
const GAME_TYPES = {
  race: { ...RACE, view: RACE_VIEW },
  match: { ...MATCH, view: MATCH_VIEW },
  hunt: { ...HUNT, view: HUNT_VIEW },
  night: { ...NIGHT, view: NIGHT_VIEW },
  notice: { ...NOTICE, view: { title: () => NOTICE_WORDS.title, messages: noticeMessages } },
};

type GameTypes = typeof GAME_TYPES;

/** Anything with a log, messages and work to do. */
export type Game = ReturnType<GameTypes[keyof GameTypes]["open"]>;
export type GameEvent = Parameters<GameTypes[keyof GameTypes]["open"]>[0];
export type GameOf<Type extends Game["type"]> = Extract<Game, { type: Type }>;

/** What a game can be told: all its own actions if its type is known, and else the common ones. */
export type ActionOf<G extends Game> = Game extends G
  ? CommonAction
  : Parameters<GameTypes[G["type"]]["decide"]>[1];

/** Clocks that agree to the minute never see a game open this far ahead of them. */
const CLOCK_SLIP_MS = 3_600_000;

export function typeOf<G extends Game>(game: G): GameType<G, GameEvent, ActionOf<G>> {
  // The table is keyed by `type`, which the compiler cannot follow through a union.
  return GAME_TYPES[game.type] as unknown as GameType<G, GameEvent, ActionOf<G>>;
}

export function gameView(game: Game): GameView<Game> {
  return GAME_TYPES[game.type].view;
}

export interface GameContext extends ViewContext {
  /** The game that opened this one. */
  readonly whole?: Game | undefined;
}

/** The messages that a game's channel should hold now. */
export function messagesIn(game: Game, { whole, ...context }: GameContext): Message[] {
  const drawn = whole && gameView(whole).partMessages?.(whole, game, context);
  return drawn ?? gameView(game).messages(game, context);
}

export function decide<G extends Game>(
  game: G,
  action: ActionOf<G>,
  now: Instant,
  outages: readonly Pause[],
): Decision<GameEvent> {
  // Its deadlines would be as far off as the clock was wrong, and it would hold its claims till then.
  if (action.do === "tick" && !game.closed && isFromTheFuture(game, now)) {
    return [{ type: "closed", at: now, outcome: "void", cause: { code: "clock-changed" } }];
  }
  return typeOf(game).decide(game, action, now, outages);
}

export function isFromTheFuture(game: Game, now: Instant): boolean {
  return game.at > now + CLOCK_SLIP_MS;
}

export function workFor(game: Game): Work[] {
  if (!game.closed) return typeOf(game).work(game);
  return game.settled ? [] : [{ do: "settle", game: game.id }];
}

/** How long until time alone changes a game. Infinity if it never will. */
export function nextDeadlineMs(game: Game, now: Instant): number {
  return game.closed ? Infinity : typeOf(game).nextDeadlineMs(game, now);
}

/** The game that an event opens. It throws unless the event is a sound opening. */
function open(first: StoredEvent): Game {
  const types: readonly GameType<Game, GameEvent, never>[] = Object.values(GAME_TYPES);
  const type = types.find(({ opensWith }) => opensWith === first.type);
  if (!type) throw new Error("A log must begin by opening a game.");
  return type.open(type.events.parse(first));
}

/** A log that no release could have written. The message names the event. */
export class DamagedLog extends Error {
  override readonly name = "DamagedLog";
}

/** A game as its first `length` events leave it. */
export interface Folded<G extends Game = Game> {
  readonly game: G;
  readonly length: number;
}

/** Checks, upgrades and applies a log's events, or those that follow a part already folded. */
export function fold(stored: readonly unknown[], from?: Folded): Folded {
  const before = from?.length ?? 0;
  const read = (i: number): StoredEvent => {
    const event = stored[i];
    return upgradeEvent(Object(typeof event === "string" ? JSON.parse(event) : event));
  };
  const game = from?.game ?? naming(1, () => open(read(0)));
  const type = typeOf(game);
  const events: GameEvent[] = [];
  let ending = (game.settled ?? game.closed)?.type;
  for (let i = from ? 0 : 1; i < stored.length; i++) {
    naming(before + i + 1, () => {
      const event = type.events.parse(read(i));
      if (ending === "settled" || (ending === "closed") !== (event.type === "settled")) {
        throw new Error("A log ends by closing, and then settling.");
      }
      if (event.type === "closed" || event.type === "settled") ending = event.type;
      events.push(event);
    });
  }
  const length = before + stored.length;
  try {
    return { game: type.apply(game, events), length };
  } catch {
    // One at a time is slow in a crowd, and finds the event that does not fit.
    const step = (state: Game, event: GameEvent, i: number): Game =>
      naming(length - events.length + i + 1, () => type.apply(state, [event]));
    return { game: events.reduce(step, game), length };
  }
}

function naming<T>(number: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new DamagedLog(`Event ${number}: ${explain(error)}`);
  }
}

/** The first thing that is wrong, in one line. */
export function explain(error: unknown): string {
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  if (!issue) return error instanceof Error ? error.message : String(error);
  return `${issue.message}${issue.path.length > 0 ? `, at ${issue.path.join(".")}` : ""}.`;
}

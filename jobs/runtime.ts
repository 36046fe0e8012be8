import type { Logger } from "pino";
import type { Fetcher } from "../core/crawl/fetcher.ts";
import type { Decision, Refusal } from "../core/games/game-type.ts";
import type { Game, GameEvent } from "../core/games/index.ts";
import type { Platform } from "../core/place.ts";
import type { Racers } from "../core/racers/racer.ts";
import type { RetryPolicy } from "../core/retry.ts";
import type { Wikis } from "../core/wiki/wiki.ts";
import type { Locale } from "../core/words/text.ts";
import type { Chat } from "./delivery/chat.ts";
import type { Receipts } from "./delivery/receipts.ts";
import type { Metrics } from "./metrics.ts";
import type { Queues } from "./queues.ts";
import type { Batcher } from "./redis/batcher.ts";
import type { Caps } from "./store/budget.ts";
import type { Changes } from "./store/changes.ts";
import type { Store } from "./store/store.ts";

/** One action, ready to be decided on a game as it then stands. */
export type Ruling = (game: Game, now: number) => Decision<GameEvent>;

/** The game after an action, or as it stood when the action was refused. */
export interface Acted<G extends Game = Game> {
  readonly game: G;
  readonly refusal?: Refusal | undefined;
}

/** What commands and jobs run on. `bot/` puts it together. */
export interface Runtime extends Store {
  readonly receipts: Receipts;
  readonly queues: Queues;
  /** Lines up the actions on each game, so that a crowd's are taken in turn. */
  readonly inTurn: Batcher<Ruling, Acted>;
  readonly changes: Changes;
  readonly wikis: Wikis;
  readonly racers: Racers;
  readonly fetcher: Fetcher;
  readonly chats: Readonly<Partial<Record<Platform, Chat>>>;
  /** The languages that the bot speaks, English first. */
  readonly locales: readonly Locale[];
  readonly defaultLang: string;
  readonly publicUrl: string | undefined;
  readonly caps: Caps;
  /** Its signal aborts when the process is stopping. */
  readonly retry: RetryPolicy;
  readonly log: Logger;
  readonly metrics: Metrics;
  now(): number;
  random(): number;
}

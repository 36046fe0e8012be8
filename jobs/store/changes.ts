import { EventEmitter } from "node:events";
import type { Redis } from "ioredis";
import { CHANGES } from "./logs.ts";

/** Word of a change can be lost while Redis reconnects, so a watcher also looks this often. */
const LOOK_ANYWAY_MS = 1000;

export interface Changes {
  /** Yields at once, and again whenever a game's log may have grown, until `signal` aborts. */
  watch(game: string, signal: AbortSignal): AsyncGenerator<void>;
}

/** `subscriber` is a connection of its own. With none, a watcher only looks every second. */
export async function listenForChanges(subscriber: Redis | undefined): Promise<Changes> {
  const games = new EventEmitter().setMaxListeners(0);
  subscriber?.on("message", (_channel, game) => games.emit(`game:${game}`));
  await subscriber?.subscribe(CHANGES);
  return {
    async *watch(game, signal) {
      let wake = (): void => {};
      const rouse = (): void => wake();
      const timer = setInterval(rouse, LOOK_ANYWAY_MS);
      games.on(`game:${game}`, rouse);
      signal.addEventListener("abort", rouse);
      try {
        while (!signal.aborted) {
          // Made before the watcher looks, so that a change during the look is not missed.
          const changed = new Promise<void>((resolve) => {
            wake = resolve;
          });
          yield;
          await changed;
        }
      } finally {
        clearInterval(timer);
        games.off(`game:${game}`, rouse);
        signal.removeEventListener("abort", rouse);
      }
    },
  };
}

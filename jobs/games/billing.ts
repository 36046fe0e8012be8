import type { Game } from "../../core/games/index.ts";
import { type Purse, purseOn } from "../../core/models/purse.ts";
import type { Runtime } from "../runtime.ts";

/** Pays for a game's model calls: from what it has set aside, and then from what the caps have left. */
export function purseOf(rt: Runtime, game: Game): Purse {
  return purseOn(async (quote) => {
    const settle = await rt.budget.hold(game, quote, rt.caps);
    if (typeof settle === "string") return settle;
    return (usd) => {
      rt.metrics.spentUsd.inc(usd);
      // Nothing waits for this: an answer that is paid for must not be lost to a failure to book it.
      settle(usd).catch((err) => rt.log.warn({ race: game.id, usd, err }, "could not book a cost"));
    };
  });
}

import type { Game } from "../../core/games/index.ts";
import type { Runtime } from "../runtime.ts";

/** Books the model calls of a hop, or of a hunt's round, in one write when the work has ended. */
export async function billed<T>(
  rt: Runtime,
  game: Game,
  work: (onCost: (usd: number) => void) => Promise<T>,
): Promise<T> {
  let owedUsd = 0;
  let isOver = false;
  try {
    return await work((usd) => {
      // Calls run side by side, so one may answer after another has failed the work.
      if (isOver) charge(rt, game, usd);
      else owedUsd += usd;
    });
  } finally {
    isOver = true;
    charge(rt, game, owedUsd);
  }
}

/** Nothing waits for this: an answer that is paid for must not be lost to a failure to book it. */
function charge(rt: Runtime, game: Game, usd: number): void {
  rt.metrics.spentUsd.inc(usd);
  rt.budget
    .charge(game, usd)
    .catch((err) => rt.log.warn({ race: game.id, usd, err }, "could not book a cost"));
}

import { causeText } from "../../core/games/causes.ts";
import { type Game, typeOf } from "../../core/games/index.ts";
import { spaceOf } from "../../core/place.ts";
import { english } from "../../core/words/text.ts";
import type { Runtime } from "../runtime.ts";
import type { GameJobs } from "./game-jobs.ts";
import { jobsOf } from "./index.ts";
import { act, loadWhole } from "./referee.ts";

/** How long a game that gave no result can still be replayed or rematched. */
const KEPT_WITHOUT_RESULT_MS = 28 * 86_400_000;

export function booksOf(game: Game): GameJobs<Game> {
  return jobsOf(game);
}

/** Does a closed game's books. The last step says that all are done. */
export async function settle(rt: Runtime, closedGame: Game): Promise<void> {
  const { id, closed, place } = closedGame;
  if (!closed || closedGame.settled) return;
  const books = jobsOf(closedGame);
  const findings = await books.findings?.(rt, closedGame);
  const game: Game = { ...closedGame, settled: { type: "settled", at: rt.now(), ...findings } };

  await Promise.all([
    books.hasResult?.(game) ? books.count?.(rt, game) : rt.logs.expire(id, KEPT_WITHOUT_RESULT_MS),
    rt.budget.release(game),
  ]);
  await Promise.all([rt.claims.release(game), books.close?.(rt, game)]);
  // The game that opened this one hears last, since it may want the same course again.
  const whole = await loadWhole(rt, game);
  if (whole) await jobsOf(whole).partClosed?.(rt, whole, id);
  await act(rt, closedGame, { do: "settle", ...findings });
  await rt.pins.drop(id);

  const { outcome, cause } = closed;
  rt.metrics.gamesClosed.inc({ kind: typeOf(game).label(game), outcome });
  const why = cause && english(causeText(cause));
  rt.log[outcome === "void" ? "warn" : "info"](
    { race: id, space: spaceOf(place), outcome, why },
    "closed",
  );
}

import { causeText } from "../../core/games/causes.ts";
import { type Game, typeOf } from "../../core/games/index.ts";
import { hasChannel, spaceOf } from "../../core/place.ts";
import { english } from "../../core/words/text.ts";
import type { Runtime } from "../runtime.ts";
import { jobsOf } from "./index.ts";
import { bookSeason } from "./notice/seasons.ts";
import { act, loadWhole } from "./referee.ts";

/** How long a game that is in neither the standings nor the history can still be replayed or rematched. */
const KEPT_WITHOUT_RESULT_MS = 28 * 86_400_000;

/** Does a closed game's books. The last step says that all are done. */
export async function settle(rt: Runtime, closedGame: Game): Promise<void> {
  const { id, closed, place } = closedGame;
  if (!closed || closedGame.settled) return;
  const books = jobsOf(closedGame);
  const findings = await books.findings?.(rt, closedGame);
  const game: Game = { ...closedGame, settled: { type: "settled", at: rt.now(), ...findings } };

  const [isListed] = await Promise.all([rt.history.add(game), rt.budget.release(game)]);
  const credit = books.credit?.(game);
  if (credit) await rt.standings.count(credit);
  else if (!isListed) await rt.logs.expire(id, KEPT_WITHOUT_RESULT_MS);
  if (credit && hasChannel(game)) await bookSeason(rt, credit.space);
  // Claims go last, so whoever opens the next daily finds this one on record.
  await books.close?.(rt, game);
  await rt.claims.release(game);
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

import { causeWords } from "../../core/games/causes.ts";
import { type Game, type GameOf, typeOf } from "../../core/games/index.ts";
import { spaceOf } from "../../core/place.ts";
import type { Runtime } from "../runtime.ts";
import type { Books } from "./books.ts";
import { MATCH_BOOKS } from "./match/rounds.ts";
import { RACE_BOOKS } from "./race/books.ts";
import { act } from "./referee.ts";

const BOOKS: { readonly [Type in Game["type"]]: Books<GameOf<Type>> } = {
  race: RACE_BOOKS,
  match: MATCH_BOOKS,
  hunt: {},
  notice: {},
};

/** How long a game that gave no result can still be replayed or rematched. */
const KEPT_WITHOUT_RESULT_MS = 28 * 86_400_000;

export function booksOf(game: Game): Books<Game> {
  return BOOKS[game.type];
}

/** Does a closed game's books. The last step says that all are done. */
export async function settle(rt: Runtime, closedGame: Game): Promise<void> {
  const { id, closed, place } = closedGame;
  if (!closed || closedGame.settled) return;
  const books = booksOf(closedGame);
  const findings = await books.findings?.(rt, closedGame);
  const game: Game = { ...closedGame, settled: { type: "settled", at: rt.now(), ...findings } };

  await Promise.all([
    books.hasResult?.(game) ? books.count?.(rt, game) : rt.logs.expire(id, KEPT_WITHOUT_RESULT_MS),
    rt.budget.release(game),
  ]);
  await Promise.all([rt.claims.release(game), books.close?.(rt, game)]);
  await act(rt, closedGame, { do: "settle", ...findings });
  await rt.pins.drop(id);

  const { outcome, cause } = closed;
  rt.metrics.gamesClosed.inc({ kind: typeOf(game).label(game), outcome });
  const why = cause && causeWords(cause);
  rt.log[outcome === "void" ? "warn" : "info"](
    { race: id, space: spaceOf(place), outcome, why },
    "closed",
  );
}

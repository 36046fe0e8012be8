import type { Redis } from "ioredis";
import { type Game, typeOf } from "../../core/games/index.ts";
import { spaceOf } from "../../core/place.ts";
import type { HistoryEntry } from "../../core/standings/history.ts";
import { spaceKey } from "../redis/keys.ts";
import { script } from "../redis/script.ts";
import { logKey } from "./logs.ts";

/**
 * Each space's past games, and each player's, by when they closed. It all follows from the logs,
 * and holds no names, so a player who erases their data leaves nothing of themselves here.
 */
export interface PastGames {
  /** Lists a settled game, if its type has it listed, and keeps its log. Says whether it did. */
  add(game: Game): Promise<boolean>;
  /** `whose` is a player, or undefined for the whole space. */
  count(space: string, whose: string | undefined): Promise<number>;
  /** Newest first, each with the part that `partOf` had in it. */
  list(
    space: string,
    whose: string | undefined,
    query: { readonly from: number; readonly most: number; readonly partOf?: string | undefined },
  ): Promise<HistoryEntry[]>;
  /** Those of these games that are listed. */
  entries(space: string, games: readonly string[], partOf?: string): Promise<HistoryEntry[]>;
}

const RUN = `for _, command in ipairs(cjson.decode(ARGV[1])) do redis.call(unpack(command)) end`;

export function historyKey(space: string, whose?: string): string {
  return whose === undefined ? spaceKey(space, "history") : spaceKey(space, "history", whose);
}

/** Games by their ids, and players' parts in them by `game:player`. */
function entriesKey(space: string): string {
  return spaceKey(space, "past-games");
}

/** The commands that list a game. They may be run again. */
export function historyWrites(game: Game): string[][] {
  const listing = game.settled && typeOf(game).listing?.(game);
  if (!listing?.past) return [];
  const { past, parts } = listing;
  const space = spaceOf(game.place);
  return [
    ["PERSIST", logKey(game.id)],
    ["HSET", entriesKey(space), game.id, JSON.stringify(past)],
    ["ZADD", historyKey(space), `${past.at}`, game.id],
    ...[...parts].flatMap(([player, part]) => [
      ["HSET", entriesKey(space), `${game.id}:${player}`, JSON.stringify(part)],
      ["ZADD", historyKey(space, player), `${past.at}`, game.id],
    ]),
  ];
}

export function createHistory(redis: Redis): PastGames {
  const run = script<null>(redis, RUN);
  const entries: PastGames["entries"] = async (space, games, partOf = "") => {
    const found = await Promise.all(
      games.map((id) => redis.hmget(entriesKey(space), id, `${id}:${partOf}`)),
    );
    return found.flatMap(([game, part]) =>
      game ? [{ ...JSON.parse(game), part: part ? JSON.parse(part) : undefined }] : [],
    );
  };
  return {
    entries,

    async add(game) {
      const writes = historyWrites(game);
      if (writes.length > 0) await run([], [JSON.stringify(writes)]);
      return writes.length > 0;
    },

    count: (space, whose) => redis.zcard(historyKey(space, whose)),

    async list(space, whose, { from, most, partOf }) {
      const ids =
        most > 0 ? await redis.zrevrange(historyKey(space, whose), from, from + most - 1) : [];
      return entries(space, ids, partOf);
    },
  };
}

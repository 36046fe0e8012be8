import type { Redis } from "ioredis";
import { receiptsKey } from "../delivery/receipts.ts";
import { spaceKey, WORKING_DATA_MS } from "../redis/keys.ts";
import { createErasures } from "../store/erasures.ts";
import { keysAfter, storedSpaces } from "../store/scan.ts";
import { upgradeReceipts } from "./receipts.ts";
import { bookSeasons, listPastGames, takeFunOutOfTables, upgradeStandings } from "./standings.ts";

/** A change to stored keys. It may be killed at any point, and is then run again from its start. */
export interface Migration {
  /** What it changes, as a plural noun. It is stored while the migration is pending. */
  readonly name: string;
  /** The format that first has this change. */
  readonly to: number;
  run(redis: Redis): Promise<void>;
}

/** In the order in which they run. */
export const MIGRATIONS: readonly Migration[] = [
  { name: "receipts", to: 2, run: rewriteReceipts },
  { name: "players", to: 2, run: forEachSpace(indexUsers) },
  { name: "standings", to: 2, run: forEachSpace(upgradeStandings) },
  // Format 1 left erased names in Redis's append-only file.
  { name: "erasures", to: 2, run: (redis) => createErasures(redis).note() },
  { name: "leaderboards", to: 3, run: takeFunOutOfTables },
  { name: "histories", to: 3, run: listPastGames },
  { name: "seasons", to: 3, run: forEachSpace(bookSeasons) },
];

function forEachSpace(run: (redis: Redis, space: string) => Promise<void>): Migration["run"] {
  return async (redis) => {
    for (const space of await storedSpaces(redis)) await run(redis, space);
  };
}

async function rewriteReceipts(redis: Redis): Promise<void> {
  for await (const games of keysAfter(redis, receiptsKey(""))) {
    for (const name of games.map(receiptsKey)) {
      const stored = Object.entries(await redis.hgetall(name));
      const records = upgradeReceipts(
        Object.fromEntries(stored.map(([field, json]) => [field, JSON.parse(json)])),
      );
      const step = redis.multi().del(name);
      for (const [field, record] of Object.entries(records)) {
        step.hset(name, field, JSON.stringify(record));
      }
      await step.pexpire(name, WORKING_DATA_MS).exec();
    }
  }
}

/** A mention needs the way back from a player to their platform's user. */
async function indexUsers(redis: Redis, space: string): Promise<void> {
  const players = Object.entries(await redis.hgetall(spaceKey(space, "players")));
  if (players.length === 0) return;
  await redis.hset(
    spaceKey(space, "users"),
    new Map(players.map(([user, player]) => [player, user])),
  );
}

import type { Redis } from "ioredis";
import { PERIODS, periodOf } from "../../core/calendar.ts";
import { typeOf } from "../../core/games/index.ts";
import { hasChannel, placeIn } from "../../core/place.ts";
import { addResult } from "../../core/standings/add-result.ts";
import type { Result } from "../../core/standings/result.ts";
import { isListed, NO_RESULTS, RANK_UNIT, type Row, rankScore } from "../../core/standings/row.ts";
import { jobsOf } from "../games/index.ts";
import { soundGame } from "../games/recount.ts";
import { spaceKey } from "../redis/keys.ts";
import { MORNINGS, REMOVALS } from "../store/agenda.ts";
import { ledgerKey } from "../store/draft.ts";
import { createHistory } from "../store/history.ts";
import { createLogs, logKey } from "../store/logs.ts";
import { placingsOf, seasonField } from "../store/result-writes.ts";
import { keysAfter } from "../store/scan.ts";
import { creditsKey } from "../store/standings.ts";

/** Format 1 kept a record, and a season's score, against Jev alone. */
type StoredRow = Row & { readonly beatJev?: number; readonly lostToJev?: number };

/**
 * Gives a space's standings what format 2 adds, worked out from the logs: points, records against
 * every racer, and places for the head-to-head. What was stored stands, even if a log is lost.
 */
export async function upgradeStandings(redis: Redis, space: string): Promise<void> {
  const recounted = new Map<string, Map<string, Row>>([["all", new Map()]]);
  const seasons = new Map<string, Map<string, number>>();

  for await (const result of resultsOf(redis, space)) {
    for (const period of PERIODS) {
      const rows = entry(recounted, periodOf(period, result.date), () => new Map());
      for (const [id, row] of addResult(rows, result, period)) rows.set(id, row);
    }
    const season = entry(seasons, periodOf("month", result.date), () => new Map<string, number>());
    for (const field of result.season.map(seasonField)) {
      season.set(field, (season.get(field) ?? 0) + 1);
    }
    await Promise.all(
      placingsOf(result).map(([player, place]) =>
        redis.hset(spaceKey(space, "placings", player), result.game, place),
      ),
    );
  }

  const allTime = await storedRows(redis, space, "all");
  for (const [name, rows] of recounted) {
    const step = redis.multi();
    for (const [id, { beatJev = 0, lostToJev = 0, ...kept }] of await storedRows(
      redis,
      space,
      name,
    )) {
      const merged: Row = { ...NO_RESULTS, ...rows.get(id), ...kept };
      const jev = beatJev + lostToJev > 0 && { Jev: { won: beatJev, lost: lostToJev } };
      const row = { ...merged, against: { ...merged.against, ...jev } };
      step.hset(spaceKey(space, "rows", name), id, JSON.stringify(row));
      step.zadd(spaceKey(space, "ranks", name), rankScore(row, allTime.get(id)), id);
    }
    await step.exec();
  }
  for (const [month, season] of seasons) {
    const name = spaceKey(space, "season", month);
    const { humans, jev, ...kept } = await redis.hgetall(name);
    const fields = {
      ...Object.fromEntries(season),
      ...kept,
      ...(humans && { [seasonField({ rival: "Jev", won: true })]: humans }),
      ...(jev && { [seasonField({ rival: "Jev", won: false })]: jev }),
    };
    if (Object.keys(fields).length > 0) await redis.multi().del(name).hset(name, fields).exec();
  }
}

/** In format 3, playing for fun puts nobody in a table, and splits no tie. Rows stay as they are. */
export async function takeFunOutOfTables(redis: Redis): Promise<void> {
  for await (const tables of redis.scanStream({
    match: spaceKey("*", "ranks", "*"),
    count: 1000,
  })) {
    for (const ranks of tables as string[]) {
      const rows = await redis.hgetall(ranks.replace(":ranks:", ":rows:"));
      const ids = Object.keys(rows);
      const scores = ids.length > 0 ? await redis.zmscore(ranks, ids) : [];
      const step = redis.multi();
      for (const [i, [id, json]] of Object.entries(rows).entries()) {
        const score = Number(scores[i]);
        if (isListed(JSON.parse(json))) step.zadd(ranks, score - (score % RANK_UNIT), id);
        else step.zrem(ranks, id);
      }
      await step.exec();
    }
  }
}

/** Format 3 lists past games, and keeps what each added to the standings. */
export async function listPastGames(redis: Redis): Promise<void> {
  const [logs, history] = [createLogs(redis), createHistory(redis)];
  for await (const ids of keysAfter(redis, logKey(""))) {
    const games = await Promise.all(ids.map((id) => soundGame({ logs }, id)));
    await Promise.all(
      games.map(async (game) => {
        if (!game?.settled) return;
        const credit = jobsOf(game).credit?.(game);
        await Promise.all([
          history.add(game),
          credit && redis.hset(creditsKey(credit.space), game.id, JSON.stringify(credit)),
        ]);
      }),
    );
  }
}

/** Format 3 closes each space's seasons in its morning post, which only some had booked. */
export async function bookSeasons(redis: Redis, space: string): Promise<void> {
  const isLeaving = (await redis.zscore(REMOVALS, space)) !== null;
  if (isLeaving || !hasChannel({ place: placeIn(space, "") })) return;
  if (await redis.exists(ledgerKey(space))) await redis.zadd(MORNINGS, "NX", 0, space);
}

async function* resultsOf(redis: Redis, space: string): AsyncGenerator<Result> {
  const logs = createLogs(redis);
  for (const id of await redis.zrange(spaceKey(space, "results"), 0, -1)) {
    const game = await soundGame({ logs }, id);
    const result = game && typeOf(game).result?.(game);
    if (result) yield result;
  }
}

async function storedRows(
  redis: Redis,
  space: string,
  name: string,
): Promise<Map<string, StoredRow>> {
  const stored = Object.entries(await redis.hgetall(spaceKey(space, "rows", name)));
  return new Map(stored.map(([id, json]) => [id, JSON.parse(json)]));
}

function entry<T>(map: Map<string, T>, name: string, make: () => T): T {
  const value = map.get(name) ?? make();
  map.set(name, value);
  return value;
}

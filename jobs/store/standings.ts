import type { Redis } from "ioredis";
import { PERIODS, type Period, periodAt, periodOf } from "../../core/calendar.ts";
import { addResult } from "../../core/standings/add-result.ts";
import { ROWS_A_PAGE, type Standing, type Table } from "../../core/standings/leaderboard.ts";
import { type Duel, type Result, racerOfRow, racerRow } from "../../core/standings/result.ts";
import { NO_RESULTS, type Row, type Rows, rankScore } from "../../core/standings/row.ts";
import { spaceKey } from "../redis/keys.ts";
import { script } from "../redis/script.ts";

export interface TableQuery {
  /** With the space's zone, this says which week or month is meant. */
  readonly now: number;
  readonly timeZone: string;
  /** The racer whose row and season are shown. */
  readonly rival: string;
  /** From 0. One past the end gives the last. */
  readonly page?: number | undefined;
}

export interface Standings {
  /** Adds a result, once however often it is asked. */
  count(result: Result): Promise<void>;
  /** Likewise for a match, which gives each of its champions a win. */
  countMatch(space: string, match: string, champions: readonly string[]): Promise<void>;
  /** The ids of the games that were counted, in order. Counting them again gives the same rows. */
  ledger(space: string): Promise<string[]>;
  table(
    space: string,
    period: Period,
    asker: string | undefined,
    query: TableQuery,
  ): Promise<Table>;
  allTime(space: string, row: string): Promise<Standing | undefined>;
  /** In the races that both have a result in, how often each finished ahead of the other. */
  headToHead(space: string, player: string, other: string): Promise<{ won: number; lost: number }>;
}

type RedisCommand = readonly string[];

/** Ratings depend on order, so the rows are written only if no other result came between. */
const COUNT = `
if redis.call("ZSCORE", KEYS[1], ARGV[1]) then return 1 end
if redis.call("ZCARD", KEYS[1]) ~= tonumber(ARGV[2]) then return 0 end
redis.call("ZADD", KEYS[1], ARGV[2], ARGV[1])
for _, command in ipairs(cjson.decode(ARGV[3])) do redis.call(unpack(command)) end
return 1`;

export function seasonField({ rival, won }: Duel): string {
  return `${won ? "humans" : "racer"}:${rival}`;
}

/** Each player's place, in a race that had more than one. */
export function placingsOf({ finishes }: Result): [player: string, place: number][] {
  const players = finishes.filter(({ row }) => racerOfRow(row) === undefined);
  return players.length > 1 ? players.map(({ row, place }) => [row, place]) : [];
}

function rowWrites(
  space: string,
  name: string,
  id: string,
  row: Row,
  allTime: Row | undefined,
): RedisCommand[] {
  return [
    ["HSET", spaceKey(space, "rows", name), id, JSON.stringify(row)],
    ["ZADD", spaceKey(space, "ranks", name), `${rankScore(row, allTime)}`, id],
  ];
}

export function createStandings(redis: Redis): Standings {
  const write = script<number>(redis, COUNT);

  async function rowsOf(space: string, name: string, ids: readonly string[]): Promise<Rows> {
    const found = ids.length > 0 ? await redis.hmget(spaceKey(space, "rows", name), ...ids) : [];
    return new Map<string, Row>(
      ids.flatMap((id, i) => (found[i] ? [[id, JSON.parse(found[i])]] : [])),
    );
  }

  async function standingsOf(
    space: string,
    name: string,
    ids: readonly string[],
  ): Promise<Standing[]> {
    const ranks = spaceKey(space, "ranks", name);
    const [rows, allTime] = await Promise.all([
      rowsOf(space, name, ids),
      rowsOf(space, "all", ids),
    ]);
    return Promise.all(
      [...rows].map(async ([id, row]) => {
        const ahead = await redis.zcount(ranks, `(${await redis.zscore(ranks, id)}`, "+inf");
        return { id, row, allTime: allTime.get(id), place: ahead + 1 };
      }),
    );
  }

  /** Enters a game in its space's ledger, with the writes that follow from the rows as they stand. */
  async function enter(
    space: string,
    game: string,
    writes: () => Promise<RedisCommand[]>,
  ): Promise<void> {
    const ledger = spaceKey(space, "results");
    for (;;) {
      const counted = await redis.zcard(ledger);
      if (await write([ledger], [game, counted, JSON.stringify(await writes())])) return;
    }
  }

  async function writesFor(space: string, result: Result): Promise<RedisCommand[]> {
    const ids = result.finishes.map(({ row }) => row);
    const tables = await Promise.all(
      PERIODS.map(async (period) => {
        const name = periodOf(period, result.date);
        return { name, rows: addResult(await rowsOf(space, name, ids), result, period) };
      }),
    );
    const allTime = tables.find(({ name }) => name === "all")?.rows;
    const season = spaceKey(space, "season", periodOf("month", result.date));
    return [
      ...tables.flatMap(({ name, rows }) =>
        [...rows].flatMap(([id, row]) => rowWrites(space, name, id, row, allTime?.get(id))),
      ),
      ...result.season.map((duel) => ["HINCRBY", season, seasonField(duel), "1"]),
      ...placingsOf(result).map(([player, place]) => [
        "HSET",
        spaceKey(space, "placings", player),
        result.game,
        `${place}`,
      ]),
    ];
  }

  return {
    count(result) {
      const { space } = result;
      return enter(space, result.game, () => writesFor(space, result));
    },

    countMatch: (space, match, champions) =>
      enter(space, match, async () => {
        const rows = await rowsOf(space, "all", champions);
        return champions.flatMap((id) => {
          const row = rows.get(id) ?? NO_RESULTS;
          return rowWrites(space, "all", id, { ...row, matchWins: (row.matchWins ?? 0) + 1 }, row);
        });
      }),

    ledger: (space) => redis.zrange(spaceKey(space, "results"), 0, -1),

    async table(space, period, asker, { now, timeZone, rival, page: wanted = 0 }) {
      const name = periodAt(period, now, timeZone);
      const ranks = spaceKey(space, "ranks", name);
      const [runners, [humans, racer]] = await Promise.all([
        redis.zcard(ranks),
        redis.hmget(
          spaceKey(space, "season", periodAt("month", now, timeZone)),
          ...[true, false].map((won) => seasonField({ rival, won })),
        ),
      ]);
      const page = Math.max(0, Math.min(wanted, Math.ceil(runners / ROWS_A_PAGE) - 1));
      const listed = await redis.zrevrange(ranks, page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE - 1);
      const ids = [...new Set([...listed, racerRow(rival)].concat(asker ?? []))];
      const standings = await standingsOf(space, name, ids);
      return {
        period,
        page,
        runners,
        standings: standings.sort((a, b) => a.place - b.place),
        season: { rival, humans: Number(humans), racer: Number(racer) },
      };
    },

    allTime: async (space, row) => (await standingsOf(space, "all", [row]))[0],

    async headToHead(space, player, other) {
      const [own, others] = await Promise.all([
        redis.hgetall(spaceKey(space, "placings", player)),
        redis.hgetall(spaceKey(space, "placings", other)),
      ]);
      const leads = Object.entries(own).map(
        ([race, place]) => Number(others[race]) - Number(place),
      );
      return {
        won: leads.filter((lead) => lead > 0).length,
        lost: leads.filter((lead) => lead < 0).length,
      };
    },
  };
}

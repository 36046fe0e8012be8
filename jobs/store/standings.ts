import type { Redis } from "ioredis";
import { type Period, periodAt, periodOf } from "../../core/calendar.ts";
import { COURSES_A_DAY } from "../../core/standings/day.ts";
import type { Earned, Gain } from "../../core/standings/earned.ts";
import { ROWS_A_PAGE, type Standing, type Table } from "../../core/standings/leaderboard.ts";
import { type Result, racerRow } from "../../core/standings/result.ts";
import { NO_RESULTS, type Row, type Rows } from "../../core/standings/row.ts";
import type { AllTime } from "../../core/standings/stats.ts";
import { spaceKey } from "../redis/keys.ts";
import { script } from "../redis/script.ts";
import {
  type RedisCommand,
  resultWrites,
  rowWrites,
  seasonField,
  tableOf,
} from "./result-writes.ts";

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
  /**
   * Which of the day's courses this is for a player, from 1, however often it is asked. All that
   * come too late to score get the same number.
   */
  noteOpening(space: string, player: string, date: string, course: string): Promise<number>;
  /** Undefined until the game is counted, and if it was just for fun. `today` is the space's date. */
  earned(space: string, game: string, player: string, today: string): Promise<Earned | undefined>;
  /** The ids of the games that were counted, in order. Counting them again gives the same rows. */
  ledger(space: string): Promise<string[]>;
  table(
    space: string,
    period: Period,
    asker: string | undefined,
    query: TableQuery,
  ): Promise<Table>;
  allTime(space: string, row: string): Promise<AllTime | undefined>;
  /** In the races that both have a result in, how often each finished ahead of the other. */
  headToHead(space: string, player: string, other: string): Promise<{ won: number; lost: number }>;
}

/** Ratings depend on order, so the rows are written only if no other result came between. */
const COUNT = `
if redis.call("ZSCORE", KEYS[1], ARGV[1]) then return 1 end
if redis.call("ZCARD", KEYS[1]) ~= tonumber(ARGV[2]) then return 0 end
redis.call("ZADD", KEYS[1], ARGV[2], ARGV[1])
for _, command in ipairs(cjson.decode(ARGV[3])) do redis.call(unpack(command)) end
return 1`;

/** A player's entry is their latest day, and then the courses that they opened on it. */
const NOTE_OPENING = `
local player, date, course = unpack(ARGV)
local opened = cjson.decode(redis.call("HGET", KEYS[1], player) or "[]")
if opened[1] ~= date then opened = {date} end
for i = 2, #opened do
  if opened[i] == course then return i - 1 end
end
if #opened > ${COURSES_A_DAY} then return #opened end
opened[#opened + 1] = course
redis.call("HSET", KEYS[1], player, cjson.encode(opened))
return #opened - 1`;

export function openingsKey(space: string): string {
  return spaceKey(space, "openings");
}

export function createStandings(redis: Redis): Standings {
  const write = script<number>(redis, COUNT);
  const noteOpening = script<number>(redis, NOTE_OPENING);

  async function rowsOf(space: string, name: string, ids: readonly string[]): Promise<Rows> {
    const found = ids.length > 0 ? await redis.hmget(spaceKey(space, "rows", name), ...ids) : [];
    return new Map<string, Row>(
      ids.flatMap((id, i) => (found[i] ? [[id, JSON.parse(found[i])]] : [])),
    );
  }

  /** Undefined for a runner who is not in the table. */
  async function placeOf(space: string, name: string, id: string): Promise<number | undefined> {
    const ranks = spaceKey(space, "ranks", name);
    const score = await redis.zscore(ranks, id);
    return score === null ? undefined : (await redis.zcount(ranks, `(${score}`, "+inf")) + 1;
  }

  async function standingsOf(
    space: string,
    name: string,
    ids: readonly string[],
  ): Promise<Standing[]> {
    const [rows, allTime] = await Promise.all([
      rowsOf(space, name, ids),
      rowsOf(space, "all", ids),
    ]);
    const standings = await Promise.all(
      [...rows].map(async ([id, row]) => {
        const place = await placeOf(space, name, id);
        return place === undefined ? [] : [{ id, row, allTime: allTime.get(id), place }];
      }),
    );
    return standings.flat();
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

  /** The rows of a result's runners in one period. Each is in the table of the day that it scores for. */
  async function rowsBefore(result: Result, period: Period): Promise<Rows> {
    const tables = new Map<string, string[]>();
    for (const finish of result.finishes) {
      const name = tableOf(finish, result, period);
      const ids = tables.get(name) ?? [];
      tables.set(name, ids);
      ids.push(finish.row);
    }
    const found = await Promise.all(
      [...tables].map(([name, ids]) => rowsOf(result.space, name, ids)),
    );
    return new Map(found.flatMap((rows) => [...rows]));
  }

  return {
    count(result) {
      return enter(result.space, result.game, async () => {
        const [week, month, all] = await Promise.all([
          rowsBefore(result, "week"),
          rowsBefore(result, "month"),
          rowsBefore(result, "all"),
        ]);
        return resultWrites(result, { week, month, all });
      });
    },

    noteOpening: (space, player, date, course) =>
      noteOpening([openingsKey(space)], [player, date, course]),

    async earned(space, game, player, today) {
      const stored = await redis.hget(spaceKey(space, "gains"), `${game}:${player}`);
      if (stored === null) return undefined;
      const gain: Gain = JSON.parse(stored);
      const month = periodOf("month", gain.date);
      const place = await placeOf(space, month, player);
      return { ...gain, place, isThisMonth: month === periodOf("month", today) };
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

    async allTime(space, id) {
      const [rows, place] = await Promise.all([
        rowsOf(space, "all", [id]),
        placeOf(space, "all", id),
      ]);
      const row = rows.get(id);
      return row && { id, row, place };
    },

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

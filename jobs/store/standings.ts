import type { Redis } from "ioredis";
import { dateAt, type Period, periodOf } from "../../core/calendar.ts";
import type { Credit } from "../../core/standings/credit.ts";
import { COURSES_A_DAY } from "../../core/standings/day.ts";
import type { Earned, Gain } from "../../core/standings/earned.ts";
import {
  ROWS_A_PAGE,
  type Score,
  type Standing,
  type Table,
} from "../../core/standings/leaderboard.ts";
import { racerRow } from "../../core/standings/result.ts";
import { type Row, type Rows, ratingInScore } from "../../core/standings/row.ts";
import type { AllTime } from "../../core/standings/stats.ts";
import { spaceKey } from "../redis/keys.ts";
import { script } from "../redis/script.ts";
import { type Draft, ledgerKey, openDraft, revisionKey } from "./draft.ts";
import { moderationKeys } from "./moderation.ts";
import {
  cellsOf,
  changesOf,
  type RedisCommand,
  rowWrites,
  seasonField,
  togetherKey,
} from "./result-writes.ts";

interface TableQuery {
  /** With the space's zone, this says which week or month is meant. */
  readonly now: number;
  readonly timeZone: string;
  /** The first day of another week or month, if that is meant. */
  readonly from?: string | undefined;
  /** The racer whose row and season are shown. */
  readonly rival: string;
  /** From 0. One past the end gives the last. */
  readonly page?: number | undefined;
}

export interface Standings {
  /** Adds a game, once however often it is asked. */
  count(credit: Credit): Promise<void>;
  /** What these games added when they were counted, where that was kept. */
  credits(space: string, games: readonly string[]): Promise<(Credit | undefined)[]>;
  /** Begins to count the standings again. */
  draft(space: string, hidden: ReadonlySet<string>): Promise<Draft>;
  /**
   * Which of the day's courses this is for a player, from 1, however often it is asked. All that
   * come too late to score get the same number.
   */
  noteOpening(space: string, player: string, date: string, course: string): Promise<number>;
  /** Undefined until the game is counted, and if it was just for fun. `today` is the space's date. */
  earned(space: string, game: string, player: string, today: string): Promise<Earned | undefined>;
  /** The ids of the games that were counted, in order. Counting them again gives the same rows. */
  ledger(space: string, from?: number, most?: number): Promise<string[]>;
  /** The first rows of a table, or all of it, by its name: "2027-01", "2027-W04" or "all". */
  top(space: string, name: string, most?: number): Promise<Standing[]>;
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

/** Ratings depend on order, so the rows are written only if no other result, and no recount, came between. */
const COUNT = `
if redis.call("ZSCORE", KEYS[1], ARGV[1]) then return 1 end
if redis.call("ZCARD", KEYS[1]) ~= tonumber(ARGV[2]) then return 0 end
if (redis.call("GET", KEYS[2]) or "") ~= ARGV[4] then return 0 end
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

/** By game. A recount reads these, since folding every log again would take many times as long. */
export function creditsKey(space: string): string {
  return spaceKey(space, "credits");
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
  async function rankOf(
    space: string,
    name: string,
    id: string,
  ): Promise<Pick<Standing, "place" | "rating"> | undefined> {
    const ranks = spaceKey(space, "ranks", name);
    const score = await redis.zscore(ranks, id);
    if (score === null) return undefined;
    const ahead = await redis.zcount(ranks, `(${score}`, "+inf");
    return { place: ahead + 1, rating: ratingInScore(Number(score)) };
  }

  async function standingsOf(
    space: string,
    name: string,
    ids: readonly string[],
  ): Promise<Standing[]> {
    const standings = await Promise.all(
      [...(await rowsOf(space, name, ids))].map(async ([id, row]) => {
        const rank = await rankOf(space, name, id);
        return rank ? [{ id, row, points: row.points ?? 0, ...rank }] : [];
      }),
    );
    return standings.flat().sort((a, b) => a.place - b.place);
  }

  /** All that counting a game writes, given the rows as they stand. */
  async function writesOf(credit: Credit): Promise<RedisCommand[]> {
    const { space, game } = credit;
    const cells = cellsOf(credit);
    const tables = [...new Set(cells.map(({ table }) => table))].map(async (name) => {
      const ids = cells.filter(({ table }) => table === name).map(({ id }) => id);
      return [name, await rowsOf(space, name, ids)] as const;
    });
    const [hidden, found] = await Promise.all([
      redis.smembers(moderationKeys(space).hidden).then((players) => new Set(players)),
      Promise.all(tables).then((rows) => new Map(rows)),
    ]);
    const { rows, others } = changesOf(credit, ({ table, id }) => found.get(table)?.get(id));
    return [
      ...rows.flatMap((change) => rowWrites(space, change, hidden)),
      ...others,
      ["HSET", creditsKey(space), game, JSON.stringify(credit)],
    ];
  }

  return {
    async count(credit) {
      const [ledger, revision] = [ledgerKey(credit.space), revisionKey(credit.space)];
      for (;;) {
        const [counted, revised] = await Promise.all([redis.zcard(ledger), redis.get(revision)]);
        const writes = JSON.stringify(await writesOf(credit));
        if (await write([ledger, revision], [credit.game, counted, writes, revised ?? ""])) return;
      }
    },

    async credits(space, games) {
      const found = games.length > 0 ? await redis.hmget(creditsKey(space), ...games) : [];
      return found.map((json) => (json === null ? undefined : JSON.parse(json)));
    },

    draft: (space, hidden) => openDraft(redis, space, hidden),

    noteOpening: (space, player, date, course) =>
      noteOpening([openingsKey(space)], [player, date, course]),

    async earned(space, game, player, today) {
      const stored = await redis.hget(spaceKey(space, "gains"), `${game}:${player}`);
      if (stored === null) return undefined;
      const gain: Gain = JSON.parse(stored);
      const month = periodOf("month", gain.date);
      const place = (await rankOf(space, month, player))?.place;
      return { ...gain, place, isThisMonth: month === periodOf("month", today) };
    },

    ledger: (space, from = 0, most) =>
      redis.zrange(ledgerKey(space), from, most === undefined ? -1 : from + most - 1),

    top: async (space, name, most = 0) =>
      standingsOf(space, name, await redis.zrevrange(spaceKey(space, "ranks", name), 0, most - 1)),

    async table(space, period, asker, { now, timeZone, from, rival, page: wanted = 0 }) {
      const date = from ?? dateAt(now, timeZone);
      const name = periodOf(period, date);
      const ranks = spaceKey(space, "ranks", name);
      const [runners, [humans, racer], together] = await Promise.all([
        redis.zcard(ranks),
        redis.hmget(
          spaceKey(space, "season", periodOf("month", date)),
          ...[true, false].map((won) => seasonField({ rival, won })),
        ),
        redis.hgetall(togetherKey(space)),
      ]);
      const page = Math.max(0, Math.min(wanted, Math.ceil(runners / ROWS_A_PAGE) - 1));
      const listed = await redis.zrevrange(ranks, page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE - 1);
      const ids = [...new Set([...listed, racerRow(rival)].concat(asker ?? []))];
      return {
        period,
        from,
        page,
        runners,
        standings: await standingsOf(space, name, ids),
        season: { rival, humans: Number(humans), racer: Number(racer) },
        together: scoresIn(together),
      };
    },

    async allTime(space, id) {
      const [rows, rank] = await Promise.all([
        rowsOf(space, "all", [id]),
        rankOf(space, "all", id),
      ]);
      const row = rows.get(id);
      return row && { id, row, place: rank?.place };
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

/** The scores in a hash whose fields are `seasonField`s, the most raced first. */
function scoresIn(hash: Readonly<Record<string, string>>): Score[] {
  const rivals = new Set(Object.keys(hash).map((field) => field.slice(field.indexOf(":") + 1)));
  const count = (rival: string, won: boolean): number =>
    Number(hash[seasonField({ rival, won })] ?? 0);
  return [...rivals]
    .map((rival) => ({ rival, humans: count(rival, true), racer: count(rival, false) }))
    .sort((a, b) => b.humans + b.racer - a.humans - a.racer);
}

import { PERIODS, type Period, periodOf } from "../../core/calendar.ts";
import { addResult } from "../../core/standings/add-result.ts";
import { dateScoredFor } from "../../core/standings/day.ts";
import { type Change, gainOf } from "../../core/standings/earned.ts";
import { type Duel, type Finish, type Result, racerOfRow } from "../../core/standings/result.ts";
import { isListed, NO_RESULTS, type Row, type Rows, rankScore } from "../../core/standings/row.ts";
import { spaceKey } from "../redis/keys.ts";

export type RedisCommand = readonly string[];

/** All that counting a result writes, given its runners' rows as they stand. */
export function resultWrites(
  result: Result,
  before: Readonly<Record<Period, Rows>>,
): RedisCommand[] {
  const { space, game, finishes } = result;
  const add = (period: Period): Rows => addResult(before[period], result, period);
  const after = { week: add("week"), month: add("month"), all: add("all") };
  const rows = finishes.flatMap((finish) =>
    PERIODS.flatMap((period) => {
      const row = after[period].get(finish.row) ?? NO_RESULTS;
      return rowWrites(
        space,
        tableOf(finish, result, period),
        finish.row,
        row,
        after.all.get(finish.row),
      );
    }),
  );
  const gains = finishes
    .filter(({ row }) => result.rated && racerOfRow(row) === undefined)
    .map((finish) => {
      const change = (period: Period): Change => [
        before[period].get(finish.row),
        after[period].get(finish.row),
      ];
      const gain = gainOf(finish, result, change("month"), change("all"));
      return ["HSET", spaceKey(space, "gains"), `${game}:${finish.row}`, JSON.stringify(gain)];
    });
  const season = spaceKey(space, "season", periodOf("month", result.date));
  return [
    ...rows,
    ...gains,
    ...result.season.map((duel) => ["HINCRBY", season, seasonField(duel), "1"]),
    ...placingsOf(result).map(([player, place]) => [
      "HSET",
      spaceKey(space, "placings", player),
      game,
      `${place}`,
    ]),
  ];
}

/** The name of the week, the month or all time that a finish goes into. */
export function tableOf(finish: Finish, result: Result, period: Period): string {
  return periodOf(period, dateScoredFor(finish, result));
}

export function seasonField({ rival, won }: Duel): string {
  return `${won ? "humans" : "racer"}:${rival}`;
}

/** Each player's place, in a race that had more than one. */
export function placingsOf({ finishes }: Result): [player: string, place: number][] {
  const players = finishes.filter(({ row }) => racerOfRow(row) === undefined);
  return players.length > 1 ? players.map(({ row, place }) => [row, place]) : [];
}

export function rowWrites(
  space: string,
  name: string,
  id: string,
  row: Row,
  allTime: Row | undefined,
): RedisCommand[] {
  return [
    ["HSET", spaceKey(space, "rows", name), id, JSON.stringify(row)],
    ...(isListed(row)
      ? [["ZADD", spaceKey(space, "ranks", name), `${rankScore(row, allTime)}`, id]]
      : []),
  ];
}

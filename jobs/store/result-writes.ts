import { PERIODS, type Period, periodOf } from "../../core/calendar.ts";
import { addResult } from "../../core/standings/add-result.ts";
import type { Credit, Prize } from "../../core/standings/credit.ts";
import { dateScoredFor } from "../../core/standings/day.ts";
import { type Change, gainOf } from "../../core/standings/earned.ts";
import { type Duel, type Finish, type Result, racerOfRow } from "../../core/standings/result.ts";
import { isListed, NO_RESULTS, type Row, type Rows, rankScore } from "../../core/standings/row.ts";
import { spaceKey } from "../redis/keys.ts";

/** Its second word is its key. */
export type RedisCommand = readonly string[];

/** Where a row is: the name of a week, a month or all time, and a runner. */
interface Cell {
  readonly table: string;
  readonly id: string;
}

export interface RowChange extends Cell {
  readonly row: Row;
  /** The same runner's row for all time, whose rating splits ties. */
  readonly allTime: Row | undefined;
}

/** All that counting one game changes. */
interface Changes {
  readonly rows: readonly RowChange[];
  readonly others: readonly RedisCommand[];
}

type RowAt = (cell: Cell) => Row | undefined;

/** The rows that counting a game reads. */
export function cellsOf(credit: Credit): Cell[] {
  if ("prize" in credit) return credit.champions.map((id) => ({ table: "all", id }));
  return credit.finishes.flatMap((finish) =>
    PERIODS.map((period) => cellOf(finish, credit, period)),
  );
}

export function changesOf(credit: Credit, rowAt: RowAt): Changes {
  return "prize" in credit ? prizeChanges(credit, rowAt) : resultChanges(credit, rowAt);
}

function prizeChanges(credit: Prize, rowAt: RowAt): Changes {
  const field = credit.prize === "cup" ? "cups" : "matchWins";
  const rows = cellsOf(credit).map((cell) => {
    const row = rowAt(cell) ?? NO_RESULTS;
    return { ...cell, row: { ...row, [field]: (row[field] ?? 0) + 1 }, allTime: row };
  });
  return { rows, others: [] };
}

function resultChanges(result: Result, rowAt: RowAt): Changes {
  const { space, game, finishes } = result;
  const change = (period: Period): { cells: Cell[]; before: Rows; after: Rows } => {
    const cells = finishes.map((finish) => cellOf(finish, result, period));
    const before = new Map(cells.map((cell) => [cell.id, rowAt(cell) ?? NO_RESULTS]));
    return { cells, before, after: addResult(before, result, period) };
  };
  const [week, month, all] = [change("week"), change("month"), change("all")];
  const rows = [week, month, all].flatMap(({ cells, after }) =>
    cells.map(({ table, id }) => ({
      table,
      id,
      row: after.get(id) ?? NO_RESULTS,
      allTime: all.after.get(id),
    })),
  );
  const gains = finishes
    .filter(({ row }) => result.rated && racerOfRow(row) === undefined)
    .map((finish) => {
      const own = ({ before, after }: typeof all): Change => [
        before.get(finish.row),
        after.get(finish.row),
      ];
      const gain = gainOf(finish, result, own(month), own(all));
      return ["HSET", spaceKey(space, "gains"), `${game}:${finish.row}`, JSON.stringify(gain)];
    });
  const season = spaceKey(space, "season", periodOf("month", result.date));
  const others = [
    ...gains,
    ...result.season.map((duel) => ["HINCRBY", season, seasonField(duel), "1"]),
    ...(result.together ?? []).map((duel) => [
      "HINCRBY",
      togetherKey(space),
      seasonField(duel),
      "1",
    ]),
    ...placingsOf(result).map(([player, place]) => [
      "HSET",
      spaceKey(space, "placings", player),
      game,
      `${place}`,
    ]),
  ];
  return { rows, others };
}

/** Each finish goes into the week and the month of the day that it scores for. */
function cellOf(finish: Finish, result: Result, period: Period): Cell {
  return { table: periodOf(period, dateScoredFor(finish, result)), id: finish.row };
}

/** The crowd's score against each racer, for all time, by `seasonField`. */
export function togetherKey(space: string): string {
  return spaceKey(space, "season", "together");
}

export function seasonField({ rival, won }: Duel): string {
  return `${won ? "humans" : "racer"}:${rival}`;
}

/** Each player's place, in a race that had more than one. */
export function placingsOf({ finishes }: Result): [player: string, place: number][] {
  const players = finishes.filter(({ row }) => racerOfRow(row) === undefined);
  return players.length > 1 ? players.map(({ row, place }) => [row, place]) : [];
}

/** A hidden player's row is kept up, and takes no place. */
export function rowWrites(
  space: string,
  { table, id, row, allTime }: RowChange,
  hidden: ReadonlySet<string>,
): RedisCommand[] {
  return [
    ["HSET", spaceKey(space, "rows", table), id, JSON.stringify(row)],
    ...(isListed(row) && !hidden.has(id)
      ? [["ZADD", spaceKey(space, "ranks", table), `${rankScore(row, allTime)}`, id]]
      : []),
  ];
}

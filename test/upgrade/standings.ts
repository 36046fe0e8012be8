import type { Redis } from "ioredis";
import { PERIODS, periodAt } from "../../core/calendar.ts";
import { FORMAT } from "../../core/games/upgrade.ts";
import { openStore } from "../../jobs/store/store.ts";

/** Each period's tables, as `{ all: { id: row } }`, where a row has its place too. */
async function byPeriod(rowsOf: (period) => Promise<[string, unknown][]>) {
  const tables = PERIODS.map(async (period) => [period, Object.fromEntries(await rowsOf(period))]);
  return Object.fromEntries(await Promise.all(tables));
}

/** Format 1 had no points, and no rival but Jev. */
function recordOfFormat1(row) {
  const { rated, ratedWins, friendlies, friendlyWins, skill, streak, bestRuns } = row;
  const { won = 0, lost = 0 } = row.against?.Jev ?? { won: row.beatJev, lost: row.lostToJev };
  const against = { Jev: { won, lost } };
  return { rated, ratedWins, friendlies, friendlyWins, skill, streak, bestRuns, against };
}

/** A space's standings, straight from a release's keys, without those who only played for fun. */
export function releasedStandings(redis: Redis, space: string, now: number, format: number) {
  return byPeriod(async (period) => {
    const name = periodAt(period, now, "UTC");
    const rows = Object.entries(await redis.hgetall(`wikirace:space:${space}:rows:${name}`));
    if (format === 1) {
      const records = rows.map(([id, json]) => [id, recordOfFormat1(JSON.parse(json))]);
      return records.filter(([, row]) => row.rated > 0);
    }
    const ranks = `wikirace:space:${space}:ranks:${name}`;
    // A score's last five digits were wins for fun.
    const scores = (
      await redis.zmscore(
        ranks,
        rows.map(([id]) => id),
      )
    ).map((score) => Math.floor(Number(score) / 1e5));
    return rows
      .map(([id, json], i) => [
        id,
        { ...JSON.parse(json), place: 1 + scores.filter((score) => score > scores[i]).length },
      ])
      .filter(([, row]) => row.rated > 0);
  });
}

/** A space's standings, as today's leaderboard reads them, with the fields that a format had. */
export async function currentStandings(redis: Redis, space: string, now: number, format = FORMAT) {
  const { standings } = await openStore(redis);
  return byPeriod(async (period) => {
    const query = { now, timeZone: "UTC", rival: "Jev" };
    const pages = await Promise.all(
      [0, 1].map((page) => standings.table(space, period, undefined, { ...query, page })),
    );
    return pages.flatMap((table) =>
      table.standings.map(({ id, row, place }) => [
        id,
        format === 1 ? recordOfFormat1(row) : { ...row, place },
      ]),
    );
  });
}

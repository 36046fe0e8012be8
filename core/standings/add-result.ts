import { rate, rating } from "openskill";
import type { Period } from "../calendar.ts";
import { addPoints } from "./day.ts";
import type { Finish, Result } from "./result.ts";
import { NO_RESULTS, type Row, type Rows, STARTING_MU, streakWith } from "./row.ts";

const BEST_RUNS_KEPT = 3;

const UNRATED = rating({ mu: STARTING_MU });

/** The rows of a result's runners, with that result added. */
export function addResult(rows: Rows, result: Result, period: Period): Rows {
  const tallied = result.finishes.map((finish) => ({
    finish,
    row: tally(rows.get(finish.row) ?? NO_RESULTS, finish, result.rated),
  }));
  if (period !== "all") {
    return new Map(
      tallied.map(({ finish, row }) => [
        finish.row,
        result.rated ? addPoints(row, finish, result) : row,
      ]),
    );
  }

  // When nobody arrives there is no win for anyone, and a draw would lift the weaker.
  const moves =
    result.rated && !result.pointsOnly && result.finishes.some((finish) => finish.arrived);
  const skills = moves
    ? rate(
        tallied.map(({ row }) => [row.skill ?? UNRATED]),
        { rank: result.finishes.map(({ rank, place }) => rank ?? place) },
      )
    : [];
  return new Map(
    tallied.map(({ finish, row }, i) => {
      const rated = skills[i]?.[0];
      // Sharing last place with a strong runner is a draw to openskill, and it must lift nobody.
      const most = finish.arrived ? Infinity : (row.skill ?? UNRATED).mu;
      const skill = rated && { ...rated, mu: Math.min(rated.mu, most) };
      return [finish.row, { ...row, ...(skill && { skill }), ...feats(row, finish, result) }];
    }),
  );
}

function tally(row: Row, finish: Finish, rated: boolean): Row {
  const won = finish.arrived && finish.place === 1;
  const records = finish.duels.map((duel) => {
    const { won = 0, lost = 0 } = row.against[duel.rival] ?? {};
    return [duel.rival, duel.won ? { won: won + 1, lost } : { won, lost: lost + 1 }];
  });
  return {
    ...row,
    rated: row.rated + Number(rated),
    ratedWins: row.ratedWins + Number(rated && won),
    friendlies: row.friendlies + Number(!rated),
    friendlyWins: row.friendlyWins + Number(!rated && won),
    against: { ...row.against, ...Object.fromEntries(records) },
  };
}

function feats(
  row: Row,
  { arrived, hops, thinkingMs }: Finish,
  { course, par, daily }: Result,
): Partial<Row> {
  if (!arrived) return {};
  const { start, target } = course;
  const bestRuns = [...(row.bestRuns ?? []), { start, target, hops, thinkingMs }]
    .sort((a, b) => a.hops - b.hops || a.thinkingMs - b.thinkingMs)
    .slice(0, BEST_RUNS_KEPT);
  const overPar = par !== undefined && {
    overPar: {
      runs: (row.overPar?.runs ?? 0) + 1,
      hops: (row.overPar?.hops ?? 0) + hops - par,
    },
  };
  if (!daily) return { bestRuns, ...overPar };
  const days = streakWith(row, daily);
  const best = Math.max(days, row.streak?.best ?? 0);
  return { bestRuns, ...overPar, streak: { days, best, lastDay: daily.day } };
}

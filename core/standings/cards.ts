import { PERIODS, type Period } from "../calendar.ts";
import {
  type Block,
  type Button,
  buttons,
  type Card,
  heading,
  type Line,
  note,
  text,
} from "../cards/card.ts";
import { writeClick } from "../cards/click.ts";
import { clip, count, roughDuration } from "../format.ts";
import { dotted, INDENT, nameOf, step, type ViewContext } from "../games/race/cards/pieces.ts";
import { bold } from "../words/text.ts";
import { racerOfRow } from "./result.ts";
import { type Row, ratingOf, SCORING_RESULTS_A_DAY } from "./row.ts";
import { ROWS_A_PAGE, type Standing, type Table } from "./table.ts";

export const PERIOD_WORDS: Readonly<Record<Period, string>> = {
  week: "This week",
  month: "This month",
  all: "All time",
};

const RIVALS_SHOWN = 8;

/** The figure that a period ranks by. */
export function rankingFigure(
  period: Period,
  { points, rating }: { points: number; rating?: number | undefined },
): string {
  if (period !== "all") return count(points, "point");
  return rating === undefined ? "unrated" : `rating ${rating}`;
}

/** One page of the standings, for the one who asked. */
export function leaderboard(
  table: Table,
  asker: string | undefined,
  at: ViewContext,
  canShare: boolean,
): Card {
  const { period, page, runners, standings } = table;
  const summary = `Leaderboard · ${PERIOD_WORDS[period]}`;
  const pages = Math.ceil(runners / ROWS_A_PAGE);
  const turn = (label: string, to: number): Button[] =>
    to >= 0 && to < pages ? [{ label, click: writeClick({ do: "board", period, page: to }) }] : [];
  const others = PERIODS.filter((other) => other !== period).map((other) => ({
    label: PERIOD_WORDS[other],
    click: writeClick({ do: "board", period: other, page: 0 }),
  }));
  const share = { label: "Share", click: writeClick({ do: "post", period, page: 0 }) };
  const order =
    period === "all"
      ? "By rating"
      : `By points, from each day’s first ${SCORING_RESULTS_A_DAY} rated results`;
  const listed = standings.some(({ id }) => id === asker);
  return {
    summary,
    blocks: [
      heading(summary),
      ...(standings.length > 0
        ? [text(...standings.flatMap((one) => rowLines(table, one, asker, at)))]
        : []),
      ...(listed ? [] : [text("You have no result here yet. A race on a random course is rated.")]),
      ...seasonBlocks(table),
      buttons(
        ...turn("Previous", page - 1),
        ...turn("Next", page + 1),
        ...others,
        ...(canShare && runners > 0 ? [share] : []),
      ),
      note(dotted(order, count(runners, "runner"), pages > 1 && `page ${page + 1} of ${pages}`)),
    ],
  };
}

function seasonBlocks({ season: { rival, humans, racer } }: Table): Block[] {
  const races = count(humans + racer, "rated race");
  return humans + racer > 0
    ? [text(`This month, someone here beat ${rival} in ${humans} of ${races}.`)]
    : [];
}

function rowLines(
  { period, season }: Table,
  { id, place, row, allTime }: Standing,
  asker: string | undefined,
  at: ViewContext,
): Line[] {
  const racer = racerOfRow(id);
  const mark = racer !== undefined ? " 🤖" : id === asker ? " (you)" : "";
  const duels = row.against[season.rival];
  const record = dotted(
    row.rated > 0 && count(row.ratedWins, "rated win"),
    row.friendlies > 0 && count(row.friendlyWins, "friendly win"),
    duels && `${duels.won}–${duels.lost} v ${season.rival}`,
  );
  const figure = rankingFigure(period, { points: row.points ?? 0, rating: ratingOf(allTime) });
  return [
    [bold(`${place}. ${nameOf({ runner: id, racer }, at)}`), `${mark} · ${figure}`],
    ...(record ? [[INDENT, record]] : []),
  ];
}

/** What `/stats` knows of one player. */
export interface PlayerRecord {
  readonly name: string;
  readonly standing: Standing | undefined;
  readonly streak: number;
  /** The space's own rivals, which are listed even before a first race against them. */
  readonly rivals: readonly string[];
  /** The asker's record against this player. Absent for their own. */
  readonly headToHead?: { readonly won: number; readonly lost: number } | undefined;
}

export function stats({ name, standing, streak, rivals, headToHead }: PlayerRecord): Card {
  const fact = (label: string, value: string): Line => [bold(label), ` · ${value}`];
  const best = Math.max(streak, standing?.row.streak?.best ?? 0);
  const streakLine = fact("Daily streak", `${count(streak, "day")}, best ${best}`);
  if (!standing) {
    const summary = `${name} has no result that counts here yet.`;
    return { summary, blocks: [text(summary, ...(streak > 0 ? [streakLine] : []))] };
  }
  const { row, place } = standing;
  const rating = ratingOf(row);
  const against = [...new Set([...rivals, ...Object.keys(row.against)])]
    .slice(0, RIVALS_SHOWN)
    .map((rival) => {
      const { won = 0, lost = 0 } = row.against[rival] ?? {};
      return fact(`Against ${clip(rival, 64)}`, `won ${won}, lost ${lost}`);
    });
  const { overPar } = row;
  return {
    summary: `${name}’s record`,
    blocks: [
      heading(`${name}’s record`),
      text(
        fact("Rating", rating === undefined ? "unrated" : `${rating}, no. ${place} here`),
        fact("Rated", `${count(row.ratedWins, "win")} in ${count(row.rated, "race")}`),
        fact("Friendly", `${count(row.friendlyWins, "win")} in ${count(row.friendlies, "race")}`),
        fact("Matches won", `${row.matchWins ?? 0}`),
        ...against,
        ...(headToHead
          ? [fact("Head to head", `you ${headToHead.won}, ${name} ${headToHead.lost}`)]
          : []),
        ...(overPar
          ? [
              fact(
                "Over par",
                `${(overPar.hops / overPar.runs).toFixed(1)} hops on average, in ${count(overPar.runs, "arrival")}`,
              ),
            ]
          : []),
        streakLine,
      ),
      ...bestRunBlocks(row),
    ],
  };
}

function bestRunBlocks({ bestRuns }: Row): Block[] {
  if (!bestRuns) return [];
  const lines = bestRuns.map((run) =>
    dotted(step(run.start, run.target), count(run.hops, "hop"), roughDuration(run.thinkingMs)),
  );
  return [text([bold("Best runs")], ...lines)];
}

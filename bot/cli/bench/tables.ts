// The figures as rows of text, which the terminal and the report both show.
import { count, dollars, duration } from "../../../core/format.ts";
import { wordCharge } from "../../../core/models/cost.ts";
import type { Comparison, HeadToHead, RacerFigures } from "./compare.ts";
import type { Scorecard, Summary } from "./summary.ts";

export type TextRows = readonly (readonly string[])[];

const NONE = "–";

function share(part: number): string {
  return `${(100 * part).toFixed(1)}%`;
}

function record({ won, tied, lost }: Summary["againstPeople"]): string | undefined {
  return won + tied + lost > 0 ? `${won} won, ${tied} tied, ${lost} lost` : undefined;
}

/** One racer, with nobody to compare it with. */
export function summaryRows(name: string, summary: Summary): TextRows {
  const { pairs, reached, interval, medianMs, medianModelMs } = summary;
  const hops = (figure: number | null): string | undefined =>
    figure === null ? undefined : `${figure.toFixed(2)} hops on average`;
  const rows: [string, string | undefined | null | false][] = [
    [
      "Arrived",
      interval &&
        `${reached} of ${pairs}, ${share(reached / pairs)} (95% confidence: ${interval.map(share).join(" to ")})`,
    ],
    [name, hops(summary.meanHops)],
    ["Shortest path", hops(summary.meanShortest)],
    ["Over par", hops(summary.meanOverPar)],
    ["People", hops(summary.meanHumanClicks)],
    ["Against people", record(summary.againstPeople)],
    [
      "Median race",
      medianMs !== null && `${duration(medianMs)}; model time ${duration(medianModelMs ?? 0)}`,
    ],
    ["Cost", `${wordCharge(summary)} for ${count(pairs, "race")}`],
  ];
  return rows.flatMap(([label, text]) => (text ? [[label, text]] : []));
}

const COLUMNS: Readonly<Record<string, (standing: RacerFigures) => string | undefined>> = {
  Racer: ({ card }) => card.label,
  Arrived: ({ summary: { reached, pairs } }) => `${reached} of ${pairs}`,
  "95% interval": ({ summary }) => summary.interval?.map(share).join(" to "),
  Efficiency: ({ efficiency }) => (efficiency === null ? undefined : share(efficiency)),
  Hops: ({ meanHops }) => meanHops?.toFixed(2),
  "Over par": ({ meanOverPar }) => meanOverPar?.toFixed(2),
  "Model time": ({ summary }) => duration(summary.medianModelMs ?? 0),
  "Cost a race": ({ summary: { unpriced, costUsd, pairs } }) =>
    unpriced ? "unpriced" : dollars(costUsd / Math.max(1, pairs)),
  "Against people": ({ summary }) => record(summary.againstPeople),
};

/** A header and a row for each racer. A column with nothing in it is left out. */
export function standingRows({ standings }: Comparison): TextRows {
  const columns = Object.entries(COLUMNS).filter(([, cell]) => standings.some(cell));
  return [
    columns.map(([heading]) => heading),
    ...standings.map((standing) => columns.map(([, cell]) => cell(standing) ?? NONE)),
  ];
}

export function headToHeadRows({ pairs }: Comparison): TextRows {
  return [
    ["Racer", "Against", "Wins", "Ties", "Losses", "Could it be chance?"],
    ...pairs.map((pair) => [
      pair.first.label,
      pair.second.label,
      ...[pair.wins, pair.ties, pair.losses].map(String),
      `${pair.couldBeChance ? "Yes" : "Unlikely"} (${wordP(pair)})`,
    ]),
  ];
}

function wordP({ adjustedP }: HeadToHead): string {
  return adjustedP < 0.001 ? "p < 0.001" : `p = ${adjustedP.toFixed(3)}`;
}

/** What a reader must know to take the standings rightly. */
export function standingNotes(comparison: Comparison, cards: readonly Scorecard[]): string[] {
  const { common, allArrived, standings, leftOut } = comparison;
  const repeats = common.length - new Set(common.map((one) => `${one.start}\n${one.target}`)).size;
  const arrivers = standings.filter(({ summary }) => summary.reached > 0);
  const who = arrivers.length < standings.length ? "every racer that ever arrives" : "every racer";
  const hasPar = standings.some(({ efficiency }) => efficiency !== null);
  const notes = [
    hasPar && "Efficiency is par divided by hops, on average, with 0 for not arriving.",
    allArrived.length > 0
      ? `Hops are means over the ${count(allArrived.length, "course")} on which ${who} arrived.`
      : arrivers.length > 0 && "There is no course on which all arrived, to compare hops on.",
    standings.length > 0 && "Model time is the median for a race.",
    standings.some(({ summary }) => summary.unpriced) &&
      "“Unpriced” means that the server gave no price, and not that it is free.",
    repeats > 0 &&
      `The list has ${count(repeats, "repeat")} of earlier courses. Each counts as new, so the intervals and p-values look surer than they are.`,
    ...leftOut.map(
      ({ label, runs }) =>
        `${label} finished ${count(runs.size, "course")}, too few for this table.`,
    ),
    ...cards.map((card) => {
      const failed = failuresOf(card);
      return (
        failed > 0 &&
        `A service failed in ${count(failed, "race")} of ${card.label}’s, counted as no loss.`
      );
    }),
  ];
  return notes.filter((note) => note !== false);
}

export function failuresOf({ unfinished }: Scorecard): number {
  return unfinished.filter(({ end }) => end === "failed").length;
}

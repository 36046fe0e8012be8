import { count } from "../../../core/format.ts";
import type { Wiki } from "../../../core/wiki/wiki.ts";
import { print, printJson } from "../../terminal.ts";
import type { Mode } from "../arguments.ts";
import { drawTable, onSource } from "../draw.ts";
import type { racerFields } from "../record.ts";
import type { Comparison } from "./compare.ts";
import type { Stopped } from "./schedule.ts";
import { type BenchCourse, type Scorecard, summarize } from "./summary.ts";
import { failuresOf, headToHeadRows, standingNotes, standingRows, summaryRows } from "./tables.ts";

export interface BenchResults {
  readonly wiki: Wiki;
  readonly mode: Mode;
  readonly courses: readonly BenchCourse[];
  /** In the order in which the racers were named. */
  readonly lanes: readonly {
    readonly who: ReturnType<typeof racerFields>;
    readonly card: Scorecard;
    readonly stopped: Stopped | undefined;
  }[];
  readonly comparison: Comparison;
  readonly interrupted: boolean;
}

export function printResults({ wiki, mode, lanes, comparison }: BenchResults): void {
  const where = `${mode === "riddle" ? " · riddles" : ""}${onSource(wiki.source)}`;
  const [only, second] = lanes;
  if (only && !second) {
    const { who, card } = only;
    const rows = summaryRows(who.name, summarize([...card.runs], card.unfinished));
    print("", `${who.name} · ${who.strategy}${where}`, ...drawTable(rows));
    return;
  }
  const cards = lanes.map(({ card }) => card);
  const { common, pairs } = comparison;
  print("", `On the same ${count(common.length, "course")}${where}`);
  if (common.length > 0) print(...drawTable(standingRows(comparison)));
  print("", ...standingNotes(comparison, cards));
  if (pairs.length > 0) print("", ...drawTable(headToHeadRows(comparison)));
}

export function printJsonResults(results: BenchResults): void {
  const { wiki, mode, lanes, comparison, interrupted } = results;
  for (const { who, card, stopped } of lanes) {
    printJson({
      ...who,
      mode,
      source: wiki.source.name,
      ...summarize([...card.runs], card.unfinished),
      failed: failuresOf(card),
      common: commonJson(comparison, card),
      versus: lanes.flatMap((other) => {
        const record = versusJson(comparison, card, other.card);
        return record ? { ...other.who, ...record } : [];
      }),
      stopped,
      interrupted: interrupted || undefined,
    });
  }
}

function commonJson({ standings, allArrived }: Comparison, card: Scorecard): object | null {
  const standing = standings.find((one) => one.card === card);
  if (!standing) return null;
  const { summary, efficiency, meanHops, meanOverPar } = standing;
  const { pairs: courses, reached, interval, medianMs, medianModelMs, costUsd } = summary;
  const hops = { allArrived: allArrived.length, meanHops, meanOverPar };
  return { courses, reached, interval, efficiency, ...hops, medianMs, medianModelMs, costUsd };
}

function versusJson({ pairs }: Comparison, card: Scorecard, other: Scorecard): object | undefined {
  for (const { first, second, wins, losses, ...rest } of pairs) {
    if (first === card && second === other) return { wins, losses, ...rest };
    if (first === other && second === card) return { wins: losses, losses: wins, ...rest };
  }
  return undefined;
}

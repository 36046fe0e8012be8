import { writeFile } from "node:fs/promises";
import { count } from "../../../core/format.ts";
import { PACKAGE } from "../../../core/package.ts";
import { choiceOf } from "../../../core/racers/choice.ts";
import type { Wiki } from "../../../core/wiki/wiki.ts";
import type { Settings } from "../../settings.ts";
import { EXIT, tell } from "../../terminal.ts";
import type { ConnectedRacers } from "../../wiring/racers.ts";
import { withClients } from "../clients.ts";
import { onSource } from "../draw.ts";
import { recordOf } from "../record.ts";
import { compareRacers } from "./compare.ts";
import { drawCourses, lookUpPairs, readPairs } from "./courses.ts";
import { chooseField, enterField } from "./field.ts";
import { type BenchOptions, checkBenchOptions, commandFor, DEFAULT_SEED } from "./options.ts";
import { type BenchTerms, type OutFile, type OutLine, openOutFile, wikiIdOf } from "./out-file.ts";
import type { Pair } from "./pairs.ts";
import { printJsonResults, printResults } from "./print.ts";
import { onInterrupt, showProgress } from "./progress.ts";
import { renderReport } from "./report.ts";
import { raceAll } from "./schedule.ts";
import { capSpending, tellEstimate } from "./spending.ts";
import type { BenchCourse } from "./summary.ts";
import { failuresOf } from "./tables.ts";

const CUT_SHORT = ["failed", "spending-cap", "interrupted"];

/** Races every racer on every course, and compares them. */
export async function bench(settings: Settings, options: BenchOptions): Promise<number> {
  checkBenchOptions(options);
  const { pairs: path, limit = Infinity } = options;
  const rows = path === undefined ? [] : (await readPairs(path)).slice(0, limit);
  // The people in a pairs file knew their targets, so their clicks are no measure for a riddle.
  const pairs =
    options.mode === "riddle" ? rows.map((row) => ({ ...row, humanClicks: undefined })) : rows;
  const seed = path === undefined ? (options.seed ?? DEFAULT_SEED) : undefined;

  return withClients(settings, async (clients) => {
    const { wiki } = clients;
    const terms = { wiki: wikiIdOf(wiki), mode: options.mode, seed, level: options.level };
    const out = options.out === undefined ? undefined : openOutFile(options.out, wiki, terms);
    return raceAndReport({ ...clients, settings, options, pairs, terms, out }).finally(out?.close);
  });
}

interface Bench {
  readonly wiki: Wiki;
  readonly racers: ConnectedRacers;
  readonly settings: Settings;
  readonly options: BenchOptions;
  readonly pairs: readonly Pair[];
  readonly terms: BenchTerms;
  readonly out: OutFile | undefined;
}

async function raceAndReport({
  wiki,
  racers,
  settings,
  options,
  pairs,
  terms,
  out,
}: Bench): Promise<number> {
  const { pairs: path, jobs, mode } = options;
  const spending = capSpending(options.maxCost ?? settings.DAILY_BUDGET_USD);
  const earlier = out?.lines.filter(({ end }) => !CUT_SHORT.includes(end)) ?? [];
  const entry = { racers, settings, options, earlier };
  const choices = chooseField(entry);
  const courses =
    path === undefined ? await draw(wiki, options, earlier) : await lookUpPairs(wiki, pairs, path);

  const field = await enterField(entry, choices, courses, spending.purse);
  const races = new Map(
    courses.map((course) => [
      course,
      field.flatMap(({ racer, card }) => (racer && !card.runs.has(course) ? racer : [])),
    ]),
  );
  tell(`${count(courses.length, path === undefined ? "course" : "pair")}${onSource(wiki.source)}`);
  const left = [...races.values()].flat();
  const done = courses.length * field.length - left.length;
  if (done > 0) tell(`Skipping ${count(done, "race")} already run.`);
  tellEstimate(left, spending.capUsd);

  const { signal, forget } = onInterrupt();
  const stopped = await raceAll({
    wiki,
    mode,
    races,
    jobs,
    spending,
    signal,
    async onRun(course, run, reviewer) {
      const { card, setup } = field.find(({ racer }) => racer === run.racer) ?? {};
      const line: OutLine = {
        ...(await recordOf(run, racers, wiki.source, reviewer)),
        ...terms,
        course: course.number,
        version: PACKAGE.version,
        ...setup,
      };
      if (CUT_SHORT.includes(run.end)) return void card?.unfinished.push(line);
      card?.runs.set(course, line);
      out?.add(line);
    },
  }).finally(forget);

  const comparison = compareRacers(
    courses,
    field.map(({ card }) => card),
  );
  const lanes = field.map(({ who, card, racer }) => ({
    who,
    card,
    stopped: racer && stopped.get(racer),
  }));
  const results = { wiki, mode, courses, lanes, comparison, interrupted: signal.aborted };
  (options.json ? printJsonResults : printResults)(results);
  if (options.report !== undefined) {
    const named = lanes.map(({ who }) => choiceOf({ id: who.racer, model: who.model }));
    const command = commandFor(options, [...new Set(named)]);
    await writeFile(options.report, await renderReport(results, { terms, command }));
    tell(`The report is in ${options.report}.`);
  }

  if (signal.aborted || stopped.size > 0) {
    tell(out ? "Run the same command to go on." : "With --out FILE, a run can go on later.");
  }
  if (signal.aborted) return EXIT.interrupted;
  if (lanes.some((lane) => lane.stopped === "failed" || failuresOf(lane.card) > 0)) {
    return EXIT.serviceFailed;
  }
  return stopped.size > 0 ? EXIT.notReached : EXIT.done;
}

function draw(
  wiki: Wiki,
  { courses: asked = 0, limit = asked, seed = DEFAULT_SEED, level, mode }: BenchOptions,
  earlier: readonly OutLine[],
): Promise<BenchCourse[]> {
  const courses = Math.min(asked, limit);
  const kept = earlier.map(({ course: number, start, target }) => ({ number, start, target }));
  const { step, stop } = showProgress(courses, (done) => `${done}/${courses} drawn`);
  return drawCourses(wiki, { courses, seed, level, mode }, kept, step).finally(stop);
}

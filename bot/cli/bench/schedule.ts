import { setImmediate } from "node:timers/promises";
import { dollars } from "../../../core/format.ts";
import { type Reviewer, reviewerOf } from "../../../core/graph/review.ts";
import { ModelError } from "../../../core/models/fault.ts";
import type { Racer } from "../../../core/racers/racer.ts";
import { ServiceError } from "../../../core/service-error.ts";
import type { Wiki } from "../../../core/wiki/wiki.ts";
import { tell } from "../../terminal.ts";
import type { Mode } from "../arguments.ts";
import { layTrack, type RacerRun, runCourse, type Track, tryPlan } from "../run.ts";
import { showProgress } from "./progress.ts";
import type { Spending } from "./spending.ts";
import type { BenchCourse } from "./summary.ts";

interface Schedule {
  readonly wiki: Wiki;
  readonly mode: Mode;
  /** Each course, with the racers that have yet to run it. */
  readonly races: ReadonlyMap<BenchCourse, readonly Racer[]>;
  readonly jobs: number;
  readonly spending: Spending;
  readonly signal: AbortSignal;
  onRun(course: BenchCourse, run: RacerRun, reviewer: Reviewer | undefined): Promise<void>;
}

export type Stopped = "spending-cap" | "failed";

/** Runs the races in order, several at once, and gives the racers that were stopped early. */
export async function raceAll(schedule: Schedule): Promise<Map<Racer, Stopped>> {
  const { wiki, mode, races, jobs, spending, signal, onRun } = schedule;
  const stopped = new Map<Racer, Stopped>();
  const entries = [...races.values()].flat();
  let raced = 0;
  const progress = showProgress(
    entries.length,
    () => `${raced}/${entries.length} raced · ${dollars(spending.spentUsd())} spent`,
  );

  function stop(racers: readonly Racer[], why: Stopped, message: string): void {
    const running = racers.filter((racer) => !stopped.has(racer));
    for (const racer of running) stopped.set(racer, why);
    if (running.length > 0) tell(message);
  }

  async function race(course: BenchCourse, racer: Racer, laid: Laid): Promise<void> {
    const run = await runCourse(laid.track, racer, { purse: spending.purse, signal });
    await onRun(course, run, laid.reviewer);
    if (run.end === "spending-cap") {
      const message = `Stopped at the spending cap of ${dollars(spending.capUsd)}. Raise it with --max-cost.`;
      stop(entries, run.end, message);
    } else if (run.error instanceof ModelError) {
      // A model may decline one course. Any other fault would meet it on the next one too.
      if (run.error.fault.code === "declined")
        tell(`Course ${course.number}: ${run.error.message}`);
      else stop([racer], "failed", run.error.message);
    } else if (run.error) {
      throw run.error;
    } else if (run.end !== "interrupted") {
      raced++;
    }
  }

  /** The racers of a course share its frozen pages, which are let go when the last has run. */
  function* queue(): Generator<() => Promise<void>> {
    for (const [course, racers] of races) {
      let laying: Promise<Laid | undefined> | undefined;
      for (const racer of racers) {
        yield async () => {
          if (stopped.has(racer)) return;
          laying ??= lay(wiki, course, mode);
          const laid = await laying;
          if (laid) await race(course, racer, laid);
        };
      }
    }
  }

  const waiting = queue();
  async function work(): Promise<void> {
    for (const next of waiting) {
      // On a wiki on disk, Scout would never let the event loop hear Ctrl-C.
      await setImmediate();
      if (signal.aborted) return;
      await next().catch((error: unknown) => {
        if (!(error instanceof ServiceError)) throw error;
        stop(entries, "failed", error.message);
      });
      progress.step();
    }
  }
  await Promise.all(Array.from({ length: jobs }, work)).finally(progress.stop);
  return stopped;
}

interface Laid {
  readonly track: Track;
  readonly reviewer: Reviewer | undefined;
}

async function lay(wiki: Wiki, listed: BenchCourse, mode: Mode): Promise<Laid | undefined> {
  const planned = await tryPlan(wiki, listed.start, listed.target, mode);
  if ("problem" in planned) {
    const where = listed.line ? `line ${listed.line}` : `course ${listed.number}`;
    tell(`Skipping ${where}: ${planned.message}`);
    return undefined;
  }
  const reviewer = wiki.graph && reviewerOf(wiki.graph, planned.course);
  return { track: layTrack(wiki, planned), reviewer };
}

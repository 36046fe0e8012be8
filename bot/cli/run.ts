import {
  type Course,
  type CourseProblem,
  DEFAULT_HOP_LIMIT,
  type FrozenPage,
  freezingReader,
  type Plan,
  type ReadPage,
} from "../../core/course/course.ts";
import { planCourse } from "../../core/course/plan-course.ts";
import { warningText } from "../../core/games/causes.ts";
import { type Charge, sumCharges } from "../../core/models/cost.ts";
import { ModelError } from "../../core/models/fault.ts";
import type { Purse } from "../../core/models/purse.ts";
import { type RacerChoice, type Roster, readRacers } from "../../core/racers/choice.ts";
import type { Hop, Strategy } from "../../core/racers/hop.ts";
import type { Racer } from "../../core/racers/racer.ts";
import { type HopFailure, takeHop } from "../../core/racers/step.ts";
import { retrying } from "../../core/retry.ts";
import { ServiceError } from "../../core/service-error.ts";
import type { Wiki } from "../../core/wiki/wiki.ts";
import { english } from "../../core/words/text.ts";
import { InputError } from "../settings.ts";
import { SPOKEN_RETRY, tell } from "../terminal.ts";
import { confirmModels } from "../wiring/check-models.ts";
import type { ConnectedRacers } from "../wiring/racers.ts";
import type { Mode } from "./arguments.ts";

/** A course, with its pages frozen as they are first read. */
export interface Track {
  readonly course: Course;
  readonly read: ReadPage;
}

export interface RacerRun extends Charge {
  readonly racer: Racer;
  readonly course: Course;
  readonly hops: readonly Hop[];
  readonly end: "arrived" | "hop-limit" | "spending-cap" | "interrupted" | "failed" | HopFailure;
  readonly error?: ServiceError;
  readonly ms: number;
}

/** The racers that were asked for, or else the default rival. */
export function chooseRacers(racers: Roster, typed: string | undefined): readonly RacerChoice[] {
  const read = readRacers(typed ?? racers.available[0] ?? "", racers);
  if ("problem" in read) throw new InputError(english(read.problem));
  if (typed === undefined && !racers.available.includes("jev"))
    tell("No key is set for Jev, so Scout races.");
  return read.racers;
}

/** The racers, once their models are known to exist. */
export async function enterRacers(
  racers: ConnectedRacers,
  choices: readonly RacerChoice[],
  strategy: Strategy,
): Promise<Racer[]> {
  await confirmModels(racers, choices);
  return choices.flatMap((choice) => racers.racer(choice, strategy) ?? []);
}

export function tryPlan(
  wiki: Wiki,
  start: string,
  target: string,
  mode: Mode,
): Promise<Plan | CourseProblem> {
  const riddle = mode === "riddle";
  const wish = {
    start,
    target,
    riddle,
    hopLimit: DEFAULT_HOP_LIMIT,
    banned: [],
    random: Math.random,
  };
  return retrying(() => planCourse(wiki, wish), SPOKEN_RETRY);
}

/** Plans a course that was typed. What is wrong with it is bad input. */
export async function plan(
  wiki: Wiki,
  start: string,
  target: string,
  mode: Mode = "classic",
): Promise<Plan> {
  const planned = await tryPlan(wiki, start, target, mode);
  if ("problem" in planned) {
    const source = wiki.source.kind === "wikipedia" ? "" : `\nPages come from ${wiki.source.name}.`;
    throw new InputError(planned.message + source);
  }
  if (planned.warning) tell(english(warningText(planned.course, planned.warning)));
  return planned;
}

export function layTrack(wiki: Wiki, { course, aliases, startPage }: Plan): Track {
  const frozen = new Map([[startPage.title, startPage]]);
  const readAfresh = freezingReader(wiki, "racer", { course, aliases });
  const reads = new Map<string, Promise<FrozenPage | undefined>>();

  async function load(title: string): Promise<FrozenPage | undefined> {
    const page = await readAfresh(title);
    if (!page) return undefined;
    const first = frozen.get(page.title) ?? page;
    frozen.set(page.title, first);
    return first;
  }

  async function read(title: string): Promise<FrozenPage | undefined> {
    const reading = frozen.get(title) ?? reads.get(title);
    if (reading) return reading;
    const loading = load(title);
    reads.set(title, loading);
    loading.catch(() => reads.delete(title));
    return loading;
  }

  return { course, read };
}

interface RunOptions {
  /** Its time is not the run's. */
  readonly onHop?: (hops: readonly Hop[]) => Promise<void>;
  readonly purse?: Purse;
  readonly signal?: AbortSignal;
}

/** Runs one racer to the end of its run. A service's failure ends the run, and is not thrown. */
export async function runCourse(
  { course, read }: Track,
  racer: Racer,
  { onHop, purse, signal }: RunOptions = {},
): Promise<RacerRun> {
  const retry = { ...SPOKEN_RETRY, signal };
  const hops: Hop[] = [];
  let spent: Charge = { costUsd: 0 };
  let ms = 0;

  async function hop(): Promise<RacerRun["end"] | undefined> {
    const onCost = (charge: Charge): void => {
      spent = sumCharges([spent, charge]);
    };
    const startedAt = performance.now();
    try {
      signal?.throwIfAborted();
      const step = await takeHop({ course, racer, hops, read, retry, purse, onCost });
      if ("stop" in step) return step.stop;
      hops.push(step.hop);
    } finally {
      ms += performance.now() - startedAt;
    }
    await onHop?.(hops);
    if (hops.at(-1)?.to === course.target) return "arrived";
    return hops.length < course.hopLimit ? undefined : "hop-limit";
  }

  function ending(end: RacerRun["end"]): RacerRun {
    // A run that made no call has only its racer to go by.
    const isUnpriced = spent.unpriced ?? (racer.unpriced && racer.reserveUsd + spent.costUsd === 0);
    return {
      racer,
      course,
      hops,
      end,
      costUsd: spent.costUsd,
      unpriced: isUnpriced || undefined,
      ms: Math.round(ms),
    };
  }

  try {
    for (;;) {
      const end = await hop();
      if (end) return ending(end);
    }
  } catch (error) {
    if (signal?.aborted) return ending("interrupted");
    if (error instanceof ModelError && error.fault.code === "overspent")
      return ending("spending-cap");
    if (!(error instanceof ServiceError)) throw error;
    return { ...ending("failed"), error };
  }
}

export function titlesOf({ course, hops }: RacerRun): readonly string[] {
  return [course.start, ...hops.map(({ to }) => to)];
}

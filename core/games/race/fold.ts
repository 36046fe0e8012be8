import { runnerOf } from "../../racers/choice.ts";
import { elapsedMs, withPause } from "../clock.ts";
import type { Instant } from "../events.ts";
import type { RaceEvent } from "./events.ts";
import { chooserOf } from "./modes/index.ts";
import { applyToPoll, NEW_POLL } from "./modes/together/poll.ts";
import type { Race, Run, Wait } from "./race.ts";
import { isLate } from "./race.ts";

/** A race's own copy, made once for a whole list of events, so that a fold is linear in a crowd. */
type Draft = Writable<Race> & { runs: Map<string, Run>; waits: Map<string, Wait> };
type Writable<T> = { -readonly [Field in keyof T]: T[Field] };

export function openRace(opened: RaceEvent): Race {
  if (opened.type !== "opened") throw new Error("A race must begin by opening.");
  const runs = opened.racers.map((racer) => newRun(runnerOf(racer), opened.at, racer.name));
  const chooser = chooserOf(opened);
  if (chooser) runs.push({ ...newRun(chooser.runner, opened.at), isShared: true });
  const { practice: exclusion, ...terms } = opened;
  return {
    ...terms,
    exclusion,
    ...(chooser && { poll: NEW_POLL }),
    type: "race",
    runs: new Map(runs.map((run) => [run.runner, run])),
    waits: new Map(),
    joinable: opened.rules.joinMs !== undefined || !opened.rules.realTime,
    practising: [],
    leavers: [],
    pauses: [],
    pausedUntil: opened.at,
  };
}

export function applyToRace(before: Race, events: readonly RaceEvent[]): Race {
  const race: Draft = { ...before, runs: new Map(before.runs), waits: new Map(before.waits) };
  for (const event of events) applyOne(race, event, before);
  if (race.poll) race.poll = applyToPoll(race.poll, events);
  return race;
}

function applyOne(race: Draft, event: RaceEvent, before: Race): void {
  switch (event.type) {
    case "opened":
      throw new Error("A race opens once.");
    case "announced":
      race.announcedAt = event.at;
      return;
    case "joined":
      race.runs.set(event.runner, {
        ...newRun(event.runner, event.at),
        exclusion: event.practice,
        opening: event.opening,
      });
      return;
    case "joins-closed":
      race.joinable = false;
      race.joinsClosedAt ??= event.at;
      return;
    case "left":
      endWait(race, event.runner, event.at);
      race.runs.delete(event.runner);
      race.practising = race.practising.filter((runner) => runner !== event.runner);
      race.leavers = [...race.leavers, event.runner];
      return;
    case "practising":
      race.practising = [...race.practising, event.runner];
      return;
    case "declined":
    case "invited":
      race[event.type] = true;
      return;
    case "minute-up":
      race.isMinuteUp = true;
      return;
    case "time-called":
      race.timeCalledAt = event.at;
      return;
    case "paused":
      race.pauses = withPause(race.pauses, event);
      race.pausedUntil = event.to;
      return;
    case "closed":
      race.closed = event;
      return;
    case "settled":
      race.settled = event;
      return;
    default:
      if ("runner" in event) applyToRun(race, event, before);
  }
}

function applyToRun(
  race: Draft,
  event: Extract<RaceEvent, { runner: string }>,
  before: Race,
): void {
  const { runner, at } = event;
  const run = race.runs.get(runner);
  if (!run) throw new Error(`${runner} is not in the race.`);
  const wait = race.waits.get(runner);
  if (event.type === "waiting") {
    race.waits.set(runner, {
      service: event.service,
      since: wait?.since ?? at,
      stopsClocks: !isLate(run),
    });
    return;
  }
  // A run too is copied only once.
  const own = run === before.runs.get(runner) ? { ...run } : run;
  race.runs.set(runner, own);
  advanceRun(race, own, event);
  if (["bounced", "hopped", "stopped"].includes(event.type)) endWait(race, runner, at);
}

function endWait(race: Draft, runner: string, at: Instant): void {
  const wait = race.waits.get(runner);
  race.waits.delete(runner);
  if (wait?.stopsClocks) race.pauses = withPause(race.pauses, { from: wait.since, to: at });
}

function advanceRun(race: Draft, run: Writable<Run>, event: RaceEvent): void {
  const { at } = event;
  switch (event.type) {
    case "shown":
      run.pageAt = run.touchedAt = at;
      return;
    case "paced":
      run.pacedAt = at;
      return;
    case "picked":
      run.picked = { link: event.link, at };
      run.picks++;
      run.bounced = undefined;
      run.thinkingMs += elapsedMs(race, run.pageAt, at);
      return;
    case "bounced":
      run.bounced = { link: run.picked?.link, why: event.why };
      turnPage(run, at);
      return;
    case "hopped":
      run.hops = [...run.hops, event.hop];
      run.status = event.hop.to === race.course.target ? "arrived" : "running";
      if (run.status === "arrived") run.endedAt = run.picked?.at ?? run.pacedAt ?? at;
      run.pacedAt = undefined;
      if (run.picked) race.firstMoveAt ??= run.picked.at;
      run.oneAway = event.oneAway;
      run.costUsd += event.hop.thought?.costUsd ?? 0;
      turnPage(run, at);
      return;
    case "stopped":
      run.picked = undefined;
      run.status = event.why;
      run.endedAt = at;
      run.failure = event.failure;
      run.costUsd += event.costUsd ?? 0;
      return;
    default:
      run.touchedAt = at;
  }
}

function turnPage(run: Writable<Run>, at: Instant): void {
  run.picked = undefined;
  run.pageAt = run.touchedAt = at;
}

function newRun(runner: string, at: Instant, racer?: string): Run {
  return {
    runner,
    racer,
    isShared: false,
    exclusion: undefined,
    opening: undefined,
    status: "running",
    failure: undefined,
    hops: [],
    oneAway: false,
    costUsd: 0,
    thinkingMs: 0,
    pageAt: at,
    endedAt: undefined,
    touchedAt: at,
    pacedAt: undefined,
    picks: 0,
    picked: undefined,
    bounced: undefined,
  };
}

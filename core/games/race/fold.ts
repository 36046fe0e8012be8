import { runnerOf } from "../../racers/choice.ts";
import { elapsedMs, withPause } from "../clock.ts";
import type { Instant } from "../events.ts";
import type { RaceEvent } from "./events.ts";
import { isPlayed } from "./kinds.ts";
import type { Race, Run, Wait } from "./race.ts";
import { isLate } from "./race.ts";

/** A race's own copy, made once for a whole list of events, so that a fold is linear in a crowd. */
type Draft = Writable<Race> & { runs: Map<string, Run>; waits: Map<string, Wait> };
type Writable<T> = { -readonly [Field in keyof T]: T[Field] };

export function openRace(opened: RaceEvent): Race {
  if (opened.type !== "opened") throw new Error("A race must begin by opening.");
  const runs = opened.racers.map((racer) => newRun(runnerOf(racer), opened.at, racer.name));
  return {
    ...opened,
    type: "race",
    runs: new Map(runs.map((run) => [run.runner, run])),
    waits: new Map(),
    joinable: isPlayed(opened),
    leavers: [],
    pauses: [],
    pausedUntil: opened.at,
  };
}

export function applyToRace(before: Race, events: readonly RaceEvent[]): Race {
  const race: Draft = { ...before, runs: new Map(before.runs), waits: new Map(before.waits) };
  for (const event of events) applyOne(race, event, before);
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
        practice: event.practice,
        unattended: event.unattended ?? false,
      });
      return;
    case "joins-closed":
      race.joinable = false;
      return;
    case "left":
      race.runs.delete(event.runner);
      race.leavers = [...race.leavers, event.runner];
      return;
    case "declined":
    case "invited":
      race[event.type] = true;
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
      applyToRun(race, event, before);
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
  if (wait && ["bounced", "hopped", "stopped"].includes(event.type)) {
    race.waits.delete(runner);
    if (wait.stopsClocks) race.pauses = withPause(race.pauses, { from: wait.since, to: at });
  }
}

function advanceRun(race: Race, run: Writable<Run>, event: RaceEvent): void {
  const { at } = event;
  switch (event.type) {
    case "shown":
      run.shown = true;
      run.pageAt = run.touchedAt = at;
      return;
    case "picked":
      run.picked = { link: event.link, at };
      run.picks++;
      run.unattended = false;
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
      run.oneAway = event.oneAway;
      run.costUsd += event.hop.thought?.costUsd ?? 0;
      turnPage(run, at);
      return;
    case "stopped":
      run.picked = undefined;
      run.status = event.why;
      run.failure = event.failure;
      run.costUsd += event.costUsd ?? 0;
      return;
    default:
      run.touchedAt = at;
      run.unattended = false;
  }
}

function turnPage(run: Writable<Run>, at: Instant): void {
  run.picked = undefined;
  run.shown = false;
  run.pageAt = run.touchedAt = at;
}

function newRun(runner: string, at: Instant, racer?: string): Run {
  return {
    runner,
    racer,
    practice: undefined,
    unattended: false,
    status: "running",
    failure: undefined,
    hops: [],
    oneAway: false,
    costUsd: 0,
    thinkingMs: 0,
    pageAt: at,
    shown: false,
    touchedAt: at,
    picks: 0,
    picked: undefined,
    bounced: undefined,
  };
}

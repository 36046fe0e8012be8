import { newPauses } from "../clock.ts";
import { type Instant, voided } from "../events.ts";
import type { Decision, Pause } from "../game-type.ts";
import type { RaceAction } from "./actions.ts";
import { deadlines } from "./deadlines.ts";
import {
  callTime,
  cancelRace,
  decline,
  go,
  invite,
  join,
  leave,
  practise,
  remove,
} from "./entries.ts";
import type { RaceEvent } from "./events.ts";
import { applyToRace } from "./fold.ts";
import { isPlayed } from "./kinds.ts";
import { chooserOf } from "./modes/index.ts";
import { absentFrom, hasMoved, isRunning, type Race, racersOf, someoneMoved } from "./race.ts";
import { takeTurn } from "./turns.ts";

/** Typing a search touches the panel at every key, and the log need not hold each. */
const TOUCH_GAP_MS = 1000;

const ENDS_NOTHING: readonly RaceEvent["type"][] = [
  "joined",
  "touched",
  "picked",
  "voter-joined",
  "voted",
];

type RaceDecision = Decision<RaceEvent>;

/** What an action adds to the log: first what time has done, then itself, then what follows. */
export function decideRace(
  before: Race,
  action: RaceAction,
  now: Instant,
  outages: readonly Pause[] = [],
): RaceDecision {
  let events: readonly RaceEvent[] = [];
  let race = before;
  const add = (more: readonly RaceEvent[]): boolean => {
    if (more.length === 0) return false;
    events = [...events, ...more];
    race = applyToRace(race, more);
    return true;
  };

  if (!before.closed) add(newPauses(before, outages, now));
  // A worker cannot tell whether the bot is away, so its actions let no deadline pass.
  if (runsOnTheClock(action)) while (add(ending(race, now)) || add(overdue(race, now)));
  const ruling = rule(race, action, now);
  if (typeof ruling === "string") return ruling;
  // Applying copies every run, which a crowd should not pay for where the race cannot have ended.
  if (ruling.length > 0 && ruling.every(({ type }) => ENDS_NOTHING.includes(type)))
    return [...events, ...ruling];
  add(ruling);
  add(ending(race, now));
  return events;
}

export function runsOnTheClock(action: RaceAction): boolean {
  return ["tick", "join", "go", "touch", "pick", "back", "give-up", "leave", "call-time"].includes(
    action.do,
  );
}

/** The clocks of a race in real time run from when its board is up. */
export function awaitsAnnouncement(race: Race): boolean {
  const { realTime, private: isPrivate } = race.rules;
  return realTime && isPlayed(race) && !isPrivate && !race.announcedAt && !race.closed;
}

/** The deadlines that have passed. One that closes the race waits for those before it to act. */
function overdue(race: Race, now: Instant): RaceEvent[] {
  const due = deadlines(race, now, 0).map(({ event }) => event);
  const closing = due.findIndex(({ type }) => type === "closed");
  return closing < 0 ? due : due.slice(0, Math.max(1, closing));
}

/** A racer that fails drops out of the result, and a race that is left with none is void. */
function ending(race: Race, at: Instant): RaceEvent[] {
  if (race.closed) return [];
  const racers = racersOf(race);
  const failure = racers.every((run) => run.failure) ? racers[0]?.failure : undefined;
  // The caps stop the daily's racers, and must not cost its players the day.
  const isUnpaid = failure?.code === "model-failed" && failure.fault.code === "overspent";
  if (failure && !(isUnpaid && race.rules.uncapped)) return [voided(at, failure)];
  if (race.joinable || absentFrom(race).length > 0 || [...race.runs.values()].some(isRunning))
    return [];
  // Its racers' routes would be shown for nothing, or it has no runs at all.
  const unplayed = (race.round || racers.length === 0) && !someoneMoved(race);
  return [
    unplayed ? voided(at, { code: "nobody-played" }) : { type: "closed", at, outcome: "finished" },
  ];
}

/** What an action alone adds, with no regard to time or to what follows. */
export function rule(race: Race, action: RaceAction, at: Instant): RaceDecision {
  if (action.do === "tick") return [];
  if (action.do === "settle") {
    const { do: _, ...books } = action;
    return race.closed && !race.settled ? [{ type: "settled", at, ...books }] : [];
  }
  if (race.closed) return "race-over";
  const chosen = chooserOf(race)?.decide(race, action, at);
  if (chosen) return chosen;
  switch (action.do) {
    case "announce":
      return awaitsAnnouncement(race) ? [{ type: "announced", at }] : [];
    case "shut-out":
      // Panels need no channel, and shutting the bot out must not be a way to undo a loss.
      return someoneMoved(race) ? "already-moved" : [voided(at, { code: "cannot-post" })];
    case "void":
      return [voided(at, action.cause)];
    case "cancel":
      return cancelRace(race, action, at);
    case "join":
      return join(race, action, at);
    case "go":
      return go(race, action.runner, at);
    case "decline":
      return decline(race, action.runner, at);
    case "call-time":
      return callTime(race, action, at);
    case "invite":
      return invite(race, action.by, at);
    case "practise":
      return practise(race, action.runner, at);
    case "leave":
      return leave(race, action.runner, at);
    case "remove":
      return remove(race, action.runner, at);
  }

  const run = race.runs.get(action.runner);
  if (!run) return "not-in-race";
  if (!isRunning(run)) return "run-over";
  const { runner } = run;
  if ("hop" in action) return takeTurn(race, run, action, at);
  if (action.do === "give-up")
    return hasMoved(run)
      ? [{ type: "stopped", at, runner, why: "gave-up" }]
      : leave(race, runner, at);
  const needless = race.rules.idleMs === undefined || at - run.touchedAt < TOUCH_GAP_MS;
  return needless ? [] : [{ type: "touched", at, runner }];
}

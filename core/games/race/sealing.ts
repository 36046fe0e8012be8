import { clueAt, hopsToNextSentence } from "../../course/clue.ts";
import type { Course, FrozenPage } from "../../course/course.ts";
import type { Hop } from "../../racers/hop.ts";
import type { Service } from "../../service-error.ts";
import type { Cause } from "../cause.ts";
import type { Instant } from "../events.ts";
import type { Exclusion } from "./events.ts";
import { type SeenPoll, seenPoll } from "./modes/together/seen-poll.ts";
import { timeTakenMs } from "./pace.ts";
import {
  absentFrom,
  contendersOf,
  hopLimitOf,
  isCountingDown,
  isRunning,
  type Race,
  type Run,
  someoneMoved,
} from "./race.ts";

/** Stands for a title that its viewer may not know. */
const UNKNOWN = "❓";

/** A run with everything that its viewer could still copy taken out. */
export interface SeenRun {
  readonly runner: string;
  readonly racer: string | undefined;
  readonly isShared: boolean;
  /** "sealed" where even the length of a racer's run is a secret. */
  readonly status: Run["status"] | "sealed";
  readonly failure: Cause | undefined;
  /** The hops that the viewer may see. */
  readonly hops: readonly Hop[];
  /** How many hops were made, seen or not; for a "sealed" run, how many are seen. */
  readonly moves: number;
  readonly oneAway: boolean;
  readonly exclusion: Exclusion | undefined;
  readonly thinkingMs: number;
  /** A player's only, unless the race goes by arrival. */
  readonly endedAt: Instant | undefined;
  /** How long it took to arrive, where the race goes by that. */
  readonly timeMs: number | undefined;
  readonly opening: Run["opening"];
  /** What the seen hops cost. */
  readonly costUsd: number;
}

/** As much of a riddle's clue as the viewer has earned. */
interface SeenClue {
  readonly known: string;
  /** What their last hop added to that. Mostly empty. */
  readonly fresh: string;
  /** The hops until it next grows, if it will. */
  readonly growsIn: number | undefined;
}

/** All that any view is given of a race, so that no view can spoil it. */
export interface SeenRace extends Omit<Race, "runs" | "poll"> {
  readonly runs: readonly SeenRun[];
  /** With a sign for each title that is hidden, the players' hop limit, and no clue. */
  readonly course: Course;
  /** What the viewer may not know yet. */
  readonly hidden: "course" | "target" | undefined;
  readonly clue: SeenClue | undefined;
  readonly poll: SeenPoll | undefined;
  /** Everyone's hops up to this one may be seen. */
  readonly revealed: number;
  readonly waitingFor: readonly Service[];
}

/**
 * A viewer sees anyone's hop k only when they can no longer copy it. A player sees it after their
 * own move k. The channel sees it once the time to join is over and every player who is running or awaited has made move k.
 * Where the target is a secret, any route would give it away, so they see none while they run.
 * A cancelled or void race stays as it was, so its course may still be fresh.
 */
function revealedTo(race: Race, player?: string): number {
  const own = player === undefined ? undefined : race.runs.get(player);
  const madeBy = ({ hops }: Run): number => (race.rules.secretTarget ? 0 : hops.length);
  if (own) return isRunning(own) ? madeBy(own) : Infinity;
  if (race.joinable || absentFrom(race).length > 0) return 0;
  // A round that nobody plays is run again on the same course.
  if (race.round && !someoneMoved(race)) return 0;
  const active = contendersOf(race).filter(isRunning);
  // A named opponent shuts the door early, and the routes must still wait for the close.
  if (!race.rules.realTime && race.closed?.outcome !== "finished") return 0;
  return active.reduce((least, run) => Math.min(least, madeBy(run)), Infinity);
}

/** Whether the channel has been shown any hop. Reveals never go back, so it is then too late to join. */
export function hasRevealed(race: Race): boolean {
  return revealedTo(race) > 0 && [...race.runs.values()].some(({ hops }) => hops.length > 0);
}

/** The race as a player sees it or, with no player, as the channel and everyone else does. */
export function seenBy(race: Race, player?: string): SeenRace {
  const revealed = revealedTo(race, player);
  const counts = showsNumberToBeat(race, player);
  const runs = [...race.runs.values()];
  const waits = race.closed
    ? []
    : [...race.waits].flatMap(([runner, wait]) =>
        wait.stopsClocks || runner === player ? [wait.service] : [],
      );
  const hidden = hiddenFrom(race, player, revealed);
  const { clue } = race.course;
  return {
    ...race,
    course: seenCourse(race, hidden),
    hidden,
    clue: clue && seenClue(clue, race.runs.get(player ?? "")?.hops.length ?? 0),
    poll: seenPoll(race, player),
    warning: hidden ? undefined : race.warning,
    revealed,
    waitingFor: [...new Set(waits)],
    runs: runs.map((run) => seal(race, run, run.runner === player ? Infinity : revealed, counts)),
  };
}

function hiddenFrom(race: Race, player: string | undefined, revealed: number): SeenRace["hidden"] {
  if (isCountingDown(race)) return "course";
  if (!race.rules.secretTarget) return undefined;
  const isOut =
    race.runs.has(player ?? "") ||
    race.closed?.outcome === "finished" ||
    [...race.runs.values()].some(({ status }) => status === "arrived");
  return revealed === Infinity && isOut ? undefined : "target";
}

function seenCourse(race: Race, hidden: SeenRace["hidden"]): Course {
  const { clue: _, ...course } = race.course;
  return {
    ...course,
    hopLimit: hopLimitOf(race),
    ...(hidden && { target: UNKNOWN, description: "" }),
    ...(hidden === "course" && { start: UNKNOWN }),
  };
}

function seenClue(clue: readonly string[], hopsMade: number): SeenClue {
  const known = clueAt(clue, Math.max(0, hopsMade - 1));
  const fresh = clueAt(clue, hopsMade).slice(known.length).trim();
  return { known, fresh, growsIn: hopsToNextSentence(clue, hopsMade) };
}

/** A page as a player may see it. Nothing marks the link to a secret target. */
export function seenPage({ rules }: Pick<Race, "rules">, page: FrozenPage): FrozenPage {
  return rules.secretTarget ? { ...page, toTarget: [] } : page;
}

/** A challenge shows it only after a first move, or its host could look and then walk away. */
function showsNumberToBeat(race: Race, player: string | undefined): boolean {
  const { realTime, showsNumberToBeat: always = false } = race.rules;
  const viewer = race.runs.get(player ?? "") ?? race.runs.get(race.starter ?? "");
  return (
    always || (!realTime && viewer !== undefined && (viewer.hops.length > 0 || !isRunning(viewer)))
  );
}

function seal(race: Race, run: Run, revealed: number, showsCount: boolean): SeenRun {
  const { byArrival, secretTarget } = race.rules;
  const hops = run.hops.slice(0, revealed);
  const whole = hops.length === run.hops.length;
  const secret = run.racer !== undefined && !showsCount && !whole;
  return {
    runner: run.runner,
    racer: run.racer,
    isShared: run.isShared,
    status: secret ? "sealed" : run.status,
    failure: secret ? undefined : run.failure,
    hops,
    moves: secret ? hops.length : run.hops.length,
    oneAway: !secretTarget && run.racer === undefined && isRunning(run) && run.oneAway,
    exclusion: run.exclusion,
    thinkingMs: run.thinkingMs,
    endedAt: run.racer === undefined || byArrival ? run.endedAt : undefined,
    timeMs: byArrival && run.status === "arrived" ? timeTakenMs(race, run) : undefined,
    opening: run.opening,
    costUsd: whole ? run.costUsd : hops.reduce((sum, hop) => sum + (hop.thought?.costUsd ?? 0), 0),
  };
}

/** Par and the review give away more than any hop, so they wait for the end of a viewer's run. */
export function maySeeReview(race: Race, player: string): boolean {
  const run = race.runs.get(player);
  return run ? !isRunning(run) : race.closed?.outcome === "finished";
}

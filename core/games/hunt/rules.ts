import { z } from "zod";
import type { Service } from "../../service-error.ts";
import { type Clock, newPauses, type Pause, Paused, whenElapsed, withPause } from "../clock.ts";
import { Closed, Instant, Opening, Settled, voided, Waiting } from "../events.ts";
import type { CommonAction, Decision, GameType } from "../game-type.ts";
import { Quest, Reading } from "./hunt.ts";
import { nextSteps } from "./progress.ts";

/** Thirty slow pages fit in this with room to spare. */
export const HUNT_MS = 30 * 60_000;

const Asked = Opening.extend({ type: z.literal("asked"), quest: Quest });
type Asked = z.infer<typeof Asked>;

const HuntEvent = z.discriminatedUnion("type", [
  Asked,
  z.object({ type: z.literal("read"), at: Instant, readings: z.array(Reading) }),
  Waiting.omit({ runner: true }),
  Paused,
  Closed,
  Settled,
]);
type HuntEvent = z.infer<typeof HuntEvent>;

export interface Hunt extends Omit<Asked, "type">, Clock {
  readonly type: "hunt";
  readonly readings: readonly Reading[];
  readonly waitingFor?: Service | undefined;
  readonly closed?: Closed;
  readonly settled?: Settled;
}

/** `after` is how many readings the round began with, so that a repeated round is stale. */
export type HuntAction =
  | CommonAction
  | { readonly do: "read"; readonly after: number; readonly readings: Reading[] }
  | { readonly do: "stall"; readonly after: number; readonly service: Service };

export const HUNT: GameType<Hunt, HuntEvent, HuntAction> = {
  events: HuntEvent,
  opensWith: "asked",
  open: (first) => ({
    ...Asked.parse(first),
    type: "hunt",
    readings: [],
    pauses: [],
    pausedUntil: first.at,
  }),
  apply: (hunt, events) => events.reduce(applyToHunt, hunt),
  decide: decideHunt,
  runsOnTheClock: (action) => action.do === "tick",
  work: ({ id, readings }) => [{ do: "hunt", game: id, after: readings.length }],
  nextDeadlineMs: (hunt, now) => deadlineOf(hunt) - now,
  holds: () => ({}),
  people: () => [],
  unseen: ["paused"],
  budgetShare: 0.5,
  label: () => "hunt",
};

function deadlineOf(hunt: Hunt): Instant {
  return whenElapsed(hunt, hunt.at, HUNT_MS);
}

function applyToHunt(hunt: Hunt, event: HuntEvent): Hunt {
  switch (event.type) {
    case "asked":
      throw new Error("A hunt opens once.");
    case "read":
      return { ...hunt, readings: [...hunt.readings, ...event.readings], waitingFor: undefined };
    case "waiting":
      return { ...hunt, waitingFor: event.service };
    case "paused":
      return { ...hunt, pauses: withPause(hunt.pauses, event), pausedUntil: event.to };
    case "closed":
      return { ...hunt, closed: event, waitingFor: undefined };
    case "settled":
      return { ...hunt, settled: event };
  }
}

function decideHunt(
  hunt: Hunt,
  action: HuntAction,
  at: Instant,
  outages: readonly Pause[],
): Decision<HuntEvent> {
  const close = (outcome: Closed["outcome"]): HuntEvent[] => [{ type: "closed", at, outcome }];
  if (action.do === "settle") return hunt.closed && !hunt.settled ? [{ type: "settled", at }] : [];
  if (hunt.closed) return "race-over";
  if ("after" in action && action.after !== hunt.readings.length) return "stale-move";
  switch (action.do) {
    case "announce":
      return [];
    case "tick": {
      const pauses = newPauses(hunt, outages, at);
      const isLate = at >= deadlineOf(pauses.reduce(applyToHunt, hunt));
      return isLate ? [...pauses, voided(at, { code: "hunt-too-slow" })] : pauses;
    }
    case "shut-out":
      return [voided(at, { code: "cannot-post" })];
    case "void":
      return [voided(at, action.cause)];
    case "cancel":
      if (action.by === hunt.starter) return close("cancelled");
      return action.admin ? [voided(at, { code: "admin-cancelled" })] : "not-starter";
    case "stall":
      if (hunt.waitingFor === action.service) return [];
      return [{ type: "waiting", at, service: action.service }];
    case "read": {
      const more = nextSteps(hunt.quest, [...hunt.readings, ...action.readings]).length > 0;
      return [{ type: "read", at, readings: action.readings }, ...(more ? [] : close("finished"))];
    }
  }
}

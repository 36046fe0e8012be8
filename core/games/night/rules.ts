import { type Instant, voided } from "../events.ts";
import type { CommonAction, Decision, GameType } from "../game-type.ts";
import { applyToNight, LEAD_MS, type Night, NightEvent, openNight } from "./night.ts";

/** How long its lobby waits for a game that has the channel. */
const CHANNEL_WAIT_MS = 10 * 60_000;

/** A night that has not begun this long after its time, because the bot was down, is skipped. */
export const MISSED_MS = 15 * 60_000;

/** How soon a night learns that the channel is free, or that its match is over. */
const LOOK_EVERY_MS = 5000;

/** A lobby that opens late still leaves this long to join. */
const LEAST_NOTICE_MS = 2 * 60_000;

type NightAction =
  | CommonAction
  | { readonly do: "answer"; readonly player: string; readonly coming: boolean }
  | { readonly do: "hold-up" }
  | { readonly do: "open-lobby"; readonly match: string }
  /** Its match is over. */
  | { readonly do: "end" };

export const NIGHT: GameType<Night, NightEvent, NightAction> = {
  events: NightEvent,
  opensWith: "scheduled",
  open: openNight,
  apply: (night, events) => events.reduce(applyToNight, night),
  decide: decideNight,
  // People keep its time by their own clocks, which no outage stops.
  runsOnTheClock: () => false,
  work: () => [],
  nextDeadlineMs: (night, now) =>
    night.match || night.heldUpAt ? LOOK_EVERY_MS : lobbyAt(night) - now,
  holds: () => ({}),
  people: ({ coming }) => [...coming],
  players: ({ coming }) => coming,
  isSchedule: true,
  awaitsAnnouncement: ({ announced, closed }) => !announced && !closed,
  unseen: ["announced"],
  label: () => "night",
};

export function lobbyAt({ startsAt }: Night): Instant {
  return startsAt - LEAD_MS;
}

export function isLobbyDue(night: Night, now: Instant): boolean {
  return now >= lobbyAt(night) && now < night.startsAt + MISSED_MS;
}

/** When its match is to start, if the lobby opens now. */
export function matchStart({ at, startsAt }: Night, now: Instant): Instant {
  return Math.max(startsAt, now + Math.min(LEAST_NOTICE_MS, startsAt - at));
}

function decideNight(night: Night, action: NightAction, at: Instant): Decision<NightEvent> {
  if (action.do === "settle")
    return night.closed && !night.settled ? [{ type: "settled", at }] : [];
  if (night.closed) return "night-over";
  switch (action.do) {
    case "announce":
      return night.announced ? [] : [{ type: "announced", at }];
    case "shut-out":
      // A channel that is locked for a while must not end a weekly night.
      return night.announced ? "already-moved" : [voided(at, { code: "cannot-post" })];
    case "void":
      return [voided(at, action.cause)];
    case "cancel":
      if (!action.admin && action.by !== night.starter) return "not-starter";
      return [{ type: "closed", at, outcome: "cancelled" }];
    case "answer": {
      const { player, coming } = action;
      if (coming && night.match) return "lobby-open";
      return night.coming.includes(player) === coming
        ? []
        : [{ type: "answered", at, player, coming }];
    }
    case "hold-up":
      return night.heldUpAt === undefined && !night.match ? [{ type: "held-up", at }] : [];
    case "open-lobby":
      return night.match ? [] : [{ type: "lobby-opened", at, match: action.match }];
    case "end":
      return [{ type: "closed", at, outcome: "finished" }];
    case "tick":
      return night.match ? [] : overdue(night, at);
  }
}

function overdue({ startsAt, heldUpAt = Infinity }: Night, at: Instant): NightEvent[] {
  if (at >= startsAt + MISSED_MS) return [voided(at, { code: "night-missed" })];
  return at >= heldUpAt + CHANNEL_WAIT_MS ? [voided(at, { code: "channel-busy" })] : [];
}

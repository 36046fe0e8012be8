import { DateTime } from "luxon";
import { z } from "zod";
import { Closed, Id, Instant, Opening, Settled } from "../events.ts";
import { MatchTerms } from "../match/events.ts";

/** How long before its time a night's lobby opens. */
export const LEAD_MS = 10 * 60_000;

/** A time of the week on the clocks of the night's zone. Monday is 1. */
const Weekly = z.object({
  weekday: z.literal([1, 2, 3, 4, 5, 6, 7]),
  hour: z.int().min(0).max(23),
  minute: z.int().min(0).max(59),
});
type Weekly = z.infer<typeof Weekly>;

export const Scheduled = Opening.extend({
  type: z.literal("scheduled"),
  startsAt: Instant,
  timeZone: z.string(),
  /** Kept apart from `startsAt`, which is an hour late in a week whose clock change skips this time. */
  weekly: Weekly.optional(),
  /** The role that its lobby notifies. */
  role: z.string().optional(),
  terms: MatchTerms,
});
export type Scheduled = z.infer<typeof Scheduled>;

const at = Instant;

export const NightEvent = z.discriminatedUnion("type", [
  Scheduled,
  z.object({ type: z.literal("announced"), at }),
  /** A player asks to be called when the lobby opens, or takes that back. */
  z.object({ type: z.literal("answered"), at, player: Id, coming: z.boolean() }),
  /** Another game had the channel when the lobby was due. */
  z.object({ type: z.literal("held-up"), at }),
  z.object({ type: z.literal("lobby-opened"), at, match: Id }),
  Closed,
  Settled,
]);
export type NightEvent = z.infer<typeof NightEvent>;

/** One date's match, from its announcement to its end. A weekly night then opens the next. */
export interface Night extends Omit<Scheduled, "type"> {
  readonly type: "night";
  readonly announced?: boolean;
  readonly coming: readonly string[];
  readonly heldUpAt?: Instant;
  readonly match?: string;
  readonly closed?: Closed;
  readonly settled?: Settled;
}

export function openNight(first: NightEvent): Night {
  return { ...Scheduled.parse(first), type: "night", coming: [] };
}

export function applyToNight(night: Night, event: NightEvent): Night {
  switch (event.type) {
    case "scheduled":
      throw new Error("A night is scheduled once.");
    case "announced":
      return { ...night, announced: true };
    case "answered": {
      const others = night.coming.filter((player) => player !== event.player);
      return { ...night, coming: event.coming ? [...others, event.player] : others };
    }
    case "held-up":
      return { ...night, heldUpAt: event.at };
    case "lobby-opened":
      return { ...night, match: event.match };
    case "closed":
    case "settled":
      return { ...night, [event.type]: event };
  }
}

export function weeklyAt(at: Instant, timeZone: string): Weekly {
  const { weekday, hour, minute } = DateTime.fromMillis(at, { zone: timeZone });
  return Weekly.parse({ weekday, hour, minute });
}

/**
 * When the night after a closed one starts, if there is one. Weeks that passed in an outage are left
 * out. A night that could not be posted has none, or each would fail and open the next at once.
 */
export function nextStart({ weekly, timeZone, startsAt, closed }: Night): Instant | undefined {
  if (!weekly || !closed) return undefined;
  if (closed.outcome === "cancelled" || closed.cause?.code === "cannot-post") return undefined;
  const monday = DateTime.fromMillis(closed.at, { zone: timeZone }).startOf("week");
  const { weekday, hour, minute } = weekly;
  return [0, 1, 2]
    .map((weeks) =>
      monday
        .plus({ weeks, days: weekday - 1 })
        .set({ hour, minute })
        .toMillis(),
    )
    .find((start) => start > closed.at && Math.abs(start - startsAt) > SAME_NIGHT_MS);
}

/** An hour that the clocks repeat is one night, and a start may have seconds. */
const SAME_NIGHT_MS = 2 * 3_600_000;

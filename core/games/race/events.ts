import { z } from "zod";
import { Course, CourseWarning } from "../../course/course.ts";
import { Level } from "../../course/level.ts";
import { Entrant } from "../../racers/choice.ts";
import { Hop, Strategy } from "../../racers/hop.ts";
import { CourseOpening } from "../../standings/result.ts";
import { Cause } from "../cause.ts";
import { Paused } from "../clock.ts";
import { Closed, Id, Instant, Opening, Settled, Waiting } from "../events.ts";
import { Kind, RaceRules } from "./kinds.ts";
import { POLL_EVENTS } from "./modes/together/poll.ts";

/**
 * Why a run is left out of the standings altogether. Events store it as `practice`, which elsewhere
 * means a latecomer's own race. Only races from before format 3 have "late" runs.
 */
export const Exclusion = z.enum([
  "known-course",
  "one-hop",
  "second-attempt",
  "second-daily",
  "latecomer",
  "late",
]);
export type Exclusion = z.infer<typeof Exclusion>;

/** Why a race on a drawn course is just for fun all the same. */
export const ForFun = z.enum(["easy", "other-rival", "guests", "own-pace"]);
export type ForFun = z.infer<typeof ForFun>;

/** Why a run ended short of the target. */
export const Stop = z.enum([
  "gave-up",
  "idle",
  "out-of-hops",
  "out-of-time",
  "cut-off",
  "stuck",
  "no-answer",
]);
export type Stop = z.infer<typeof Stop>;

/** Why a player's pick was no hop. */
export const Bounce = z.enum(["missing", "same-page", "banned", "unavailable", "unpicked"]);
export type Bounce = z.infer<typeof Bounce>;

export const Yesterday = z.object({
  start: z.string(),
  target: z.string(),
  players: z.int(),
  /** The first three places. A racer has its name; a player's is looked up. */
  podium: z.array(z.object({ runner: Id, racer: z.string().optional(), hops: z.int() })),
});
export type Yesterday = z.infer<typeof Yesterday>;

export const Opened = Opening.extend({
  type: z.literal("opened"),
  kind: Kind,
  rules: RaceRules,
  course: Course,
  racers: z.array(Entrant),
  strategy: Strategy,
  /** Whether the bot drew both ends, without which it is for fun. */
  drawn: z.boolean(),
  forFun: ForFun.optional(),
  practice: Exclusion.optional(),
  level: Level.optional(),
  warning: CourseWarning.optional(),
  /** The space's at the time, which fixes the week and the season that a result falls in. */
  timeZone: z.string(),
  /** When a challenge or a daily closes. */
  closesAt: Instant.optional(),
  opponent: Id.optional(),
  /** The race whose course a latecomer is practising. */
  practises: Id.optional(),
  /** Days since 1970. A streak goes on for those who arrived on `previousDay` or later. */
  daily: z
    .object({
      day: z.int(),
      previousDay: z.int(),
      /** The channel whose own daily this is, if it is not the space's. */
      channel: z.string().optional(),
      yesterday: Yesterday.optional(),
      /** The players who asked to be mentioned. */
      remind: z.array(Id).optional(),
    })
    .optional(),
  /** Its place in a match. It reveals no hop that a player whom it awaits has yet to make. */
  round: z
    .object({
      match: Id,
      number: z.int(),
      of: z.int().optional(),
      limitMs: z.int(),
      awaited: z.array(Id),
    })
    .optional(),
});
export type Opened = z.infer<typeof Opened>;

const at = Instant;
const runner = Id;

export const RaceEvent = z.discriminatedUnion("type", [
  Opened,
  /** The board is in the channel, so the time to join has begun. */
  z.object({ type: z.literal("announced"), at }),
  z.object({
    type: z.literal("joined"),
    at,
    runner,
    practice: Exclusion.optional(),
    /** Which of its player's courses of the day this is, where it counts. */
    opening: CourseOpening.optional(),
  }),
  /** The time to join is over, and reveals begin. */
  z.object({ type: z.literal("joins-closed"), at }),
  /** A latecomer is running the course alone, in a race of their own. */
  z.object({ type: z.literal("practising"), at, runner }),
  /** A player made no move, or a guest was removed. The race goes on as if they had never come. */
  z.object({ type: z.literal("left"), at, runner }),
  z.object({ type: z.literal("declined"), at }),
  z.object({ type: z.literal("time-called"), at }),
  /** A round is old enough for a last call. A card cannot read the clock, so the log says it. */
  z.object({ type: z.literal("minute-up"), at }),
  /** Guests were invited, which makes it just for fun. */
  z.object({ type: z.literal("invited"), at }),
  /** Before format 3: a page reached its player, whose thinking time ran from then. */
  z.object({ type: z.literal("shown"), at, runner }),
  z.object({ type: z.literal("touched"), at, runner }),
  /** A racer has waited its time, and may take its next hop. */
  z.object({ type: z.literal("paced"), at, runner }),
  /** A player's click, before its page has loaded. No link means Back. */
  z.object({ type: z.literal("picked"), at, runner, link: z.string().optional() }),
  z.object({ type: z.literal("bounced"), at, runner, why: Bounce }),
  z.object({ type: z.literal("hopped"), at, runner, hop: Hop, oneAway: z.boolean() }),
  z.object({
    type: z.literal("stopped"),
    at,
    runner,
    why: Stop,
    /** Set when a racer stopped through no fault of its play. The result stands without it. */
    failure: Cause.optional(),
    costUsd: z.number().optional(),
  }),
  ...POLL_EVENTS,
  Waiting,
  Paused,
  Closed,
  Settled,
]);
export type RaceEvent = z.infer<typeof RaceEvent>;

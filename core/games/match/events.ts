import { z } from "zod";
import { Level } from "../../course/level.ts";
import { Entrant } from "../../racers/choice.ts";
import { Cause } from "../cause.ts";
import { Paused } from "../clock.ts";
import { Closed, Id, Instant, Opening, Settled } from "../events.ts";
import { ForFun } from "../race/events.ts";

export const MATCH_LIMITS = {
  rounds: { least: 1, most: 20 },
  minutes: { least: 1, most: 15 },
  teams: { least: 2, most: 4 },
} as const;

const within = ({ least, most }: { least: number; most: number }): z.ZodInt =>
  z.int().min(least).max(most);

export const Planned = Opening.extend({
  type: z.literal("planned"),
  starter: Id,
  rounds: within(MATCH_LIMITS.rounds),
  minutes: within(MATCH_LIMITS.minutes),
  teams: within(MATCH_LIMITS.teams).optional(),
  /** The host's own, by canonical title, for the first rounds. The rest are drawn. */
  courses: z.array(z.object({ start: z.string(), target: z.string() })),
  level: Level.optional(),
  racers: z.array(Entrant),
  lang: z.string(),
  forFun: ForFun.optional(),
  /** Whether the host begins as one who only hosts. */
  hostOnly: z.boolean().optional(),
});
export type Planned = z.infer<typeof Planned>;

/** One runner's part in one round. */
export const Score = z.object({
  runner: Id,
  /** A racer's name. */
  racer: z.string().optional(),
  points: z.int(),
  won: z.boolean(),
  moved: z.boolean(),
  /** It splits ties only in a match from before format 3. */
  thinkingMs: z.number(),
});
export type Score = z.infer<typeof Score>;

/** A course that is fixed before its round opens. */
export const RoundCourse = z.object({
  start: z.string(),
  target: z.string(),
  drawn: z.boolean().optional(),
});
export type RoundCourse = z.infer<typeof RoundCourse>;

const at = Instant;
const team = z.int().nonnegative();

export const MatchEvent = z.discriminatedUnion("type", [
  Planned,
  /** A player joins, changes sides, or comes back. A guest never becomes host. */
  z.object({
    type: z.literal("entered"),
    at,
    player: Id,
    team: team.optional(),
    guest: z.boolean().optional(),
    hostOnly: z.boolean().optional(),
  }),
  z.object({ type: z.literal("left"), at, player: Id }),
  /** A guest is taken out, with their points. */
  z.object({ type: z.literal("removed"), at, player: Id }),
  /** The next round is to be opened. */
  z.object({ type: z.literal("round-due"), at }),
  z.object({ type: z.literal("round-opened"), at, race: Id, awaited: z.array(Id) }),
  z.object({ type: z.literal("round-scored"), at, scores: z.array(Score) }),
  /** A round that nobody played keeps its course for the next try. */
  z.object({ type: z.literal("round-voided"), at, kept: RoundCourse.optional() }),
  /** With no cause, the host asked. During a round, it holds from that round's end. */
  z.object({ type: z.literal("suspended"), at, cause: Cause.optional() }),
  /** The round that is running is the last. */
  z.object({ type: z.literal("end-called"), at }),
  /** Guests were invited, so it is just for fun. */
  z.object({ type: z.literal("invited"), at }),
  Paused,
  Closed,
  Settled,
]);
export type MatchEvent = z.infer<typeof MatchEvent>;

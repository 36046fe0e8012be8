import { z } from "zod";
import { Level } from "../../course/level.ts";
import { Entrant } from "../../racers/choice.ts";
import { Cause } from "../cause.ts";
import { Paused } from "../clock.ts";
import { Closed, Id, Instant, Opening, Settled } from "../events.ts";
import { ForFun } from "../race/events.ts";
import { ModeName } from "../race/kinds.ts";

export const MATCH_LIMITS = {
  rounds: { least: 1, most: 20 },
  minutes: { least: 1, most: 15 },
  teams: { least: 2, most: 4 },
} as const;

const within = ({ least, most }: { least: number; most: number }): z.ZodInt =>
  z.int().min(least).max(most);

/** What sort of match it is: all that `/match` is told, once that has been checked. */
export const MatchTerms = z.object({
  /** Absent for a match on points. */
  format: z.literal("knockout").optional(),
  /** Absent for the classic one. */
  mode: z.union([ModeName, z.literal("mix")]).optional(),
  rounds: within(MATCH_LIMITS.rounds),
  minutes: within(MATCH_LIMITS.minutes),
  teams: within(MATCH_LIMITS.teams).optional(),
  /** The host's own, by canonical title, for the first rounds. The rest are drawn. */
  courses: z.array(z.object({ start: z.string(), target: z.string() })),
  level: Level.optional(),
  racers: z.array(Entrant),
  lang: z.string(),
  forFun: ForFun.optional(),
});
export type MatchTerms = z.infer<typeof MatchTerms>;

/** A match with no `starter` never has a host. */
export const Planned = Opening.extend({
  type: z.literal("planned"),
  ...MatchTerms.shape,
  /** Whether the host begins as one who only hosts. */
  hostOnly: z.boolean().optional(),
  /** When it starts by itself. */
  startsAt: Instant.optional(),
  /** Whom its lobby mentions. */
  call: z.object({ players: z.array(Id), role: z.string().optional() }).optional(),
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
  /** A guest or a barred player is taken out. `rescored` has each round's scores without them, by its race. */
  z.object({
    type: z.literal("removed"),
    at,
    player: Id,
    rescored: z.record(Id, z.array(Score)).optional(),
  }),
  /** They play no further round. */
  z.object({ type: z.literal("went-out"), at, players: z.array(Id), round: z.int() }),
  /** The next round is to be opened. */
  z.object({ type: z.literal("round-due"), at }),
  z.object({ type: z.literal("round-opened"), at, race: Id, awaited: z.array(Id) }),
  /** The scores are in the order of their places. */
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

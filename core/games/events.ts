import { z } from "zod";
import { Review } from "../graph/review.ts";
import { Place } from "../place.ts";
import { Service } from "../service-error.ts";
import { Source } from "../wiki/wiki.ts";
import { Cause } from "./cause.ts";

/** Milliseconds since 1970. */
export const Instant = z.int().nonnegative();
export type Instant = z.infer<typeof Instant>;

/** The id of a game or a runner. It is random, and says nothing about whom it names. */
export const Id = z.string().regex(/^[A-Za-z0-9]{1,32}$/);

/** Where hop cards go. */
export const Cards = z.enum(["channel", "thread", "board"]);
export type Cards = z.infer<typeof Cards>;

/** What the first event of any log says. */
export const Opening = z.object({
  at: Instant,
  id: Id,
  place: Place,
  /** Absent for a daily. */
  starter: Id.optional(),
  source: Source,
  cards: Cards,
  /** The tag of the language of its public messages. Absent for English. */
  locale: z.string().optional(),
  /** A game whose posts go up before this one's, if they are for the same channel. */
  after: Id.optional(),
  /** It was opened before format 3, and so is scored by the rules of its time. */
  formerScoring: z.boolean().optional(),
});
export type Opening = z.infer<typeof Opening>;

/** A service is being retried on a runner's behalf. */
export const Waiting = z.object({
  type: z.literal("waiting"),
  at: Instant,
  runner: Id,
  service: Service,
});

export const Closed = z.object({
  type: z.literal("closed"),
  at: Instant,
  /** A cancelled or void game costs nobody a result or a streak. */
  outcome: z.enum(["finished", "cancelled", "void"]),
  cause: Cause.optional(),
});
export type Closed = z.infer<typeof Closed>;

export function voided(at: Instant, cause: Cause): Closed {
  return { type: "closed", at, outcome: "void", cause };
}

/** The books are done: results counted, spending charged, the channel freed. */
export const Settled = z.object({
  type: z.literal("settled"),
  at: Instant,
  best: z.object({ route: z.array(z.string()), exact: z.boolean() }).optional(),
  /** Before format 3: the players who idled out on the day's free pass, and so have no result. */
  passes: z.array(Id).optional(),
  /** By runner, where the wiki has a graph. */
  reviews: z.record(Id, Review).optional(),
});
export type Settled = z.infer<typeof Settled>;
export type Findings = Omit<Settled, "type" | "at">;

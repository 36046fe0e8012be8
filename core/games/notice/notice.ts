import { z } from "zod";
import { PERIODS } from "../../calendar.ts";
import { HopMark } from "../../graph/review.ts";
import { racerOfRow } from "../../standings/result.ts";
import { Closed, Id, type Instant, Opening, Settled, voided } from "../events.ts";
import type { CommonAction, Decision, GameType } from "../game-type.ts";

/** A finished run, told so that it spoils nothing. */
export const ShareLine = z.object({
  /** A daily's day. */
  day: z.int().optional(),
  steps: z.array(z.enum([...HopMark.options, "link", "back"])),
  arrived: z.boolean(),
  /** Each racer that has finished, with its hops if it arrived. */
  rivals: z.array(z.object({ name: z.string(), hops: z.int().optional() })),
  streak: z.int().optional(),
});
export type ShareLine = z.infer<typeof ShareLine>;

const Ranked = z.object({
  id: z.string(),
  place: z.int(),
  points: z.number(),
  rating: z.int().optional(),
});

/** The top of a leaderboard, as it stood. */
export const TopRows = z.object({
  period: z.enum(PERIODS),
  from: z.iso.date().optional(),
  rows: z.array(Ranked),
  runners: z.int(),
});
export type TopRows = z.infer<typeof TopRows>;

export const Noted = Opening.extend({
  type: z.literal("noted"),
  about: z.discriminatedUnion("what", [
    z.object({ what: z.literal("welcome"), rivals: z.array(z.string()) }),
    z.object({ what: z.literal("run"), player: Id, line: ShareLine }),
    z.object({
      what: z.enum(["leaderboard", "recap"]),
      top: TopRows,
      /** A game that scores for the recap's week was still open. */
      provisional: z.boolean().optional(),
    }),
    z.object({
      what: z.literal("season"),
      from: z.iso.date(),
      /** The podium, and then anyone who missed it on a tie. */
      rows: z.array(Ranked),
      /** The racer with the most points. */
      racer: Ranked.optional(),
      provisional: z.boolean(),
    }),
  ]),
});
export type Noted = z.infer<typeof Noted>;

const NoticeEvent = z.discriminatedUnion("type", [Noted, Closed, Settled]);
type NoticeEvent = z.infer<typeof NoticeEvent>;

/** One message that belongs to no other game. As a game, it is posted once whatever crashes. */
export interface Notice extends Omit<Noted, "type"> {
  readonly type: "notice";
  readonly closed?: Closed;
  readonly settled?: Settled;
}

/** By then it is old news. */
const WORTH_POSTING_MS = 6 * 3_600_000;

export const NOTICE: GameType<Notice, NoticeEvent, CommonAction> = {
  events: NoticeEvent,
  opensWith: "noted",
  open: (first) => ({ ...Noted.parse(first), type: "notice" }),
  apply: (notice, events) => events.reduce(applyToNotice, notice),
  decide: decideNotice,
  runsOnTheClock: () => false,
  work: () => [],
  nextDeadlineMs: ({ at }, now) => at + WORTH_POSTING_MS - now,
  holds: () => ({}),
  people: ({ about }) => namedIn(about).filter((id) => !racerOfRow(id)),
  awaitsAnnouncement: ({ closed }) => !closed,
  unseen: [],
  label: () => "notice",
};

function namedIn(about: Notice["about"]): string[] {
  if (about.what === "welcome") return [];
  if (about.what === "run") return [about.player];
  return (about.what === "season" ? about : about.top).rows.map(({ id }) => id);
}

function applyToNotice(notice: Notice, event: NoticeEvent): Notice {
  if (event.type === "noted") throw new Error("A notice opens once.");
  return { ...notice, [event.type]: event };
}

function decideNotice(notice: Notice, action: CommonAction, at: Instant): Decision<NoticeEvent> {
  if (notice.closed)
    return action.do === "settle" && !notice.settled ? [{ type: "settled", at }] : [];
  switch (action.do) {
    case "announce":
      return [{ type: "closed", at, outcome: "finished" }];
    case "shut-out":
      return [voided(at, { code: "cannot-post" })];
    case "tick":
      return at < notice.at + WORTH_POSTING_MS ? [] : [voided(at, { code: "long-outage" })];
    default:
      return "not-starter";
  }
}

import { z } from "zod";
import { Obstacle, ObstacleValues } from "../../reading/unreadable.ts";

export const MAX_PAGES = 30;
export const MAX_QUESTION_LENGTH = 300;

/** How many passages Scout shows, since it cannot tell which of them answers. */
export const CLOSEST_PASSAGES = 3;

/** Jev's numbers are probabilities. Scout's are scores, and its answer is a whole passage. */
export const Hunter = z.object({ name: z.string(), basis: z.enum(["probabilities", "scores"]) });
export type Hunter = z.infer<typeof Hunter>;

/** What a hunt is after. With its readings so far, this is all that the next round needs. */
export const Quest = z.object({
  question: z.string(),
  on: z.enum(["wiki", "site"]),
  /** An address: a title on the wiki, a URL on a site. */
  start: z.string(),
  /** As people see it: "example.com", "Wikipedia", "the practice wiki". */
  siteName: z.string(),
  /** The budget. */
  pages: z.int().min(1).max(MAX_PAGES),
  lang: z.string(),
  hunter: Hunter,
  /** The wiki's search result for the question, which Scout steers by from a distant start. */
  bearing: z.string().optional(),
  /** The search's next results, which Scout opens with the start when no article was named. */
  otherStarts: z.array(z.string()).optional(),
});
export type Quest = z.infer<typeof Quest>;

/** A link, with how likely it is to lead to the answer. */
export const Lead = z.object({ address: z.string(), title: z.string(), p: z.number() });
export type Lead = z.infer<typeof Lead>;

/** A lead to open, and the index of the reading that offered it. A start has none. */
export const NextLead = z.object({ lead: Lead, from: z.int().optional() });
export type NextLead = z.infer<typeof NextLead>;

export const Quote = z.object({
  /** Quoted from the page. */
  span: z.string(),
  /** The text around it, after the headings and labels that it stands under. */
  passage: z.string(),
});
export type Quote = z.infer<typeof Quote>;

/** A whole passage that Scout picked by its words. */
export const ClosePassage = Quote.extend({
  /** The share of the question's words that it holds. */
  share: z.number(),
  /** It orders the passages of all of a hunt's pages, and is never shown. */
  closeness: z.number(),
});
export type ClosePassage = z.infer<typeof ClosePassage>;

const Visit = NextLead.extend({
  /** Where the lead ended, after redirects. */
  address: z.string(),
  /** What a person can open. A pack's pages have none. */
  url: z.string().optional(),
  title: z.string(),
  pageMs: z.number(),
});

export const Read = Visit.extend({
  status: z.literal("read"),
  /** How near the page's best passage comes to the question. */
  warmth: z.number(),
  answerScore: z.number(),
  /** Absent unless the score is high enough to report. */
  answer: Quote.optional(),
  /** Scout's closest on this page, best first. */
  passages: z.array(ClosePassage).optional(),
  /** Best first: enough for a card, and no more than the budget could still use. */
  leads: z.array(Lead),
  /** How many links were weighed. */
  links: z.int(),
  modelMs: z.number(),
  costUsd: z.number(),
});
export type Read = z.infer<typeof Read>;

export const Unread = Visit.extend({
  status: z.literal("unread"),
  obstacle: Obstacle,
  values: ObstacleValues.optional(),
});
export type Unread = z.infer<typeof Unread>;

export const Reading = z.discriminatedUnion("status", [Read, Unread]);
export type Reading = z.infer<typeof Reading>;

export function pagesRead(readings: readonly Reading[]): readonly Read[] {
  return readings.filter((reading) => reading.status === "read");
}

export function isScout({ hunter }: Pick<Quest, "hunter">): boolean {
  return hunter.basis === "scores";
}

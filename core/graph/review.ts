import { z } from "zod";
import type { Graph } from "./graph.ts";
import { timeSlicer } from "./time-slice.ts";

/** Where a hop left the runner, compared with the page before it. */
export const HopMark = z.enum(["closer", "level", "further"]);
export type HopMark = z.infer<typeof HopMark>;

export const MARK_SQUARES: Readonly<Record<HopMark, string>> = {
  closer: "🟩",
  level: "🟨",
  further: "🟥",
};

export const ReviewedHop = z.object({
  /** The fewest hops to the target from where it landed. Null when no links lead there. */
  left: z.int().nonnegative().nullable(),
  mark: HopMark,
  /** Those of a racer's top candidates that were on a shortest route. */
  onRoute: z.array(z.string()).optional(),
});
export type ReviewedHop = z.infer<typeof ReviewedHop>;

export const Review = z.object({
  hops: z.array(ReviewedHop),
  /** The hop that cost most, and the first of them if several did. A perfect run has none. */
  worst: z
    .object({
      /** Counted from 1. */
      hop: z.int().positive(),
      /** How many hops it added to the shortest finish. Null when it left no route at all. */
      cost: z.int().positive().nullable(),
      /** The link to have taken instead, as the page names it. */
      best: z.string(),
    })
    .optional(),
});
export type Review = z.infer<typeof Review>;

interface HopToReview {
  readonly from: string;
  readonly to: string;
  /** A racer's top candidates, as the page names them. */
  readonly top?: readonly string[] | undefined;
}

export interface Reviewer {
  /** The fewest hops that the course allows. Null when it cannot be finished. */
  readonly par: number | null;
  /** A route that makes par, both ends included. */
  readonly route: readonly string[] | undefined;
  review(hops: readonly HopToReview[]): Promise<Review>;
}

interface Ends {
  readonly start: string;
  readonly target: string;
  readonly banned: readonly string[];
}

/** Reviews runs on one course. They pass through the same pages, so they share their searches. */
export function reviewerOf(graph: Graph, { start, target, banned }: Ends): Reviewer {
  const route = graph.route(start, target, banned);
  const routes = new Map([[start, route]]);
  const pause = timeSlicer();

  async function hopsFrom(title: string): Promise<number> {
    if (!routes.has(title)) {
      await pause();
      routes.set(title, graph.route(title, target, banned));
    }
    return (routes.get(title)?.length ?? Infinity) - 1;
  }

  async function review(hops: readonly HopToReview[]): Promise<Review> {
    const reviewed: ReviewedHop[] = [];
    let worst: Review["worst"];
    let highestCost = 0;
    for (const { from, to, top = [] } of hops) {
      const before = await hopsFrom(from);
      const after = await hopsFrom(to);
      const onRoute: string[] = [];
      for (const link of top) if ((await hopsFrom(link)) < before) onRoute.push(link);
      const mark = after < before ? "closer" : after === before ? "level" : "further";
      reviewed.push({ left: finite(after), mark, ...(top.length > 0 && { onRoute }) });

      const next = routes.get(from)?.[1];
      const cost = after + 1 - before;
      if (next === undefined || cost <= highestCost) continue;
      highestCost = cost;
      const best = graph.linkBetween(from, next) ?? next;
      worst = { hop: reviewed.length, cost: finite(cost), best };
    }
    return { hops: reviewed, ...(worst && { worst }) };
  }

  return { par: route ? route.length - 1 : null, route, review };
}

/** A run as squares. They name no page. */
export function reviewSquares({ hops }: Review): string {
  return hops.map(({ mark }) => MARK_SQUARES[mark]).join("");
}

function finite(hops: number): number | null {
  return Number.isFinite(hops) ? hops : null;
}

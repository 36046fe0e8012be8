import { z } from "zod";
import type { Review, Reviewer } from "../../core/graph/review.ts";
import { Candidate } from "../../core/models/ranking.ts";
import { type Hop, hopJson, RacerId, Strategy, TOP_COUNT } from "../../core/racers/hop.ts";
import type { Racer, Racers } from "../../core/racers/racer.ts";
import type { Source } from "../../core/wiki/wiki.ts";
import { Mode } from "./arguments.ts";
import { type RacerRun, titlesOf } from "./run.ts";

/** A run as `race --json` gives it. Of a hop, it checks only what `bench` reads back. */
export const RunRecord = z.object({
  start: z.string(),
  target: z.string(),
  /** A line that does not say is of a classic race. */
  mode: Mode.default("classic"),
  clue: z.array(z.string()).optional(),
  source: z.string(),
  racer: RacerId,
  model: z.string().optional(),
  name: z.string(),
  strategy: Strategy,
  reached: z.boolean(),
  end: z.string(),
  error: z.string().optional(),
  path: z.array(z.string()).readonly(),
  costUsd: z.number(),
  unpriced: z.literal(true).optional(),
  ms: z.number(),
  par: z.int().nullish(),
  hops: z.array(
    z.looseObject({
      from: z.string(),
      to: z.string(),
      link: z.string().optional(),
      basis: z.string(),
      modelMs: z.number(),
      top: z.array(Candidate),
      left: z.int().nullish(),
    }),
  ),
});
export type RunRecord = z.infer<typeof RunRecord>;

/** The fields that say who raced. */
export function racerFields(
  { id, model, name, strategy }: Racer,
  { chatModel }: Racers,
): Pick<RunRecord, "racer" | "model" | "name" | "strategy"> {
  return { racer: id, model: id === "chat" ? (model ?? chatModel) : undefined, name, strategy };
}

/** With a reviewer, which needs a graph, it has `par` and each hop has `left`. */
export async function recordOf(
  run: RacerRun,
  racers: Racers,
  source: Source,
  reviewer: Reviewer | undefined,
): Promise<RunRecord> {
  const { course, racer, end, error, costUsd, unpriced, ms, hops } = run;
  const review = await reviewer?.review(hops);
  return RunRecord.parse({
    start: course.start,
    target: course.target,
    mode: course.clue ? "riddle" : "classic",
    clue: course.clue,
    source: source.name,
    ...racerFields(racer, racers),
    reached: end === "arrived",
    end,
    error: error?.message,
    path: titlesOf(run),
    costUsd,
    unpriced,
    ms,
    par: reviewer?.par,
    hops: hops.map((hop, at) => ({ ...hopJson(hop), left: review?.hops[at]?.left })),
  });
}

/** Reviews hops together with their top candidates. */
export function reviewWithTop(reviewer: Reviewer, hops: readonly Hop[]): Promise<Review> {
  const topOf = ({ thought }: Hop): string[] | undefined =>
    thought?.ranking.slice(0, TOP_COUNT).map(({ title }) => title);
  return reviewer.review(hops.map((hop) => ({ ...hop, top: topOf(hop) })));
}

import { chooserOf } from "../../../core/games/race/modes/index.ts";
import type { Race, Run } from "../../../core/games/race/race.ts";
import type { Graph } from "../../../core/graph/graph.ts";
import { type Review, reviewerOf } from "../../../core/graph/review.ts";
import { TOP_COUNT } from "../../../core/racers/hop.ts";
import type { Runtime } from "../../runtime.ts";

interface RaceAnalysis {
  readonly par: number | null;
  readonly route: readonly string[] | undefined;
  readonly reviews: Record<string, Review>;
}

/** Par, and the review of these runs. Undefined without the graph of the very pages that were run. */
export async function analyse(
  rt: Runtime,
  race: Race,
  runs: readonly Pick<Run, "runner" | "hops" | "isShared">[],
): Promise<RaceAnalysis | undefined> {
  const graph = graphOf(rt, race);
  if (!graph) return undefined;
  const { par, route, review } = reviewerOf(graph, race.course);
  const reviews: Record<string, Review> = {};
  const candidates = chooserOf(race)?.candidates(race);
  for (const { runner, hops, isShared } of runs.filter((run) => run.hops.length > 0)) {
    reviews[runner] = await review(
      hops.map(({ from, to, thought }, i) => {
        const ranked = thought?.ranking.slice(0, TOP_COUNT).map(({ title }) => title);
        return { from, to, top: isShared ? candidates?.[i] : ranked };
      }),
    );
  }
  return { par, route, reviews };
}

function graphOf(rt: Runtime, { source, course }: Race): Graph | undefined {
  const wiki = rt.wikis(course.lang);
  const same = wiki.source.name === source.name && wiki.source.snapshot === source.snapshot;
  return same ? wiki.graph : undefined;
}

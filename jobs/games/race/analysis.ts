import { CROWD } from "../../../core/cards/pieces.ts";
import { seenPoll } from "../../../core/games/race/modes/together/seen-poll.ts";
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
  runs: readonly Pick<Run, "runner" | "hops">[],
): Promise<RaceAnalysis | undefined> {
  const graph = graphOf(rt, race);
  if (!graph) return undefined;
  const { par, route, review } = reviewerOf(graph, race.course);
  const reviews: Record<string, Review> = {};
  const ballots = seenPoll(race)?.ballots;
  for (const { runner, hops } of runs.filter((run) => run.hops.length > 0)) {
    reviews[runner] = await review(
      hops.map(({ from, to, thought }, i) => {
        const candidates =
          runner === CROWD ? ballots?.[i]?.tally : thought?.ranking.slice(0, TOP_COUNT);
        return { from, to, top: candidates?.map(({ title }) => title) };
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

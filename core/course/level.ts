import { z } from "zod";
import type { Graph } from "../graph/graph.ts";
import { timeSlicer } from "../graph/time-slice.ts";
import { sourceName } from "../wiki/credit.ts";
import type { Wiki } from "../wiki/wiki.ts";
import type { Text } from "../words/text.ts";
import { COURSE_WORDS as WORDS } from "./words.ts";

export const Level = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(z.enum(["easy", "medium", "hard"], "easy, medium or hard"));
export type Level = z.infer<typeof Level>;

export const LEVELS: readonly Level[] = Level.out.options;

/** The par of the shortest course that is ever drawn. */
const LOWEST_PAR = 2;

/** Why a wiki cannot draw by level. Undefined when it can. */
export function whyNoLevels({ graph, source }: Wiki): Text | undefined {
  if (graph) return undefined;
  return WORDS.noLevels({ source: sourceName(source) });
}

/**
 * Grades courses on one wiki. A course gets a point for each hop of par above two, and 0, 1 or 2
 * for a target in the best, middle or least linked third of the titles that courses are drawn
 * from. No points is easy, and three are hard.
 */
export async function levelGrader(
  graph: Graph,
  wellKnown: readonly string[],
): Promise<(par: number, target: string) => Level> {
  const pause = timeSlicer();
  const counts: number[] = [];
  for (const title of wellKnown) {
    await pause();
    counts.push(graph.linksTo(title));
  }
  counts.sort((a, b) => a - b);
  const thirds = [1, 2].map((third) => counts[Math.floor((third * counts.length) / 3)] ?? 0);
  return (par, target) => {
    const links = graph.linksTo(target);
    const points = par - LOWEST_PAR + thirds.filter((least) => links < least).length;
    return points <= 0 ? "easy" : points < 3 ? "medium" : "hard";
  };
}

/** The level of a course whose target was chosen, so that only its start can make it harder. */
export function levelOfPar(par: number): Level {
  return LEVELS[Math.max(0, par - LOWEST_PAR)] ?? "hard";
}

import type { Course, FrozenPage } from "../../course/course.ts";
import { shortestRoute } from "../../graph/shortest-route.ts";
import { linksOf } from "../../wiki/wiki.ts";

/** The shortest route through the pages read in a race, keyed by every title that led to them. */
export function bestRoute(
  { start, target, banned }: Course,
  read: ReadonlyMap<string, FrozenPage>,
): string[] | undefined {
  return shortestRoute(start, target, (title) => {
    const page = read.get(title);
    if (!page) return [];
    if (page.toTarget.length > 0) return [target];
    return linksOf(page)
      .map((link) => read.get(link)?.title)
      .filter((next) => next !== undefined)
      .filter((next) => !banned.includes(next));
  });
}

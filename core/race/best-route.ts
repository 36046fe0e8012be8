import type { Course, FrozenPage } from "../wiki/course.ts";
import { linksOf } from "../wiki/wiki.ts";

/** The shortest route through the pages read in a race, keyed by every title that led to them. */
export function bestRoute(
  course: Course,
  read: ReadonlyMap<string, FrozenPage>,
): readonly string[] | undefined {
  const routes = new Map<string, readonly string[]>([[course.start, [course.start]]]);
  // A Map visits what is added while it is walked, which makes this a breadth-first search.
  for (const [title, route] of routes) {
    const page = read.get(title);
    if (title === course.target) return route;
    if (!page) continue;
    for (const link of linksOf(page)) {
      const next = page.toTarget.includes(link) ? course.target : read.get(link)?.title;
      if (next === undefined || routes.has(next) || course.banned.includes(next)) continue;
      routes.set(next, [...route, next]);
    }
  }
  return undefined;
}

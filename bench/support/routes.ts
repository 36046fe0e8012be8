import type { StandInArticle } from "../../test/stand-ins/wikipedia.ts";
import { times } from "./figures.ts";

export function routeOf(name: string, hops: number): string[] {
  return times(hops + 1, (i) => `${name} stop ${i}`);
}

/** The pages of some routes. The way on is among each page's first links, where any loop finds it. */
export function articlesOf(
  routes: readonly string[][],
  links: number,
): Map<string, StandInArticle> {
  const others = times(links - 1, (i) => `Some other article ${i}`);
  return new Map(
    routes.flatMap((route) =>
      route.map((title, i): [string, StandInArticle] => [
        title,
        { links: others.toSpliced(10, 0, route[i + 1] ?? route[0] ?? "") },
      ]),
    ),
  );
}

export function endsOf(route: readonly string[]): { start: string; target: string } {
  return { start: route[0] ?? "", target: route.at(-1) ?? "" };
}

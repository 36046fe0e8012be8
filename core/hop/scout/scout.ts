import type { Page } from "../../wiki/wiki.ts";
import type { Strategy } from "../hop.ts";
import type { Racer } from "../racer.ts";
import { type Clue, cluesOf, scentOf } from "./clues.ts";
import { WEIGHTS } from "./weights.ts";

/** The evidence that scores a half, and how much more it takes to score about three quarters. */
const MIDDLE = 8;
const SPREAD = 4;

// Object.entries forgets the type of its keys.
const WEIGHED = Object.entries(WEIGHTS) as [Clue, number][];

/** The racer that needs no key. It reads the target's own page, and scores links against it. */
export function createScout(strategy: Strategy): Racer {
  return {
    id: "scout",
    name: "Scout",
    strategy,
    reserveUsd: 0,
    async pick({ course, page, links, hops, read, think }) {
      const bare: Page = { title: course.target, lead: "", sections: [], ambiguous: [] };
      const target = (await read(course.target)) ?? bare;
      const route = [course.start, ...hops.map(({ to }) => to)];
      const { ranking } = await think(async () => {
        const clues = cluesOf({ scent: scentOf(target), links, route });
        const scored = links.map((title, at) => ({
          title,
          p: page.toTarget.includes(title) ? 1 : score(clues[at]),
        }));
        return { ranking: scored.sort((a, b) => b.p - a.p), costUsd: 0 };
      });
      return { basis: "scores", ranking };
    },
  };
}

function score(clues: Readonly<Record<Clue, number>> | undefined): number {
  let evidence = 0;
  for (const [clue, weight] of WEIGHED) evidence += weight * (clues?.[clue] ?? 0);
  return 1 / (1 + Math.exp((MIDDLE - evidence) / SPREAD));
}

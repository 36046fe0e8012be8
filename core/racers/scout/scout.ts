import { LRUCache } from "lru-cache";
import type { Course } from "../../course/course.ts";
import type { Page } from "../../wiki/wiki.ts";
import type { Strategy } from "../hop.ts";
import type { Racer } from "../racer.ts";
import { cluesOf, profileOf, type TargetProfile } from "./clues.ts";
import { type Clue, type Clues, WEIGHTS } from "./weights.ts";

/** The evidence that scores a half, and how much more it takes to score about three quarters. */
const MIDDLE = 18;
const SPREAD = 10;

/** A race's target is read once, and not at every hop. The size is in links, and about 30 MB. */
const profiles = new LRUCache<Course, TargetProfile>({
  maxSize: 200_000,
  sizeCalculation: ({ links, lead }) => links.size + lead.size + 20,
});

/** The racer that needs no key. It reads the target's own page, and scores links against it. */
export function createScout(strategy: Strategy): Racer {
  return {
    id: "scout",
    name: "Scout",
    strategy,
    reserveUsd: 0,
    async pick({ course, page, links, hops, read, think }) {
      const bare: Page = { title: course.target, lead: "", sections: [], ambiguous: [] };
      const profile = profiles.get(course) ?? profileOf((await read(course.target)) ?? bare);
      profiles.set(course, profile);
      const route = [course.start, ...hops.map(({ to }) => to)];
      const { ranking } = await think({
        async make() {
          const scores = scoresOf(cluesOf({ profile, links, route }));
          const scored = links.map((title, at) => ({
            title,
            p: page.toTarget.includes(title) ? 1 : (scores[at] ?? 0),
          }));
          return { ranking: scored.sort((a, b) => b.p - a.p), costUsd: 0 };
        },
      });
      return { basis: "scores", ranking };
    },
  };
}

function scoresOf(links: readonly Clues[]): number[] {
  // Every link's clues come in one order. Finding each weight by its name is far slower.
  const weights = Object.keys(links[0] ?? {}).map((clue) => WEIGHTS[clue as Clue]);
  return links.map((clues) => {
    let evidence = 0;
    let at = 0;
    let clue: Clue;
    for (clue in clues) evidence += (weights[at++] ?? 0) * clues[clue];
    return 1 / (1 + Math.exp((MIDDLE - evidence) / SPREAD));
  });
}

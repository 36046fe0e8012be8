import { LRUCache } from "lru-cache";
import type { Course } from "../../course/course.ts";
import type { Page } from "../../wiki/wiki.ts";
import type { Strategy } from "../hop.ts";
import { isLowValue } from "../low-value.ts";
import type { NamedGoal, Position, Racer } from "../racer.ts";
import { evidenceOf, profileOf, profileOfClue, type TargetProfile } from "./evidence.ts";
import { type Evidence, RIDDLE_WEIGHTS, type Sign, WEIGHTS } from "./weights.ts";

/** The evidence that scores a half, and how much more it takes to score about three quarters. */
const MIDDLE = 18;
const SPREAD = 10;

/** A race's target is read once, and not at every hop. The size is in links, and about 30 MB. */
const profiles = new LRUCache<Course, TargetProfile>({
  maxSize: 200_000,
  sizeCalculation: ({ links, lead }) => links.size + lead.size + 20,
});

/** The racer that needs no key. It scores links against the target's own page, or a riddle's clue. */
export function createScout(strategy: Strategy): Racer {
  return {
    id: "scout",
    name: "Scout",
    strategy,
    reserveUsd: 0,
    async pick(position) {
      const { goal, links, think } = position;
      const score = "clue" in goal ? byClue(goal.clue, position) : await byTarget(goal, position);
      const { ranking } = await think({
        async make() {
          const scores = score();
          const scored = links.map((title, at) => ({ title, p: scores[at] ?? 0 }));
          return { ranking: scored.sort((a, b) => b.p - a.p), costUsd: 0 };
        },
      });
      return { basis: "scores", ranking };
    },
  };
}

/** Scores a position's links, in their order. Only this counts as Scout's thinking time. */
type Scorer = () => number[];

async function byTarget(
  { course, toTarget, read }: NamedGoal,
  { links, route }: Position,
): Promise<Scorer> {
  const bare: Page = { title: course.target, lead: "", sections: [], ambiguous: [] };
  const profile = profiles.get(course) ?? profileOf((await read(course.target)) ?? bare);
  profiles.set(course, profile);
  return () => {
    const scores = scoresOf(evidenceOf({ profile, links, route }), WEIGHTS);
    return links.map((link, at) => (toTarget.includes(link) ? 1 : (scores[at] ?? 0)));
  };
}

function byClue(clue: string, { links, route }: Position): Scorer {
  return () => {
    const profile = profileOfClue(clue, [...route, ...links]);
    const scores = scoresOf(evidenceOf({ profile, links, route }), RIDDLE_WEIGHTS);
    // Scout cannot tell which year or list a clue means.
    return links.map((link, at) => (isLowValue(link) ? 0 : (scores[at] ?? 0)));
  };
}

function scoresOf(links: readonly Evidence[], table: Evidence): number[] {
  // Every link's signs come in one order. Finding each weight by its name is far slower.
  const weights = Object.keys(links[0] ?? {}).map((sign) => table[sign as Sign]);
  return links.map((signs) => {
    let evidence = 0;
    let at = 0;
    let sign: Sign;
    for (sign in signs) evidence += (weights[at++] ?? 0) * signs[sign];
    return 1 / (1 + Math.exp((MIDDLE - evidence) / SPREAD));
  });
}

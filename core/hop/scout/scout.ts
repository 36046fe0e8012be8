import { foldText } from "../../fold-text.ts";
import { linksOf } from "../../wiki/wiki.ts";
import type { Strategy } from "../hop.ts";
import type { Racer } from "../racer.ts";

/** The racer that needs no key: it scores links against the target's own page. */
export function createScout(strategy: Strategy): Racer {
  return {
    id: "scout",
    name: "Scout",
    strategy,
    reserveUsd: 0,
    async pick({ course, page, links, read }) {
      const target = await read(course.target);
      const linked = new Set(target ? linksOf(target) : []);
      const known = new Set(
        foldText([course.target, target?.lead, ...linked].join(" ")).split(" "),
      );
      const ranking = links.map((title) => {
        if (page.toTarget.includes(title)) return { title, p: 1 };
        const words = foldText(title).split(" ");
        const shared = words.filter((word) => known.has(word)).length / words.length;
        return { title, p: 0.4 * shared + (linked.has(title) ? 0.5 : 0) };
      });
      return { basis: "scores", ranking: ranking.sort((a, b) => b.p - a.p) };
    },
  };
}

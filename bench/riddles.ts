// Scout on a pack's riddles, beside Scout told the targets and a racer that picks at random.
// Usage: npm run bench -- riddles PACK [COURSES]
import { drawCourses } from "../bot/cli/bench/courses.ts";
import { drawTable } from "../bot/cli/draw.ts";
import { layTrack, plan, runCourse } from "../bot/cli/run.ts";
import type { Racer } from "../core/racers/racer.ts";
import { createScout } from "../core/racers/scout/scout.ts";
import { packWiki } from "../core/wiki/pack/pack.ts";
import { readPack } from "../core/wiki/pack/pack-files.ts";
import { readPool, shuffled } from "../core/wiki/pool.ts";

const [folder, size = "200"] = process.argv.slice(2);
if (!folder) throw new Error("Name a pack's folder.");
const source = { kind: "pack", name: folder } as const;
const wiki = packWiki(await readPack(folder), { source, lang: "en", pool: await readPool() });

let seed = 1;
const random = (): number => {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
};

const scout = createScout("full");
const atRandom: Racer = {
  ...scout,
  pick: async ({ links }) => ({
    basis: "scores",
    ranking: shuffled(links, random).map((title) => ({ title, p: 0 })),
  }),
};

// The courses of `wikirace bench --mode riddle --seed 1`.
const draw = { courses: Number(size), seed: "1", level: undefined, mode: "riddle" } as const;
const courses = await drawCourses(wiki, draw, [], () => {});
const rows = [["Racer", "Mode", "Arrived", "Mean hops, when it arrived"]];
for (const [name, racer, mode] of [
  ["Scout", scout, "classic"],
  ["Scout", scout, "riddle"],
  ["At random", atRandom, "riddle"],
] as const) {
  const arrivals: number[] = [];
  for (const { start, target } of courses) {
    const run = await runCourse(layTrack(wiki, await plan(wiki, start, target, mode)), racer);
    if (run.end === "arrived") arrivals.push(run.hops.length);
  }
  const mean = arrivals.reduce((sum, hops) => sum + hops, 0) / arrivals.length;
  rows.push([
    name,
    mode,
    `${arrivals.length}/${courses.length}`,
    arrivals.length > 0 ? mean.toFixed(2) : "-",
  ]);
}
console.log(drawTable(rows).join("\n"));

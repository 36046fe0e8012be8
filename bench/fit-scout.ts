// Fits Scout's weights on random courses of a pack, and prints the numbers for weights.ts.
// Usage: npx tsx bench/fit-scout.ts PACK [PAIRS_TO_HOLD_OUT]
//    or: npx tsx bench/fit-scout.ts PACK --riddles
import { readFileSync } from "node:fs";
import { drawCourses } from "../bot/cli/bench/courses.ts";
import { plan } from "../bot/cli/run.ts";
import { clueAt } from "../core/course/clue.ts";
import { DEFAULT_HOP_LIMIT } from "../core/course/course.ts";
import { isLowValue } from "../core/racers/low-value.ts";
import {
  evidenceOf,
  profileOf,
  profileOfClue,
  type TargetProfile,
} from "../core/racers/scout/evidence.ts";
import { packWiki } from "../core/wiki/pack/pack.ts";
import { readPack } from "../core/wiki/pack/pack-files.ts";
import { readPool } from "../core/wiki/pool.ts";

const isRiddle = process.argv[3] === "--riddles";
const ROUNDS = isRiddle ? 100 : 800;
const COURSES_PER_ROUND = 24;
const RUNS_PER_COURSE = 6;
/** A run that never arrives counts as this many hops. */
const FAILURE_HOPS = 15;

const [folder, heldOutFile] = process.argv.slice(2).filter((word) => word !== "--riddles");
if (!folder) throw new Error("Name a pack's folder.");
const pack = await readPack(folder);
const graph = pack.links;
const wiki = packWiki(pack, {
  source: { kind: "pack", name: folder },
  lang: "en",
  pool: await readPool(),
});
const heldOut = new Set(
  heldOutFile ? readFileSync(heldOutFile, "utf8").match(/^[^\t\n]+\t[^\t\n]+/gm) : [],
);
const titles = [...graph.keys()];
const linkEnds = [...graph.values()].flat();
const linkedTo = [...new Set(linkEnds)];

let seed = 1;
const random = (): number => {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
};
const anyOf = (items: readonly string[]): string => items[Math.floor(random() * items.length)];

interface Drawn {
  readonly start: string;
  readonly target: string;
  /** What Scout knows of the target after so many hops, with these titles before it. */
  profile(hops: number, titles: readonly string[]): TargetProfile;
}

/** Riddles to fit on. None has the target of one that bench/riddles.ts measures. */
async function drawRiddles(): Promise<Drawn[]> {
  const drawn = (seed: string, courses: number) =>
    drawCourses(wiki, { courses, seed, level: undefined, mode: "riddle" }, [], () => {});
  const measured = new Set((await drawn("1", 200)).map(({ target }) => target));
  const riddles: Drawn[] = [];
  for (const { start, target } of await drawn("fit", 600)) {
    if (measured.has(target)) continue;
    const { clue = [] } = (await plan(wiki, start, target, "riddle")).course;
    riddles.push({
      start,
      target,
      profile: (hops, seen) => profileOfClue(clueAt(clue, hops), seen),
    });
  }
  console.error(`Fitting on ${riddles.length} riddles`);
  return riddles;
}

const riddles = isRiddle ? await drawRiddles() : [];

async function draw(): Promise<Drawn> {
  if (isRiddle) return riddles[Math.floor(random() * riddles.length)];
  // People choose well-known targets more than chance does, so some are drawn by their links.
  const [start, target] = [anyOf(titles), anyOf(random() < 0.4 ? linkEnds : linkedTo)];
  const page = await wiki.page(target, "racer");
  const tooNear = start === target || graph.get(start)?.includes(target);
  if (!page || tooNear || heldOut.has(`${start}\t${target}`)) return draw();
  const profile = profileOf(page);
  return { start, target, profile: () => profile };
}

/** One run that samples its links, and the way to move the weights to make that run more likely. */
function explore({ start, target, profile }: Drawn, weights: readonly number[]) {
  const route = [start];
  const pull = weights.map(() => 0);
  while (route.length <= DEFAULT_HOP_LIMIT) {
    const offered = graph.get(route[route.length - 1]) ?? [];
    if (!isRiddle && offered.includes(target)) return { hops: route.length, pull };
    const links = offered.filter((link) => !route.includes(link) && !isLowValue(link));
    if (links.length === 0) break;
    const known = profile(route.length - 1, [...route, ...links]);
    const rows = evidenceOf({ profile: known, links, route }).map((signs) => Object.values(signs));
    const odds = rows.map((row) => Math.exp(row.reduce((sum, x, k) => sum + x * weights[k], 0)));
    const total = odds.reduce((sum, each) => sum + each, 0);
    let left = random() * total;
    let picked = 0;
    for (; picked < links.length - 1 && left > odds[picked]; picked++) left -= odds[picked];
    for (const [at, row] of rows.entries()) {
      const surprise = Number(at === picked) - odds[at] / total;
      if (Math.abs(surprise) < 1e-4) continue;
      for (let k = 0; k < row.length; k++) pull[k] += surprise * row[k];
    }
    if (links[picked] === target) return { hops: route.length, pull };
    route.push(links[picked]);
  }
  return { hops: FAILURE_HOPS, pull };
}

// Policy gradient: runs that beat the others on their course pull the weights their way, by Adam.
const names = Object.keys(
  evidenceOf({ profile: (await draw()).profile(0, []), links: ["A"], route: [] })[0],
);
const weights = names.map((name): number =>
  /^(linked|topic|field|crossroads)$/.test(name) ? 2 : 0,
);
const momentum = names.map(() => 0);
const scale = names.map(() => 0);
let recentHops = 0;
for (let round = 1; round <= ROUNDS; round++) {
  const gradient = names.map(() => 0);
  for (let course = 0; course < COURSES_PER_ROUND; course++) {
    const drawn = await draw();
    const runs = Array.from({ length: RUNS_PER_COURSE }, () => explore(drawn, weights));
    const mean = runs.reduce((sum, { hops }) => sum + hops, 0) / runs.length;
    recentHops += mean / COURSES_PER_ROUND / 50;
    for (const { hops, pull } of runs) {
      for (const k of names.keys()) gradient[k] += (mean - hops) * pull[k];
    }
  }
  const rate = 0.25 * (1.02 - round / ROUNDS);
  for (const k of names.keys()) {
    momentum[k] += 0.1 * (gradient[k] - momentum[k]);
    scale[k] += Math.max(0.01, 1 / round) * (gradient[k] ** 2 - scale[k]);
    weights[k] += (rate * momentum[k]) / (Math.sqrt(scale[k]) + 1e-9);
  }
  if (round % 50 === 0) {
    console.error(`Round ${round} of ${ROUNDS}: ${recentHops.toFixed(2)} hops, failures included`);
    recentHops = 0;
  }
}
for (const [k, name] of names.entries()) {
  console.log(`  ${name}: ${Number(weights[k].toFixed(1))},`);
}

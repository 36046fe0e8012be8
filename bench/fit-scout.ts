// Fits Scout's weights on random courses of a pack, and prints the numbers for weights.ts.
// Usage: npx tsx bench/fit-scout.ts PACK [PAIRS_TO_HOLD_OUT]
import { readFileSync } from "node:fs";
import { DEFAULT_HOP_LIMIT } from "../core/course/course.ts";
import { isLowValue } from "../core/racers/low-value.ts";
import { evidenceOf, profileOf, type TargetProfile } from "../core/racers/scout/evidence.ts";
import { packWiki } from "../core/wiki/pack/pack.ts";
import { readPack } from "../core/wiki/pack/pack-files.ts";

const ROUNDS = 800;
const COURSES_PER_ROUND = 24;
const RUNS_PER_COURSE = 6;
/** A run that never arrives counts as this many hops. */
const FAILURE_HOPS = 15;

const [folder, heldOutFile] = process.argv.slice(2);
if (!folder) throw new Error("Name a pack's folder.");
const pack = await readPack(folder);
const graph = pack.links;
const wiki = packWiki(pack, { source: { kind: "pack", name: folder }, lang: "en", pool: [] });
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
  readonly profile: TargetProfile;
}

async function draw(): Promise<Drawn> {
  // People choose well-known targets more than chance does, so some are drawn by their links.
  const [start, target] = [anyOf(titles), anyOf(random() < 0.4 ? linkEnds : linkedTo)];
  const page = await wiki.page(target, "racer");
  const tooNear = start === target || graph.get(start)?.includes(target);
  if (!page || tooNear || heldOut.has(`${start}\t${target}`)) return draw();
  return { start, target, profile: profileOf(page) };
}

/** One run that samples its links, and the way to move the weights to make that run more likely. */
function explore({ start, target, profile }: Drawn, weights: readonly number[]) {
  const route = [start];
  const pull = weights.map(() => 0);
  while (route.length <= DEFAULT_HOP_LIMIT) {
    const offered = graph.get(route[route.length - 1]) ?? [];
    if (offered.includes(target)) return { hops: route.length, pull };
    const links = offered.filter((link) => !route.includes(link) && !isLowValue(link));
    if (links.length === 0) break;
    const rows = evidenceOf({ profile, links, route }).map((signs) => Object.values(signs));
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
    route.push(links[picked]);
  }
  return { hops: FAILURE_HOPS, pull };
}

// Policy gradient: runs that beat the others on their course pull the weights their way, by Adam.
const names = Object.keys(
  evidenceOf({ profile: (await draw()).profile, links: ["A"], route: [] })[0],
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

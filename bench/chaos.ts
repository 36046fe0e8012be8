// Races and matches while everything fails, and then how soon the bot recovers.
// Usage: npm run bench -- chaos [seed] [races]
import { drawTable } from "../bot/cli/draw.ts";
import { duration } from "../core/format.ts";
import { drainMs, refusalMs, takeOverMs } from "../test/chaos/recovery.ts";
import { runChaos } from "../test/chaos/run.ts";

const [seed = 1, races = 200] = process.argv.slice(2).map(Number);
if (!Number.isInteger(seed) || !(races > 0)) {
  console.error("Usage: npm run bench -- chaos [seed] [races], both whole numbers");
  process.exit(2);
}

const run = await runChaos({ seed, races, spaces: Math.min(24, races), workers: 3, gapMs: 3000 });
const suffered = [...run.mischief].sort().map(([what, times]) => [what, `${times}`]);
console.log(drawTable([["Mischief", "Times"], ...suffered]).join("\n"));
console.log(
  `\nSeed ${seed}: ${run.races.length} races, ${run.matches.length} matches, ` +
    `${run.moves} acknowledged moves, ${run.messages} messages, ${run.faults.length} faults.`,
);
for (const fault of run.faults.slice(0, 20)) console.log(fault);

const MEASURES: readonly [string, () => Promise<number>][] = [
  ["A killed worker's races go on", takeOverMs],
  ["SIGTERM drains, with jobs stuck", () => drainMs("up")],
  ["SIGTERM drains, with Redis killed", () => drainMs("killed")],
  ["SIGTERM drains, with Redis paused", () => drainMs("paused")],
  ["“Try again”, with Redis killed", () => refusalMs("killed")],
  ["“Try again”, with Redis paused", () => refusalMs("paused")],
];
const rows = [["Recovery", "Took"]];
for (const [what, measure] of MEASURES) rows.push([what, duration(await measure())]);
console.log(`\n${drawTable(rows).join("\n")}`);
process.exit(run.faults.length > 0 ? 1 : 0);

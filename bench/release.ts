// This build beside the latest release, against the same stand-ins. `control` puts the release on
// both sides, which shows how far a ratio strays by chance.
// Usage: npm run bench -- release [discord|slack] [clicks|hops|cards] [control]
import { setTimeout as sleep } from "node:timers/promises";
import { buildRelease } from "../test/upgrade/release.ts";
import { chosen, median, percentile, rounded, target, times } from "./support/figures.ts";
import { HOPS, openLiveRaces } from "./support/live-races.ts";
import { type RigOptions, until } from "./support/rig.ts";
import { type Load, measureLoad } from "./support/watched-races.ts";

/** The pace of the `play` benchmark. A turn is one second's clicks. */
const CLICKS_A_SECOND = 40;
const LOAD_TURNS = 2;

type Platform = RigOptions["platform"];
/** Less is better in each. */
type Costs = Record<string, number>;

const release = await buildRelease();
const programs = [release, process.argv.includes("control") ? release : undefined];

/** Each goes first every other time, so that a drift in the machine's speed falls on both. */
const inTurn = <T>(both: readonly T[], turn: number) => (turn % 2 ? both.toReversed() : both);

async function clicks(platform: Platform): Promise<Costs[]> {
  // Together, or one side would post more of its opening cards before the count begins.
  const opened = await Promise.all(programs.map((main) => openLiveRaces(platform, main)));
  const sides = opened.map((side) => ({ ...side, waits: [] as number[] }));
  const cpuBeforeMs = await Promise.all(sides.map(({ rig }) => rig.cpuMs()));
  const races = sides[0].players.length;
  for (let turn = 0; turn < (HOPS * races) / CLICKS_A_SECOND; turn++) {
    const first = (turn * CLICKS_A_SECOND) % races;
    const delaysMs = times(CLICKS_A_SECOND, () => Math.random() * 1000);
    for (const { players, waits } of inTurn(sides, turn)) {
      const hops = delaysMs.map((ms, i) => sleep(ms).then(players[first + i].hop));
      waits.push(...(await Promise.all(hops)));
    }
  }
  for (const { rig } of sides) await until(async () => (await rig.store.agenda.size()) === 0, 250);
  const costs = await Promise.all(
    sides.map(async ({ rig, waits }, i) => ({
      "click median ms": median(waits),
      "click p95 ms": percentile(waits, 0.95),
      "CPU ms a click": ((await rig.cpuMs()) - cpuBeforeMs[i]) / waits.length,
    })),
  );
  for (const { rig } of sides) await rig.close();
  return costs;
}

async function load(platform: Platform, size: Load, names: string[]): Promise<Costs[]> {
  const sides = programs.map((main) => ({ main, runs: [] }));
  for (let turn = 0; turn < LOAD_TURNS; turn++) {
    // At once, since the machine's speed can change by a tenth between one run and the next.
    await Promise.all(
      inTurn(sides, turn).map(async ({ main, runs }) =>
        runs.push(await measureLoad(platform, { ...size, main })),
      ),
    );
  }
  return sides.map(({ runs }) =>
    Object.fromEntries(
      names.map((name) => [name, runs.reduce((sum, run) => sum + run[name], 0) / runs.length]),
    ),
  );
}

const parts = {
  clicks,
  hops: (platform: Platform) =>
    load(platform, { races: 1000, links: 100 }, [
      "seconds",
      "CPU ms a hop",
      "ack p99 ms",
      "bot MB",
      "worker MB",
      "Redis MB",
    ]),
  cards: (platform: Platform) =>
    load(platform, { races: 100, links: 700, toLastCard: true }, [
      "seconds to last card",
      "CPU ms a hop",
    ]),
};

const rows = [];
for (const part of chosen("clicks", "hops", "cards")) {
  for (const platform of chosen("discord", "slack")) {
    const [before, after] = await parts[part](platform);
    for (const [cost, was] of Object.entries(before)) {
      const [release, now, ratio] = [was, after[cost], after[cost] / was].map((n) => rounded(n, 2));
      rows.push({ part, platform, cost, release, now, ratio });
    }
  }
}
console.table(rows);
for (const { part, platform, cost, ratio } of rows) {
  target(`${part} on ${platform}: ${cost} is no more than the release's`, ratio <= 1);
}

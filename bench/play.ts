// What players wait for: a click among 200 live races.
// Usage: npm run bench -- play [discord|slack] [RACES]
import { setTimeout as sleep } from "node:timers/promises";
import { spaceKey } from "../jobs/redis/keys.ts";
import { logKey } from "../jobs/store/logs.ts";
import { chosen, median, percentile, rounded, sizeAsked, target } from "./support/figures.ts";
import { HOPS, type LiveRaces, openLiveRaces } from "./support/live-races.ts";
import { until } from "./support/rig.ts";

const RACES = sizeAsked(200);

/** A person takes two to eight seconds over a page, which is brisk. */
const think = (): Promise<void> => sleep(2000 + Math.random() * 6000);

async function clicks({ rig, spaces, players }: LiveRaces) {
  const waits: number[] = [];
  await Promise.all(
    players.map(async (player) => {
      for (let hop = 0; hop < HOPS; hop++) {
        await think();
        waits.push(await player.hop());
      }
    }),
  );
  await until(async () => (await rig.store.agenda.size()) === 0, 250);
  const [space] = spaces;
  const ids = await rig.store.standings.ledger(`${rig.chat.name}:${space?.id}`);
  const own = await rig.redis.keys(spaceKey(`${rig.chat.name}:${space?.id}`, "*"));
  const bytes = await Promise.all(
    [...ids.map(logKey), ...own].map((key) => rig.redis.memory("USAGE", key, "SAMPLES", 0)),
  );
  return { waits, bytesARace: bytes.reduce<number>((sum, n) => sum + (n ?? 0), 0) / ids.length };
}

const rows = [];
for (const platform of chosen("discord", "slack")) {
  const races = await openLiveRaces(platform, RACES);
  const { waits, bytesARace } = await clicks(races);
  await races.rig.close();
  rows.push({
    platform,
    clicks: waits.length,
    "click median ms": rounded(median(waits)),
    "click p95 ms": rounded(percentile(waits, 0.95)),
    "bytes kept a race": rounded(bytesARace),
  });
}
console.table(rows);
target(
  `a click gets its next panel in 100 ms at p95, with ${RACES} races live`,
  rows.every((row) => row["click p95 ms"] <= 100),
);

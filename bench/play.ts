// What players wait for: a click among 200 live races, and a leaderboard over 100,000 results.
// Usage: npm run bench -- play [discord|slack] [RACES]
import { setTimeout as sleep } from "node:timers/promises";
import { resultOf } from "../core/games/race/result.ts";
import { spaceKey } from "../jobs/redis/keys.ts";
import { logKey } from "../jobs/store/logs.ts";
import { OPENED, tabletop } from "../test/support/races.ts";
import {
  chosen,
  median,
  percentile,
  rounded,
  sizeAsked,
  target,
  timed,
  times,
} from "./support/figures.ts";
import { HOPS, type LiveRaces, openLiveRaces } from "./support/live-races.ts";
import { type Rig, until } from "./support/rig.ts";

const RACES = sizeAsked(200);
const RESULTS = 500 * RACES;
const PLAYERS = RESULTS / 10;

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

async function leaderboards(rig: Rig): Promise<number[]> {
  const space = await rig.chat.space();
  const place = { platform: rig.chat.name, space: space.id, channel: "1" };
  const [person, channel] = [space.person("Ann"), space.channel()];
  const asker = await rig.store.people.enrol(`${place.platform}:${space.id}`, {
    user: person.id,
    name: person.name,
  });
  await rig.redis.config("SET", "appendfsync", "no");
  for (let i = 0; i < RESULTS; i++) {
    const player = i % PLAYERS === 0 ? asker : `p${i % PLAYERS}`;
    const game = tabletop({ ...OPENED, at: Date.now(), id: `r${i}`, place, starter: player });
    game.join(player);
    game.act({ do: "go", runner: player });
    game.run("jev", "A", "B", "Target");
    game.run(player, ...["A", "B", "C", "Target"].slice(Math.floor(Math.random() * 2)));
    const result = resultOf(game.race);
    if (result) await rig.store.standings.count(result);
  }
  const waits = [];
  for (const period of times(100, () => ["week", "month", "all"]).flat()) {
    waits.push(await timed(() => person.command(channel, "leaderboard", { period })));
  }
  if (!person.screen()?.text.includes("Ann (you)")) {
    throw new Error(`Wrong table: ${person.screen()?.text}`);
  }
  return waits;
}

const rows = [];
for (const platform of chosen("discord", "slack")) {
  const races = await openLiveRaces(platform, RACES);
  const { waits, bytesARace } = await clicks(races);
  const tables = await leaderboards(races.rig);
  await races.rig.close();
  rows.push({
    platform,
    clicks: waits.length,
    "click median ms": rounded(median(waits)),
    "click p95 ms": rounded(percentile(waits, 0.95)),
    "leaderboard p95 ms": rounded(percentile(tables, 0.95)),
    "bytes kept a race": rounded(bytesARace),
  });
}
console.table(rows);
target(
  `a click gets its next panel in 100 ms at p95, with ${RACES} races live`,
  rows.every((row) => row["click p95 ms"] <= 100),
);

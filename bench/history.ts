// How soon /history answers in a space with many games, and how long the upgrade takes to list them.
// Usage: npm run bench -- history [discord|slack] [games]
import { writeClick } from "../core/cards/click.ts";
import { logKey, writeEvent } from "../jobs/store/logs.ts";
import { listPastGames } from "../jobs/upgrade/standings.ts";
import { ATLAS } from "../test/support/atlas.ts";
import { tabletop } from "../test/support/races.ts";
import {
  chosen,
  median,
  percentile,
  rounded,
  sizeAsked,
  target,
  timed,
} from "./support/figures.ts";
import { pastLoading, type Rig, startRig } from "./support/rig.ts";

const GAMES = sizeAsked(100_000);
const OTHERS = 1000;
const ASKS = 100;
const TARGET_MS = 100;

/** Stores the logs of finished races, all of which the asker played in. */
async function storeGames({ redis, chat }: Rig, space: string, asker: string): Promise<void> {
  const place = { platform: chat.name, space, channel: "1" };
  const firstAt = Date.now() - GAMES * 60_000;
  for (let from = 0; from < GAMES; from += 1000) {
    const batch = redis.pipeline();
    for (let i = from; i < Math.min(from + 1000, GAMES); i++) {
      const game = tabletop({ id: `r${i}`, at: firstAt + i * 60_000, place, starter: asker });
      const other = `p${i % OTHERS}`;
      for (const player of [asker, other]) game.join(player);
      game.act({ do: "go", runner: asker });
      game.run("jev", "A", "B", "Target");
      game.run(asker, "A", "Target");
      game.run(other, "A", "B", "C", "Target");
      game.act({ do: "settle" });
      batch.rpush(logKey(game.race.id), ...game.log.map(writeEvent));
    }
    await batch.exec();
  }
}

const rows = [];
for (const platform of chosen("discord", "slack")) {
  const rig = await startRig({ platform, wiki: ATLAS, workers: 1 });
  const [space] = await rig.spaces(1);
  const [ann, channel] = [space.person("Ann"), space.channel()];
  const name = `${platform}:${space.id}`;
  const asker = await rig.store.people.enrol(name, { user: ann.id, name: ann.name });
  await rig.redis.config("SET", "appendonly", "no");
  await storeGames(rig, space.id, asker);
  const bytesBefore = await rig.redisBytes();
  const listingMs = await timed(() => listPastGames(rig.redis));
  const bytesAGame = rounded(((await rig.redisBytes()) - bytesBefore) / GAMES);
  const listed = await rig.store.history.count(name, asker);
  if (listed !== GAMES) throw new Error(`${listed} of ${GAMES} games were listed.`);
  console.log(
    `${platform}: ${GAMES} games listed in ${rounded(listingMs / 1000, 1)} s, at ${bytesAGame} bytes each.`,
  );

  const asks = {
    "everyone's": () => ann.command(channel, "history"),
    "one player's": () => ann.command(channel, "history", { user: ann }),
    "a page far back": () =>
      ann.forge(ann.screen(), writeClick({ do: "history", whose: asker, page: GAMES >> 4 })),
  };
  for (const [what, ask] of Object.entries(asks)) {
    const waits = [];
    while (waits.length < ASKS) {
      waits.push(await timed(() => pastLoading(ann, ask())));
      const { text } = ann.screen();
      if (!text.includes("Ann won in 2 hops")) throw new Error(`Wrong history: ${text}`);
    }
    const [medianMs, p95Ms] = [median(waits), percentile(waits, 0.95)].map((ms) => rounded(ms, 1));
    rows.push({ platform, what, "median ms": medianMs, "p95 ms": p95Ms });
  }
  await rig.close();
}
console.table(rows);
target(
  `/history answers in ${TARGET_MS} ms at p95 over ${GAMES} games`,
  rows.every((row) => row["p95 ms"] <= TARGET_MS),
);

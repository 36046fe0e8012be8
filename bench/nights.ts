// What scheduled nights cost an idle worker, over the time in which none of them begins.
// Usage: npm run bench -- nights [nights] [seconds]
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { NIGHT } from "../core/games/night/rules.ts";
import { receiptsKey } from "../jobs/delivery/receipts.ts";
import { AGENDA, LONGEST_REST_MS } from "../jobs/store/agenda.ts";
import { logKey } from "../jobs/store/logs.ts";
import { ATLAS } from "../test/support/atlas.ts";
import { rounded, target, times } from "./support/figures.ts";
import { type Rig, startRig, until } from "./support/rig.ts";

const [NIGHTS = 10_000, SECONDS = 60] = process.argv.slice(2).map(Number);
const NIGHTS_A_SPACE = 5;
const DAY_MS = 86_400_000;
const TARGET_PERCENT = 2;

/** The share of a core that the worker uses in a while, on Linux. */
async function workerPercent({ programs }: Rig): Promise<number> {
  // User and system time are the 14th and 15th fields, in hundredths of a second.
  const ticks = (): number =>
    readFileSync(`/proc/${programs[1]?.pid()}/stat`, "utf8")
      .split(" ")
      .slice(13, 15)
      .reduce((sum, field) => sum + Number(field), 0);
  const before = ticks();
  await sleep(SECONDS * 1000);
  return (ticks() - before) / SECONDS;
}

/**
 * Schedules one night by command, and copies its log and its receipts to other spaces, 3 to 59 days
 * ahead. Posting each would take minutes at the chat's rate. Their looks are spread as time spreads them.
 */
async function scheduleAll(rig: Rig): Promise<void> {
  const { redis, store } = rig;
  const space = await rig.chat.space();
  const admin = space.person("Admin", { admin: true });
  await admin.command(space.channel(), "match", { at: "in 10 days at 20:00" });
  const [id = ""] = await rig.openGames(space);
  await until(async () => (await redis.llen(logKey(id))) > 1);
  const log = await redis.lrange(logKey(id), 0, -1);
  const [first, ...more] = log.map((line) => NIGHT.events.parse(JSON.parse(line)));
  if (first?.type !== "scheduled") throw new Error("No night was scheduled.");
  for (const i of times(NIGHTS - 1, (n) => n)) {
    const place = { ...first.place, space: String(Math.floor(i / NIGHTS_A_SPACE)) };
    const copy = { ...first, id: `night${i}`, place, startsAt: first.at + (3 + (i % 57)) * DAY_MS };
    await redis.copy(receiptsKey(id), receiptsKey(copy.id));
    await store.claims.open(NIGHT.open(copy), [copy, ...more]);
    await store.agenda.set(copy.id, Date.now() + Math.round((i / NIGHTS) * LONGEST_REST_MS));
  }
}

const rig = await startRig({ platform: "discord", wiki: ATLAS, workers: 1 });
// Its start-up's last work is no part of being idle.
await sleep(10_000);
const without = await workerPercent(rig);
await scheduleAll(rig);
const withNights = await workerPercent(rig);
const [nights, redisMb] = [await rig.redis.zcard(AGENDA), (await rig.redisBytes()) / 2 ** 20];
await rig.close();

console.table([
  { nights: 0, "worker, % of a core": rounded(without, 2) },
  { nights, "worker, % of a core": rounded(withNights, 2), "Redis, MB": rounded(redisMb, 1) },
]);
target(
  `${NIGHTS} scheduled nights cost an idle worker under ${TARGET_PERCENT}% of a core`,
  nights === NIGHTS && withNights < TARGET_PERCENT,
);

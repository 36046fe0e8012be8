import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { FORMAT } from "../../core/games/upgrade.ts";
import { key } from "../redis/keys.ts";
import { script } from "../redis/script.ts";
import { FORMAT_KEY, storedFormat } from "../store/logs.ts";
import { isAnyoneUp } from "../store/presence.ts";
import { MIGRATIONS, type Migration } from "./migrations.ts";

/** The names of the migrations that have yet to finish. */
const PENDING = key("upgrade", "pending");
const LOCK = key("upgrade", "lock");

/** A process that is killed mid-way holds up the next for this long. */
const LOCK_MS = 5000;
const LOOK_EVERY_MS = 250;

/** Longer than a process takes to drain. */
const OLDER_STOPS_WITHIN_MS = 30_000;

/** The format moves first, so that an older release refuses data that is only half migrated. */
const BEGIN = `
if redis.call("GET", KEYS[1]) ~= ARGV[1] then return end
redis.call("SET", KEYS[1], ARGV[2])
for i = 3, #ARGV do redis.call("SADD", KEYS[2], ARGV[i]) end`;

/** Takes or renews the lock, or with a time of 0 gives it up. */
const HOLD = `
if (redis.call("GET", KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
if ARGV[2] == "0" then redis.call("DEL", KEYS[1]) else redis.call("SET", KEYS[1], ARGV[1], "PX", ARGV[2]) end
return 1`;

class OlderStillRunning extends Error {
  override readonly name = "OlderStillRunning";
}

/**
 * Brings all that is stored, logs aside, up to today's format, and refuses a newer one. Any number
 * of processes may call it at once: one migrates, and the rest wait.
 */
export async function upgradeStore(
  redis: Redis,
  tell: (line: string) => void,
  migrations: readonly Migration[] = MIGRATIONS,
): Promise<void> {
  const format = await storedFormat(redis);
  if (format === undefined) await redis.setnx(FORMAT_KEY, FORMAT);
  else if (format < FORMAT) {
    await awaitOlder(redis, format);
    const due = migrations.filter(({ to }) => to > format).map(({ name }) => name);
    await script(redis, BEGIN)([FORMAT_KEY, PENDING], [format, FORMAT, ...due]);
  }

  const hold = script<number>(redis, HOLD);
  const self = randomUUID();
  while (await redis.exists(PENDING)) {
    if (!(await hold([LOCK], [self, LOCK_MS]))) {
      await sleep(LOOK_EVERY_MS);
      continue;
    }
    // A renewal that fails means that Redis is away, and then the migration fails too.
    const renewing = setInterval(() => hold([LOCK], [self, LOCK_MS]).catch(() => {}), LOCK_MS / 5);
    try {
      for (const { name, to, run } of migrations) {
        if (!(await redis.sismember(PENDING, name))) continue;
        tell(`Upgrading the stored ${name} to format ${to}.`);
        await run(redis);
        await redis.srem(PENDING, name);
      }
    } finally {
      clearInterval(renewing);
      await hold([LOCK], [self, 0]);
    }
    return;
  }
}

/** A process of the older release would go on writing its own format among the new. */
async function awaitOlder(redis: Redis, format: number): Promise<void> {
  const giveUpAt = performance.now() + OLDER_STOPS_WITHIN_MS;
  while ((await isAnyoneUp(redis)) && (await storedFormat(redis)) === format) {
    if (performance.now() > giveUpAt) {
      throw new OlderStillRunning(
        "An older wikirace is still running on this Redis. Stop every process, and start again.",
      );
    }
    await sleep(LOOK_EVERY_MS);
  }
}

import type { Redis } from "ioredis";
import { connect, LONG_TIMEOUT_MS, RedisUnreachable } from "../../jobs/redis/connection.ts";
import { createLog } from "../log.ts";
import { ownRedisUrl, startOwnRedis } from "../own-redis/own-redis.ts";
import type { Settings } from "../settings.ts";

/** By the code with which Redis's refusal begins. */
const ADVICE: Readonly<Record<string, string>> = {
  OOM: "Raise its maxmemory.",
  NOPERM: "Give the user in REDIS_URL that right.",
  READONLY: "Set REDIS_URL to the primary.",
  MISCONF: "Free some space on its disk.",
};

/** Opens the bot's Redis for one command. If that is its own and is not running, it is started. */
export async function withRedis<T>(
  settings: Settings,
  use: (redis: Redis) => Promise<T>,
  timeoutMs = LONG_TIMEOUT_MS,
): Promise<T> {
  const url = settings.REDIS_URL ?? (await ownRedisUrl(settings.DATA_DIR));
  if (url) return withConnection(url, use, timeoutMs);
  // A Redis that is lost fails the command in hand, which says so.
  const own = await startOwnRedis(settings.DATA_DIR, createLog(settings), () => {});
  return withConnection(own.url, use, timeoutMs).finally(own.stop);
}

/** Connects for one piece of work, and explains a failure in an operator's words. */
export async function withConnection<T>(
  url: string,
  use: (redis: Redis) => Promise<T>,
  timeoutMs = LONG_TIMEOUT_MS,
): Promise<T> {
  const redis = await connect(url, timeoutMs);
  try {
    return await use(redis);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (error.name === "ReplyError") throw new RedisUnreachable(refusalOf(error));
    const lost = redis.status !== "ready" || error.message === "Command timed out";
    throw lost
      ? new RedisUnreachable("Redis stopped answering. Run this again once it is back.")
      : error;
  } finally {
    redis.disconnect();
  }
}

function refusalOf({ message }: Error): string {
  const [code = ""] = message.split(" ");
  const words = message.replace(/\.?( script: .*)?$/, "");
  return `Redis refused: ${words}. ${ADVICE[code] ?? "Read its log."}`;
}

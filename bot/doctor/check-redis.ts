import type { Redis } from "ioredis";
import { FORMAT, NewerFormat } from "../../core/games/upgrade.ts";
import { type RedisInfo, readInfo } from "../../jobs/redis/connection.ts";
import { key } from "../../jobs/redis/keys.ts";
import { createErasures } from "../../jobs/store/erasures.ts";
import type { Finding } from "../adapter.ts";

/** The agenda's ZADD LT came with this, and BullMQ asks for no more. */
const OLDEST_VERSION = "6.2";

/** Changes nothing, but Redis refuses it wherever it would refuse the bot's own scripts. */
const TRY_WRITING = `redis.call("SET", KEYS[1], 1) redis.call("DEL", KEYS[1])`;

/** For `doctor`. It goes by INFO, since hosted Redis often forbids CONFIG. */
export async function checkRedis(redis: Redis, where: string): Promise<Finding[]> {
  const finding = (status: Finding["status"], detail: string): Finding => ({
    service: "Redis",
    status,
    detail,
  });
  const info = await readInfo(redis);
  const faults = faultsIn(info);
  if (faults.length > 0) return faults.map((fault) => finding("failed", fault));

  const format = Number((await redis.get(key("format"))) ?? FORMAT);
  if (format > FORMAT) return [finding("failed", new NewerFormat("The data", format).message)];
  await redis.eval(TRY_WRITING, 1, key("doctor"));

  const sound = `Version ${info.redis_version}, ${where}, with AOF, noeviction and format ${format}.`;
  const sync = await redis
    .call("CONFIG", "GET", "appendfsync")
    .then(JSON.stringify, () => "always");
  const warnings = [
    !sync.includes("always") &&
      "A power cut can lose the last moves. To keep them, set appendfsync always.",
    !(await createErasures(redis).canClear()) &&
      "It forbids BGREWRITEAOF, so erased names stay on its disk until its host rewrites the AOF.",
  ].filter((warning) => typeof warning === "string");
  return [finding(warnings.length > 0 ? "warning" : "ok", [sound, ...warnings].join(" "))];
}

export function faultsIn(info: RedisInfo): string[] {
  const { redis_version: version = "0", maxmemory_policy: policy = "noeviction" } = info;
  return [
    version.localeCompare(OLDEST_VERSION, "en", { numeric: true }) < 0 &&
      `Version ${version} is too old. Upgrade to ${OLDEST_VERSION} or newer.`,
    info.cluster_enabled === "1" && "This is a cluster. Set REDIS_URL to a single server.",
    info.role === "slave" && "This is a replica. Set REDIS_URL to the primary.",
    info.aof_enabled !== "1" &&
      "AOF is off, so a restart loses races. Set appendonly yes and appendfsync always in its configuration.",
    info.aof_last_write_status === "err" &&
      "Its last write to disk failed. Free some space there, and read its log.",
    policy !== "noeviction" &&
      `Its maxmemory-policy is ${policy}, so it may drop races when it is full. Set it to noeviction.`,
  ].filter((fault) => typeof fault === "string");
}

import type { Redis } from "ioredis";
import { DamagedLog, fold } from "../../core/games/index.ts";
import { AGENDA } from "../../jobs/store/agenda.ts";
import { damagedKey, logKey, storedFormat } from "../../jobs/store/logs.ts";
import { createProcesses } from "../../jobs/store/processes.ts";
import { keysAfter } from "../../jobs/store/scan.ts";
import { fitnessOf } from "../../jobs/work/fitness.ts";
import type { Finding } from "../adapter.ts";

/** Names every log that was set aside, and every open one that will be. */
export async function checkLogs(redis: Redis): Promise<Finding[]> {
  await storedFormat(redis);
  const faults = new Map<string, Finding>();
  async function check(id: string, name: string): Promise<void> {
    const damage = damageIn(await redis.lrange(name, 0, -1));
    if (damage === undefined && name === logKey(id)) return;
    const detail =
      `The log of game ${id} is damaged. ${damage ?? ""} Other games go on. ` +
      `Delete the key ${name}, or mend it and name it ${logKey(id)}.`;
    faults.set(id, { service: "Games", status: "failed", detail });
  }
  // Open logs are read first, since a running bot may set one aside at any moment.
  for (const id of await redis.zrange(AGENDA, 0, -1)) await check(id, logKey(id));
  for await (const ids of keysAfter(redis, damagedKey(""))) {
    for (const id of ids) await check(id, damagedKey(id));
  }
  return [...faults.values()];
}

function damageIn(lines: readonly string[]): string | undefined {
  try {
    if (lines.length > 0) fold(lines);
    return undefined;
  } catch (error) {
    if (error instanceof DamagedLog) return error.message;
    throw error;
  }
}

/** Names every running process that is set up otherwise than a bot. Nothing if none is running. */
export async function checkProcesses(redis: Redis): Promise<Finding[]> {
  const running = await createProcesses(redis).running();
  const finding = (status: Finding["status"], detail: string): Finding => ({
    service: "Processes",
    status,
    detail,
  });
  const faults = running
    .flatMap((process) => fitnessOf(process, running).differences)
    .map((said) => finding("failed", `${said} Give every process the same settings.`));
  if (faults.length > 0 || running.length === 0) return faults;
  return [finding("ok", `${running.length} running, all with the same wiki, racers and chats.`)];
}

import { once } from "node:events";
import type { Role } from "../../jobs/store/processes.ts";
import { createLog } from "../log.ts";
import { startOwnRedis } from "../own-redis/own-redis.ts";
import type { Settings } from "../settings.ts";
import { EXIT, tell } from "../terminal.ts";
import { greeting } from "./greeting.ts";
import { start } from "./start.ts";

/** Runs until it is told to stop, or its own Redis is lost for good. Gives the exit code. */
export async function serve(settings: Settings, role: Role): Promise<number> {
  const log = createLog(settings);
  const ended = new AbortController();
  const end = once(ended.signal, "abort");
  // One failed request must not end everyone's races, and its error must pass through the log.
  process.on("unhandledRejection", (err) => log.error({ err }, "unhandled rejection"));
  const redis = settings.REDIS_URL
    ? { url: settings.REDIS_URL, stop: async (): Promise<void> => {} }
    : await startOwnRedis(settings.DATA_DIR, log, () => ended.abort(EXIT.serviceFailed));
  try {
    const running = await start(settings, role, redis.url, log);
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => ended.abort(EXIT.done));
    tell(...greeting(settings, role, running));
    await Promise.race([end, once(running.failed, "abort")]);
    log.info("Stopping.");
    await running.stop();
    running.failed.throwIfAborted();
    return ended.signal.reason;
  } finally {
    await redis.stop();
    // A chat library that is reconnecting, or a start that failed halfway, would keep Node alive.
    setTimeout(process.exit, 100).unref();
  }
}

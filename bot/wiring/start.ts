import { setMaxListeners } from "node:events";
import type { Redis } from "ioredis";
import pTimeout from "p-timeout";
import type { Logger } from "pino";
import type { Platform } from "../../core/place.ts";
import { RETRY_POLICY } from "../../core/retry.ts";
import { connect, connectPatiently } from "../../jobs/redis/connection.ts";
import { key } from "../../jobs/redis/keys.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { BEAT_MS } from "../../jobs/store/presence.ts";
import type { Role } from "../../jobs/store/processes.ts";
import { upgradeStore } from "../../jobs/upgrade/upgrade.ts";
import { describeProcess } from "../../jobs/work/fitness.ts";
import type { Adapter } from "../adapter.ts";
import { listen } from "../http.ts";
import type { Settings } from "../settings.ts";
import { createAccess } from "../web/access.ts";
import { serveMetrics } from "../web/metrics.ts";
import type { Heartbeat } from "./heartbeat.ts";
import { startHeartbeat } from "./heartbeat.ts";
import { openRuntime, speaksSlack } from "./runtime.ts";
import { withConnection } from "./with-redis.ts";

/** Jobs in hand get this long, even while a service is being retried. What is left is run again. */
const DRAIN_MS = 7000;

export interface Running {
  readonly url: string;
  readonly runtime: Runtime;
  /** The adapters' lines for the operator. */
  readonly greeting: readonly string[];
  /** Aborts, with the error, if a setting turns out to be wrong after start-up. */
  readonly failed: AbortSignal;
  stop(): Promise<void>;
}

/** The one place that wires it all. `replace` swaps parts of the runtime, such as its clock. */
export async function start(
  settings: Settings,
  role: Role,
  redisUrl: string,
  log: Logger,
  replace: Partial<Runtime> = {},
): Promise<Running> {
  const stopping = new AbortController();
  // Every job that waits for a service listens to it, and Node would warn of a leak at the eleventh.
  setMaxListeners(0, stopping.signal);
  await withConnection(redisUrl, (own) => upgradeStore(own, (line) => log.info(line)));
  // No player waits on a worker for news of a log, so it need not be woken by every append.
  const [redis, subscriber] = await Promise.all([
    connect(redisUrl),
    role === "worker" ? undefined : connectPatiently(redisUrl),
  ]);
  const retry = { ...RETRY_POLICY, ...replace.retry, signal: stopping.signal };
  const opened = await openRuntime(settings, { redis, subscriber }, log, retry);
  const rt: Runtime = { ...opened.runtime, ...replace, retry };

  const profile = describeProcess(rt, role, opened.wiki.sources);
  const adapters = new Map<Platform, Adapter>();
  let heartbeat: Heartbeat | undefined;
  const failed = new AbortController();
  const access = createAccess(settings, await rt.web.secret(), rt.now);
  const http = await listen(settings, {
    metrics: serveMetrics(rt.metrics.registry, access),
    adapters: (): Promise<Adapter[]> =>
      Promise.allSettled([starting]).then(() => [...adapters.values()]),
    health: async () => ({
      ready: heartbeat !== undefined,
      // A Redis that is full, or whose disk is, still answers a ping.
      redis: await redis.set(key("health"), 1, "PX", 1).then(Boolean, () => false),
      wiki: opened.wiki.faults().length === 0,
      ...Object.fromEntries(heartbeat?.parts() ?? []),
    }),
  });

  async function startAdapters(): Promise<void> {
    if (role === "worker") return;
    // The others must know of this process's wiki before it opens a race on it.
    await rt.processes.checkIn(profile);
    // A process loads only the code that it runs.
    const commands = (await import("../../commands/commands.ts")).createCommands(rt);
    if (settings.DISCORD_TOKEN) {
      const { startDiscord } = await import("../discord/adapter.ts");
      adapters.set(
        "discord",
        await startDiscord(settings, commands, log, (error) => failed.abort(error)),
      );
    }
    if (speaksSlack(settings)) {
      const { startSlack } = await import("../slack/adapter.ts");
      adapters.set("slack", await startSlack(settings, commands, redis, log));
    }
    const { startWeb } = await import("../web/adapter.ts");
    // Last, since it takes every path that is left.
    adapters.set("web", await startWeb(settings, commands, rt, access, http.url));
  }
  const starting = startAdapters();
  await starting;
  const patient = role === "bot" ? undefined : await connectPatiently(redisUrl);
  const workers =
    patient && (await import("../../jobs/work/worker.ts")).startWorkers(rt, patient, profile);

  heartbeat = await startHeartbeat(rt, profile, adapters, workers, opened.wiki);
  // Not before: a start that fails takes its own Redis down, and that is no outage.
  reportOutages(redis, log, stopping.signal);

  return {
    url: http.url,
    runtime: rt,
    failed: failed.signal,
    greeting: [...adapters.values()].flatMap(({ greeting }) => greeting),
    async stop() {
      const stops = [heartbeat, ...adapters.values()].map((part) => part?.stop());
      heartbeat = undefined;
      await pTimeout(Promise.allSettled([...stops, workers?.drain()]), {
        milliseconds: DRAIN_MS,
        message: false,
      });
      stopping.abort();
      http.close();
      await pTimeout(Promise.allSettled([opened.close()]), {
        milliseconds: BEAT_MS,
        message: false,
      });
      for (const connection of [redis, subscriber, patient]) connection?.disconnect();
    },
  };
}

function reportOutages(redis: Redis, log: Logger, stopping: AbortSignal): void {
  redis.once("close", () => {
    if (stopping.aborted) return;
    log.error("Lost Redis. Commands are asked to try again until it is back.");
    redis.once("ready", () => {
      log.info("Redis is back.");
      reportOutages(redis, log, stopping);
    });
  });
}

import type { Redis } from "ioredis";
import type { Logger } from "pino";
import { createFetcher } from "../../core/crawl/fetcher.ts";
import type { RetryPolicy } from "../../core/retry.ts";
import { readLocales } from "../../core/words/locales.ts";
import { createReceipts } from "../../jobs/delivery/receipts.ts";
import { createMetrics } from "../../jobs/metrics.ts";
import { createQueues } from "../../jobs/queues.ts";
import { createBatcher } from "../../jobs/redis/batcher.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { listenForChanges } from "../../jobs/store/changes.ts";
import { openStore } from "../../jobs/store/store.ts";
import type { Settings } from "../settings.ts";
import { createRacers } from "./racers.ts";
import { type OpenWikis, openWikis } from "./wikis.ts";

/** A longer batch of one game's actions would hold the event loop. */
const ACTIONS_AT_ONCE = 100;

interface Connections {
  readonly redis: Redis;
  readonly subscriber: Redis | undefined;
}

interface OpenRuntime {
  readonly runtime: Runtime;
  readonly wiki: OpenWikis;
  close(): Promise<void>;
}

export function speaksSlack(settings: Settings): boolean {
  return Boolean(settings.SLACK_BOT_TOKEN || settings.SLACK_CLIENT_ID);
}

/** Builds what commands and jobs run on, from the settings. */
export async function openRuntime(
  settings: Settings,
  { redis, subscriber }: Connections,
  log: Logger,
  retry: RetryPolicy,
): Promise<OpenRuntime> {
  const locales = await readLocales();
  const store = await openStore(redis);
  const queues = createQueues(redis);
  const metrics = createMetrics(queues);
  const wiki = await openWikis(settings, {
    redis,
    count: (result) =>
      result === "limited"
        ? metrics.rateLimited.inc({ service: "wiki" })
        : metrics.pageCache.inc({ result }),
  });
  const fetcher = createFetcher({ allowLocal: false, contact: settings.WIKI_CONTACT });
  const runtime: Runtime = {
    ...store,
    receipts: createReceipts(redis),
    queues,
    inTurn: createBatcher(ACTIONS_AT_ONCE),
    metrics,
    log,
    retry,
    changes: await listenForChanges(subscriber),
    wikis: wiki.wikis,
    racers: createRacers(settings, {
      onRateLimit: (service) => metrics.rateLimited.inc({ service }),
    }),
    fetcher,
    // Each platform's code is loaded only if it is turned on.
    chats: {
      ...(settings.DISCORD_TOKEN && {
        discord: (await import("../discord/chat.ts")).discordChat(settings),
      }),
      ...(speaksSlack(settings) && {
        slack: (await import("../slack/chat.ts")).slackChat(settings, redis),
      }),
    },
    locales,
    defaultLang: settings.WIKI_LANG,
    publicUrl: settings.PUBLIC_URL,
    caps: { spaceUsd: settings.DAILY_BUDGET_USD, totalUsd: settings.TOTAL_DAILY_BUDGET_USD },
    now: Date.now,
    random: Math.random,
  };
  return {
    runtime,
    wiki,
    async close() {
      await Promise.all([queues.close(), wiki.close(), fetcher.close()]);
    },
  };
}

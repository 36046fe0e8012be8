import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Queues } from "./queues.ts";

/** What this process has seen. Prometheus adds the processes up. */
export interface Metrics {
  readonly registry: Registry;
  readonly hopSeconds: Histogram<"runner">;
  readonly pageCache: Counter<"result">;
  readonly rateLimited: Counter<"service">;
  readonly spentUsd: Counter;
  readonly chatCalls: Counter<"platform" | "call">;
  readonly gamesClosed: Counter<"kind" | "outcome">;
  readonly jobFailures: Counter<"job">;
}

export function createMetrics(queues: Queues): Metrics {
  const registry = new Registry();
  const registers = [registry];
  const counter = <Label extends string>(
    name: string,
    help: string,
    ...labelNames: Label[]
  ): Counter<Label> => new Counter({ name: `wikirace_${name}_total`, help, labelNames, registers });
  new Gauge({
    name: "wikirace_queue_depth",
    help: "Jobs waiting or running, across all workers",
    labelNames: ["queue"],
    registers,
    async collect(): Promise<void> {
      this.reset();
      // The other metrics matter most when Redis is away.
      for (const [queue, depth] of await queues.depths().catch(() => [])) {
        this.set({ queue }, depth);
      }
    },
  });
  return {
    registry,
    hopSeconds: new Histogram({
      name: "wikirace_hop_seconds",
      help: "How long a hop's job took",
      labelNames: ["runner"],
      buckets: [0.01, 0.05, 0.25, 0.5, 1, 2.5, 10, 60],
      registers,
    }),
    pageCache: counter("page_cache", "Reads of the wiki's cache", "result"),
    rateLimited: counter("rate_limited", "Answers of 429", "service"),
    spentUsd: counter("spent_usd", "Dollars spent on models"),
    chatCalls: counter("chat_calls", "Posts, edits and removals", "platform", "call"),
    gamesClosed: counter("games_closed", "Races and hunts that ended", "kind", "outcome"),
    jobFailures: counter("job_failures", "Jobs that failed and will be queued again", "job"),
  };
}

import { Worker } from "bullmq";
import type { Redis } from "ioredis";
import { deliver } from "../delivery/deliver.ts";
import { NotSetUp, Superseded } from "../games/failures.ts";
import { CONCURRENCY, QUEUE_NAMES, QUEUE_PREFIX, type QueueName, type Task } from "../queues.ts";
import type { Runtime } from "../runtime.ts";
import type { Fitness } from "./fitness.ts";
import { perform } from "./perform.ts";
import { sweep } from "./sweep.ts";

/** A killed worker's job is free after the lock, and is noticed within two checks: 10 s in all. */
const LOCK_MS = 6000;
const STALL_CHECK_MS = 2000;

export interface Workers {
  /** Takes jobs from only those queues that this process is fit for. Until it is called, from none. */
  keepTo(fitness: Fitness): void;
  /** Takes no more jobs, and resolves when those in hand are done. */
  drain(): Promise<void>;
}

/** `connection` must wait for Redis, not fail fast. */
export function startWorkers(rt: Runtime, connection: Redis): Workers {
  let fitness: Fitness = { queues: new Set(), differences: [], compared: false };
  const workers = new Map<QueueName, Worker<Task>>();
  const closing = new Set<Promise<void>>();
  const stopping = new AbortController();
  const sweeping = sweep(rt, stopping.signal, () => fitness.queues.has("racers"));

  const start = (name: QueueName): Worker<Task> =>
    new Worker<Task>(name, ({ data }) => attempt(rt, data, fitness), {
      connection,
      concurrency: CONCURRENCY[name],
      prefix: QUEUE_PREFIX,
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      runRetryDelay: 500,
    }).on("error", (err) => rt.log.debug({ queue: name, err }, "queue error"));

  function stop(name: QueueName): void {
    const closed = workers.get(name)?.close();
    workers.delete(name);
    if (closed) closing.add(closed);
  }

  return {
    keepTo(next) {
      if (stopping.signal.aborted) return;
      for (const said of next.differences.filter((one) => !fitness.differences.includes(one))) {
        rt.log.error(
          `${said} It leaves that work to others. Give every process the same settings.`,
        );
      }
      fitness = next;
      for (const name of QUEUE_NAMES) {
        if (!fitness.queues.has(name)) stop(name);
        else if (!workers.has(name)) workers.set(name, start(name));
      }
    },

    async drain() {
      stopping.abort();
      QUEUE_NAMES.forEach(stop);
      await Promise.all([sweeping, ...closing]);
    },
  };
}

/** Never throws: BullMQ would store the error, and the agenda will queue the work again anyway. */
async function attempt(rt: Runtime, task: Task, { compared, differences }: Fitness): Promise<void> {
  try {
    await (task.do === "deliver" ? deliver(rt, task.game) : perform(rt, task)).catch((error) => {
      if (!(error instanceof NotSetUp)) throw error;
      // If the bot lacks it too, the operator has changed the settings, and no worker ever will do it.
      if (compared && differences.length === 0) return error.fallback();
      return rt.log.warn(
        { race: task.game },
        `${error.message} The job is left to another worker.`,
      );
    });
  } catch (err) {
    if (err instanceof Superseded || rt.retry.signal?.aborted) return;
    rt.metrics.jobFailures.inc({ job: task.do });
    rt.log.error({ race: task.game, job: task.do, err }, "a job failed, and will be queued again");
  }
}

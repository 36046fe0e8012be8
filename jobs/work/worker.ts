import { DelayedError, type Job, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { deliver } from "../delivery/deliver.ts";
import { NotSetUp, Superseded } from "../games/failures.ts";
import { CONCURRENCY, QUEUE_NAMES, QUEUE_PREFIX, type QueueName, type Task } from "../queues.ts";
import type { Runtime } from "../runtime.ts";
import type { Profile } from "../store/processes.ts";
import { type Fitness, fitnessOf } from "./fitness.ts";
import { perform } from "./perform.ts";
import { sweep } from "./sweep.ts";

/** A killed worker's job is free after the lock, and is noticed within two checks: 10 s in all. */
const LOCK_MS = 6000;
const STALL_CHECK_MS = 2000;

/** A job that needs another process's settings goes back on its queue, so often and for so long. */
const HAND_ONS = 30;
const HAND_ON_MS = 50;

export interface Workers {
  /** Takes jobs from only those queues that this process is fit for. Until it is called, from none. */
  keepTo(fitness: Fitness): void;
  /** Takes no more jobs, and resolves when those in hand are done. */
  drain(): Promise<void>;
}

/** `connection` must wait for Redis, not fail fast. */
export function startWorkers(rt: Runtime, connection: Redis, profile: Profile): Workers {
  let fitness: Fitness = { queues: new Set(), differences: [], compared: false };
  const workers = new Map<QueueName, Worker<Task>>();
  const closing = new Set<Promise<void>>();
  const stopping = new AbortController();
  const sweeping = sweep(rt, stopping.signal, () => fitness.queues.has("racers"));

  const start = (name: QueueName): Worker<Task> =>
    new Worker<Task>(name, (job) => attempt(rt, job, profile), {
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

/** Never fails a job: BullMQ would store the error, and the agenda will queue the work again anyway. */
async function attempt(rt: Runtime, job: Job<Task>, profile: Profile): Promise<void> {
  const task = job.data;
  try {
    await (task.do === "deliver" ? deliver(rt, task.game) : perform(rt, task)).catch((error) => {
      if (!(error instanceof NotSetUp)) throw error;
      return leaveToOthers(rt, job, profile, error);
    });
  } catch (err) {
    if (err instanceof DelayedError) throw err;
    if (err instanceof Superseded || rt.retry.signal?.aborted) return;
    rt.metrics.jobFailures.inc({ job: task.do });
    rt.log.error({ race: task.game, job: task.do, err }, "a job failed, and will be queued again");
  }
}

async function leaveToOthers(
  rt: Runtime,
  job: Job<Task>,
  profile: Profile,
  lack: NotSetUp,
): Promise<unknown> {
  // Asked afresh, since the bot that opened the game may have started within the last second.
  const { compared, differences } = fitnessOf(profile, await rt.processes.running());
  // If every bot lacks it too, the operator has changed the settings, and no worker ever will do it.
  if (compared && differences.length === 0) return lack.fallback();
  if (compared && job.attemptsStarted <= HAND_ONS) {
    await job.moveToDelayed(Date.now() + HAND_ON_MS * Math.random(), job.token);
    throw new DelayedError();
  }
  return rt.log.warn({ race: job.data.game }, `${lack.message} The job is left to another worker.`);
}

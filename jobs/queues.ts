import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { Work } from "../core/games/game-type.ts";
import type { Platform } from "../core/place.ts";
import { PREFIX } from "./redis/keys.ts";

/**
 * Each queue, with how many of its jobs a worker runs at once. An outage of a model or of a chat
 * fills only its own queue. A busy worker shares its time by these numbers, so hops come first.
 */
export const CONCURRENCY = { racers: 250, moves: 200, discord: 40, slack: 40 } as const;
export type QueueName = keyof typeof CONCURRENCY;
export const QUEUE_NAMES: readonly QueueName[] = ["racers", "moves", "discord", "slack"];

export type Task = Work | { readonly do: "deliver"; readonly game: string; readonly to: Platform };

export interface Queues {
  /** Queues a task, unless the same is already waiting. */
  add(task: Task): Promise<void>;
  /** Whether the same task is waiting or running. Asking costs a fraction of an `add`. */
  has(task: Task): Promise<boolean>;
  depths(): Promise<[queue: string, jobs: number][]>;
  close(): Promise<void>;
}

export const QUEUE_PREFIX = `${PREFIX}:queue`;

function queueOf(task: Task): QueueName {
  if (task.do === "deliver" && task.to !== "web") return task.to;
  return ["race", "hunt", "open-round"].includes(task.do) ? "racers" : "moves";
}

export function taskId(task: Task): string {
  return Object.values(task).join("-");
}

export function createQueues(connection: Redis): Queues {
  const open = (name: QueueName): Queue<Task> =>
    new Queue<Task>(name, {
      connection,
      prefix: QUEUE_PREFIX,
      // The check is made once, and a queue whose check met an outage would never work.
      skipVersionCheck: true,
      // A failed job is not retried here: the agenda queues its work again, from the log.
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true, stackTraceLimit: 0 },
      streams: { events: { maxLen: 10 } },
      // A command that fails says so to its caller.
    }).on("error", () => {});
  const queues = {
    racers: open("racers"),
    moves: open("moves"),
    discord: open("discord"),
    slack: open("slack"),
  };
  return {
    async add(task) {
      const id = taskId(task);
      // A running delivery may have read the log before this change, so another must follow it.
      const once =
        task.do === "deliver" ? { deduplication: { id, keepLastIfActive: true } } : { jobId: id };
      await queues[queueOf(task)].add(task.do, task, once);
    },
    async has(task) {
      const [queue, id] = [queues[queueOf(task)], taskId(task)];
      return Boolean(
        await (task.do === "deliver"
          ? queue.getDeduplicationJobId(id)
          : connection.exists(queue.toKey(id))),
      );
    },
    depths: () =>
      Promise.all(
        Object.values(queues).map(
          async (queue): Promise<[string, number]> => [
            queue.name,
            await queue.getJobCountByTypes("waiting", "active"),
          ],
        ),
      ),
    async close() {
      await Promise.all(Object.values(queues).map((queue) => queue.close()));
    },
  };
}

import { Worker } from "bullmq";
import { expect, onTestFinished, test } from "vitest";
import { createQueues, QUEUE_PREFIX, type Task } from "../../jobs/queues.ts";
import { connectPatiently } from "../../jobs/redis/connection.ts";
import { emptyRedis } from "../operations/archive.ts";
import { hold } from "../support/hold.ts";

test.each<[string, Task]>([
  ["racers", { game: "g", do: "race", runner: "jev", hop: 1 }],
  ["slack", { do: "deliver", game: "g", to: "slack" }],
])(
  "the %s queue has a task while it waits and runs, and not once it has failed",
  async (name, task) => {
    const { redis, server } = await emptyRedis();
    const queues = createQueues(redis);
    expect(await queues.has(task)).toBe(false);
    await queues.add(task);
    expect(await queues.has(task)).toBe(true);
    expect(await queues.has({ ...task, game: "other" })).toBe(false);

    const [running, failing] = [hold(), hold()];
    const connection = await connectPatiently(server.url);
    async function run() {
      running.release();
      await failing.held;
      throw new Error("It failed.");
    }
    const worker = new Worker(name, run, { connection, prefix: QUEUE_PREFIX });
    onTestFinished(() => worker.close().then(() => connection.disconnect()));
    await running.held;
    expect(await queues.has(task)).toBe(true);
    failing.release();
    await expect.poll(() => queues.has(task)).toBe(false);
  },
);

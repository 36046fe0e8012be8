import { setTimeout as sleep } from "node:timers/promises";
import { supervise } from "./fleet.ts";
import { courseFrom } from "./ring.ts";
import { type Stage, startStage } from "./stage.ts";

const RACES_HELD = 10;

async function timeMs(work: () => Promise<unknown>) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

async function withStage<T>(use: (stage: Stage) => Promise<T>) {
  const stage = await startStage(1);
  try {
    await stage.ready();
    return await use(stage);
  } finally {
    await stage.close();
  }
}

/** Leaves the one worker holding a job of each of several races, which Jev will not answer. */
async function holdRaces({ chats, models }: Stage) {
  // A process's first call to a model goes alone, so that one is answered.
  const first = models.requests.length + 1;
  const silent = first + RACES_HELD;
  models.fault = () =>
    models.requests.length > first && models.requests.length <= silent ? "silence" : undefined;
  const space = await chats[0].space();
  const channels = Array.from({ length: RACES_HELD }, () => space.channel());
  for (const [i, channel] of channels.entries()) {
    await space.person("Ann").command(channel, "race", { ...courseFrom(i), watch: true });
  }
  while (models.requests.length < silent) await sleep(20);
  return channels;
}

/** From a worker's SIGKILL until every race that it held has shown its next hop. */
export function takeOverMs() {
  return withStage(async (stage) => {
    const channels = await holdRaces(stage);
    const heir = supervise("worker", stage.env);
    await heir.ready();
    return timeMs(async () => {
      await stage.workers[0].retire("SIGKILL");
      while (channels.some((channel) => channel.messages().length < 2)) await sleep(20);
    }).finally(() => heir.retire("SIGKILL"));
  });
}

/** From SIGTERM until the bot and a worker with stuck jobs have both ended cleanly. */
export function drainMs(redis: "up" | "killed" | "paused") {
  return withStage(async (stage) => {
    await holdRaces(stage);
    await harm(stage, redis);
    return timeMs(async () => {
      const codes = await Promise.all(
        [stage.bot, ...stage.workers].map((p) => p.retire("SIGTERM")),
      );
      if (codes.some((code) => code !== 0)) throw new Error(`SIGTERM gave exit codes ${codes}.`);
    });
  });
}

/** The longest that any command, on either platform, waits for its "try again". */
export function refusalMs(redis: "killed" | "paused") {
  return withStage(async (stage) => {
    const spaces = await Promise.all(stage.chats.map((chat) => chat.space()));
    await harm(stage, redis);
    const waits = spaces.flatMap((space) =>
      ["race", "daily", "leaderboard"].map((name) =>
        timeMs(async () => {
          const { text } = await space.person("Ann").command(space.channel(), name);
          if (!text.includes("Try again")) throw new Error(`With Redis ${redis}: ${text}`);
        }),
      ),
    );
    return Math.max(...(await Promise.all(waits)));
  });
}

async function harm({ redis }: Stage, how: "up" | "killed" | "paused") {
  if (how === "killed") await redis.kill();
  if (how === "paused") redis.signal("SIGSTOP");
}

import { startDiscordStandIn } from "../stand-ins/discord/index.ts";
import { startModels } from "../stand-ins/models.ts";
import { startSlackStandIn } from "../stand-ins/slack/index.ts";
import { startWikipedia } from "../stand-ins/wikipedia.ts";
import { startRedis } from "../support/redis.ts";
import { supervise } from "./fleet.ts";
import { hopsBetween, RING } from "./ring.ts";

/** A bot and its workers, as real processes on a durable Redis, with both platforms at once. */
export async function startStage(workerCount: number) {
  const [redis, wiki, models, ...chats] = await Promise.all([
    startRedis({ durable: true }),
    startWikipedia(RING),
    startModels({ latencyMs: 300 }),
    startDiscordStandIn({ rates: true }),
    startSlackStandIn({ rates: true }),
  ]);
  models.scorer = ({ state, option }) => 100 ** -hopsBetween(String(option), String(state.target));
  const env: Record<string, string> = Object.assign(
    { REDIS_URL: redis.url, PORT: "0", LOG_LEVEL: "debug" },
    { DAILY_BUDGET_USD: "1000", TOTAL_DAILY_BUDGET_USD: "10000" },
    ...[wiki, models, ...chats].map((standIn) => standIn.env),
  );
  const bot = supervise("bot", env);
  const workers = Array.from({ length: workerCount }, () => supervise("worker", env));
  return {
    redis,
    wiki,
    models,
    chats,
    env,
    bot,
    workers,
    async ready() {
      const [url] = await Promise.all([bot, ...workers].map((program) => program.ready()));
      for (const chat of chats) chat.botUrl = url;
      await Promise.all(chats.map((chat) => chat.connected()));
    },
    async close() {
      await Promise.all([bot, ...workers].map((program) => program.retire("SIGKILL")));
      await Promise.all([redis, wiki, models, ...chats].map((part) => part.close()));
    },
  };
}

export type Stage = Awaited<ReturnType<typeof startStage>>;

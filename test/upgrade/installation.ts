import { expect, vi } from "vitest";
import { connect } from "../../jobs/redis/connection.ts";
import { AGENDA } from "../../jobs/store/agenda.ts";
import { hopsBetween, RING } from "../chaos/ring.ts";
import { startDiscordStandIn } from "../stand-ins/discord/index.ts";
import { startModels } from "../stand-ins/models.ts";
import { startSlackStandIn } from "../stand-ins/slack/index.ts";
import { startWikipedia } from "../stand-ins/wikipedia.ts";
import { startCli } from "../support/cli.ts";
import { startRedis } from "../support/redis.ts";
import { eventually } from "../support/table.ts";

const DAY_MS = 86_400_000;

/** A game that is not due for this long is waiting for people, and has nothing left to post. */
const RESTING_MS = 20_000;

/** Forgets the bot's pacing, brings forward the games that wait on it, and gives their ids. */
const HURRY = `
for _, rate in ipairs(redis.call("KEYS", "wikirace:rate:*")) do redis.call("DEL", rate) end
local busy = redis.call("ZRANGEBYSCORE", KEYS[1], 0, ARGV[1] + ${RESTING_MS})
for _, id in ipairs(busy) do redis.call("ZADD", KEYS[1], ARGV[1], id) end
return busy`;

/** Node's arguments to keep a program's clock a day behind. */
export const YESTERDAY = [
  "--import",
  `data:text/javascript,const { now } = Date; Date.now = () => now() - ${DAY_MS};`,
];

/** One Redis and the services round it, which outlast the programs that are run on them. */
export async function startInstallation() {
  let behindMs = DAY_MS;
  const now = () => Date.now() - behindMs;
  const [server, wiki, models, ...chats] = await Promise.all([
    startRedis(),
    startWikipedia(RING),
    startModels(),
    startDiscordStandIn({ now }),
    startSlackStandIn({ now }),
  ]);
  // Jev takes a shortest route in a race, and believes the first page that it reads in a hunt.
  models.scorer = ({ state, option }) =>
    state.target ? 100 ** -hopsBetween(String(option), String(state.target)) : 0.95;
  const standIns = [wiki, models, ...chats];
  const env = Object.assign(
    { REDIS_URL: server.url, PORT: "0", DAILY_BUDGET_USD: "100", TOTAL_DAILY_BUDGET_USD: "200" },
    ...standIns.map((standIn) => standIn.env),
  );
  const redis = await connect(server.url);
  let running: ReturnType<typeof startCli> | undefined;

  return {
    redis,
    models,
    chats,
    env,
    now,
    violations: () => standIns.flatMap(({ violations }) => violations),
    /** Runs `wikirace serve`: today's, unless Node's arguments for another are given. */
    async serve(program?: string[]) {
      running = startCli(["serve"], { env, program });
      const { output } = running;
      const port = await eventually(
        () => /http:\/\/[\w.]+:(\d+)\/healthz/.exec(output.stderr)?.[1],
        () => `It did not start: ${output.stderr}`,
        // The first start compiles all the source.
        120_000,
      );
      for (const chat of chats) chat.botUrl = `http://127.0.0.1:${port}`;
      await Promise.all(chats.map((chat) => chat.connected()));
    },
    /** Resolves when every game has posted all that it has to post. */
    atRest: () =>
      vi.waitFor(async () => expect(await redis.eval(HURRY, 1, AGENDA, now())).toEqual([]), {
        timeout: 30_000,
        interval: 200,
      }),
    /** The services' clocks begin a day behind too. */
    skipToToday() {
      behindMs = 0;
    },
    /** Stops the program as an operator would, and gives the errors that it logged. */
    async stop() {
      running.child.kill("SIGTERM");
      const { code, stderr } = await running.exited;
      expect(code, stderr).toBe(0);
      return stderr.split("\n").filter((line) => line.includes('"level":"error"'));
    },
    async close() {
      running?.child.kill("SIGKILL");
      redis.disconnect();
      await Promise.all([running?.exited, ...[server, ...standIns].map((part) => part.close())]);
    },
  };
}

export type Installation = Awaited<ReturnType<typeof startInstallation>>;

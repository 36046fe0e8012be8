import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Race } from "../../core/games/race/race.ts";
import { connectPatiently, readInfo } from "../../jobs/redis/connection.ts";
import { spaceKey } from "../../jobs/redis/keys.ts";
import { openStore } from "../../jobs/store/store.ts";
import { supervise } from "../../test/chaos/fleet.ts";
import { startDiscordStandIn } from "../../test/stand-ins/discord/index.ts";
import { startModels } from "../../test/stand-ins/models.ts";
import { startSlackStandIn } from "../../test/stand-ins/slack/index.ts";
import { startWikipedia, type WikipediaOptions } from "../../test/stand-ins/wikipedia.ts";
import type { Person, Platform, Seen, Space } from "../../test/support/platform.ts";
import { startRedis } from "../../test/support/redis.ts";
import { times } from "./figures.ts";

export interface RigOptions {
  readonly platform: Platform["name"];
  readonly wiki: WikipediaOptions;
  readonly workers: number;
  readonly decisionMs?: number;
  readonly rates?: boolean;
  /** Settings on top of the stand-ins'. */
  readonly env?: Readonly<Record<string, string>>;
}

/** The built bot and its workers as real processes, on a durable Redis, between stand-ins. */
export async function startRig(options: RigOptions) {
  const startChat = options.platform === "discord" ? startDiscordStandIn : startSlackStandIn;
  const [server, wiki, models, chat] = await Promise.all([
    startRedis({ durable: true }),
    startWikipedia(options.wiki),
    startModels({ latencyMs: options.decisionMs }),
    startChat({ rates: options.rates, validate: false }),
  ]);
  const env = {
    ...wiki.env,
    ...models.env,
    ...chat.env,
    REDIS_URL: server.url,
    PORT: "0",
    LOG_LEVEL: "warn",
    DAILY_BUDGET_USD: "10000",
    TOTAL_DAILY_BUDGET_USD: "10000",
    NODE_OPTIONS: process.env.BENCH_NODE_OPTIONS ?? "",
    ...options.env,
  };
  const programs = [
    supervise("bot", env),
    ...times(options.workers, () => supervise("worker", env)),
  ];
  // A benchmark that throws must leave nothing running.
  const killAll = (): void => {
    for (const program of programs) program.kill();
    server.signal("SIGKILL");
  };
  process.once("exit", killAll);
  [chat.botUrl] = await Promise.all(programs.map((program) => program.ready()));
  await chat.connected();
  const redis = await connectPatiently(server.url);
  const store = await openStore(redis);

  return {
    wiki,
    models,
    chat,
    env,
    redis,
    store,
    programs,
    async spaces(n: number): Promise<Space[]> {
      const spaces: Space[] = [];
      while (spaces.length < n) spaces.push(await chat.space());
      return spaces;
    },
    openGames: (space: Space) => redis.zrange(spaceKey(`${chat.name}:${space.id}`, "open"), 0, -1),
    race: async (id: string) => (await store.logs.load(id))?.game as Race,
    /** The most memory that each process has held, in MB, on Linux. */
    peaksMb: () =>
      programs.map(({ pid }) => {
        const status = readFileSync(`/proc/${pid()}/status`, "utf8");
        return Math.round(Number(/VmHWM:\s+(\d+)/.exec(status)?.[1]) / 1024);
      }),
    /** The processor time that the bot, its workers and Redis have used so far, on Linux. */
    async cpuMs(): Promise<number> {
      const { process_id } = await readInfo(redis);
      const pids = [process_id, ...programs.map(({ pid }) => pid())];
      // User and system time are the 14th and 15th fields, in hundredths of a second.
      const ticks = pids.flatMap((pid) =>
        readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15),
      );
      return 10 * ticks.reduce((sum, field) => sum + Number(field), 0);
    },
    redisBytes: async () => Number((await readInfo(redis)).used_memory),
    async close() {
      await Promise.all(programs.map((program) => program.retire("SIGTERM")));
      redis.disconnect();
      await Promise.all([chat.close(), wiki.close(), models.close(), server.close()]);
      process.off("exit", killAll);
    },
  };
}

export type Rig = Awaited<ReturnType<typeof startRig>>;

export async function until<T>(look: () => Promise<T> | T, everyMs = 20): Promise<NonNullable<T>> {
  for (const giveUpAt = Date.now() + 600_000; Date.now() < giveUpAt; await sleep(everyMs)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error("Ten minutes passed, and it never happened.");
}

/** A person's screen, once it shows these words. */
export function screenShowing(person: Person, words: string): Promise<Seen> {
  return until(() => (person.screen()?.text.includes(words) ? person.screen() : undefined));
}

/** The panel that an action leads to, once any "Loading" has given way to it. */
export async function pastLoading(person: Person, action: Promise<Seen>): Promise<Seen> {
  await action;
  return until(() => (person.screen()?.text.startsWith("Loading") ? undefined : person.screen()));
}

import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect } from "vitest";
import { createLog } from "../../bot/log.ts";
import { readSettings } from "../../bot/settings.ts";
import { start } from "../../bot/wiring/start.ts";
import { connect } from "../../jobs/redis/connection.ts";
import { key, spaceKey } from "../../jobs/redis/keys.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { AGENDA, MORNINGS, RECOUNTS } from "../../jobs/store/agenda.ts";
import { startDiscordStandIn } from "../stand-ins/discord/index.ts";
import { startModels } from "../stand-ins/models.ts";
import { startSlackStandIn } from "../stand-ins/slack/index.ts";
import { startWikipedia, type WikipediaOptions } from "../stand-ins/wikipedia.ts";
import { ATLAS, JEV_ROUTE } from "./atlas.ts";
import type { Platform, Space } from "./platform.ts";
import { startRedis } from "./redis.ts";
import { createTable, eventually } from "./table.ts";

export interface WorldOptions {
  wiki?: WikipediaOptions;
  /** Settings on top of the stand-ins'. An empty one is unset. */
  env?: Record<string, string> | (() => Promise<Record<string, string>>);
  /** Whether the chat enforces its rates and the bot keeps to them. Off, scenarios are quick. */
  rates?: boolean;
  replace?: Partial<Runtime>;
}

export const STAND_INS = { discord: startDiscordStandIn, slack: startSlackStandIn };

/** A delivery is queued 25 ms after the job that calls for it, so one look can fall between the two. */
const LULL_MS = 40;

/**
 * Caps and tables turn over with the day, the week and the month, so every world starts at one moment.
 * It is in the future, since Redis expires keys by its own clock.
 */
const TUESDAY_MORNING = Date.parse("2049-01-05T09:00Z");

/** The whole bot in this process, on real Redis, between stand-ins, with a clock that can jump. */
export async function startWorld(name: Platform["name"], options: WorldOptions = {}) {
  let skippedMs = TUESDAY_MORNING - Date.now();
  const now = () => Date.now() + skippedMs;
  const [redis, wiki, models, chat] = await Promise.all([
    startRedis(),
    startWikipedia(options.wiki ?? ATLAS),
    startModels(),
    STAND_INS[name]({ now, rates: options.rates }),
  ]);
  models.route(...JEV_ROUTE);
  const env = typeof options.env === "function" ? await options.env() : options.env;
  const settings = readSettings({ ...wiki.env, ...models.env, ...chat.env, PORT: "0", ...env });
  const logged: string[] = [];
  const log = createLog(settings, { write: (line) => logged.push(line) });

  async function launch() {
    const retry = { firstDelayMs: 20, totalMs: 3000 };
    const running = await start(settings, "all", redis.url, log, {
      now,
      retry,
      ...options.replace,
    });
    const sender = running.runtime.chats[name];
    if (sender && !options.rates) {
      const { rates } = sender;
      sender.rates = (to, call) => rates(to, call).map((rate) => ({ ...rate, limit: 1e6 }));
    }
    chat.botUrl = running.url.replace("localhost", "127.0.0.1");
    await chat.connected();
    return running;
  }

  const peek = await connect(redis.url);
  async function forget(pattern: string) {
    const keys = await peek.keys(pattern);
    if (keys.length > 0) await peek.del(keys);
  }
  const world = {
    redis,
    wiki,
    models,
    chat,
    settings,
    logged,
    now,
    bot: await launch(),
    /** Moves the bot's clock on at once, in the middle of whatever the bot is doing. */
    skip(ms: number) {
      skippedMs += ms;
    },
    /** Waits until the bot has no job to do. */
    async idle() {
      const jobs = async () =>
        (await peek.keys(key("queue", "*"))).filter((one) =>
          /:(wait|prioritized|active)$/.test(one),
        );
      let left: string[] = [];
      await eventually(
        async () => {
          left = await jobs();
          if (left.length === 0) left = await sleep(LULL_MS).then(jobs);
          return left.length === 0 || undefined;
        },
        () => `The bot still has jobs in ${left.join(", ")}.`,
      );
    },
    /** Lets time pass, in which the bot first finishes what it has in hand. */
    async wait(ms: number) {
      await world.idle();
      world.skip(ms);
    },
    /** Waits until the sweep has taken up all that is due. */
    async swept() {
      const due = () => [AGENDA, MORNINGS, RECOUNTS].map((one) => peek.zcount(one, 0, now()));
      await expect.poll(() => Promise.all(due())).toEqual([0, 0, 0]);
    },
    async restart(meanwhile?: () => unknown) {
      await world.bot.stop();
      await meanwhile?.();
      world.bot = await launch();
    },
    /** Lets time pass while the bot is stopped, on Redis's clock too. */
    async outage(ms: number) {
      skippedMs += ms;
      for (const part of [name, "worker"]) await peek.decrby(key("beat", part), ms);
    },
    /** Empties the wiki's cache. */
    forgetPages: () => forget(key("wiki*")),
    /** Rates run on Redis's clock, so this stands for a minute passing. */
    forgetRates: () => forget(key("rate", "*")),
    /** Everything that Redis holds under a space's name, as text. */
    async stored(space: Space) {
      const keys = await peek.keys(spaceKey(`${name}:${space.id}`, "*"));
      const read = async (one: string) =>
        (await peek.type(one)) === "hash" ? peek.hgetall(one) : one;
      return JSON.stringify(await Promise.all(keys.map(read)));
    },
    /** What a space has spent or set aside, in dollars. */
    async booked(space: Space) {
      const days = await peek.keys(key("spending", "*"));
      const sums = await Promise.all(days.map((day) => peek.hget(day, `${name}:${space.id}`)));
      return sums.reduce((total, sum) => total + Number(sum), 0) / 1e9;
    },
    /** A new space, with a channel and three people. */
    table: async () => createTable(await chat.space()),
    async close() {
      await world.bot.stop();
      peek.disconnect();
      await Promise.all([chat.close(), wiki.close(), models.close(), redis.close()]);
    },
  };
  return world;
}

export type World = Awaited<ReturnType<typeof startWorld>>;

/** `npm test` plays test/scenarios on Discord, and leaves Slack to `npm run test:long`. */
const CHATS = (process.env.WIKIRACE_CHATS ?? "discord slack").split(" ") as Platform["name"][];

/** Runs one set of scenarios on Discord and on Slack. Each ends with nothing refused or logged. */
export function onBothPlatforms(scenarios: (world: World) => void, options?: WorldOptions) {
  describe.each(CHATS)("on %s", (name) => {
    let started: World;
    const world = new Proxy({} as World, { get: (_, key) => Reflect.get(started, key) });
    beforeAll(async () => {
      started = await startWorld(name, options);
    });
    // What is left of one scenario would use up the faults that the next one stages.
    beforeEach(() => started.idle());
    afterEach(() => {
      const { chat, wiki, models, logged } = started;
      chat.fault = wiki.fault = models.fault = models.scorer = undefined;
      const errors = logged.splice(0).filter((line) => line.includes('"level":"error"'));
      const violations = [chat, wiki, models].flatMap((standIn) => standIn.violations.splice(0));
      expect([...violations, ...errors]).toEqual([]);
    });
    afterAll(() => started.close());
    scenarios(world);
  });
}

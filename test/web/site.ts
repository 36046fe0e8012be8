import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createLog } from "../../bot/log.ts";
import { readSettings } from "../../bot/settings.ts";
import { start } from "../../bot/wiring/start.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { startRedis } from "../support/redis.ts";

/** Noon on the 10th of next month, when no daily, day, week or month is about to end. */
function quietHour() {
  const today = new Date();
  return Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1, 10, 12);
}

/** The whole bot with no chat, on its own Redis. With no settings it has the practice wiki. */
export async function startSite(env: Record<string, string> = {}, replace: Partial<Runtime> = {}) {
  const redis = await startRedis();
  const logged: string[] = [];
  let skippedMs = quietHour() - Date.now();
  let slowSince = Infinity;
  const lostMs = () => Math.floor(Math.max(0, Date.now() - slowSince) * 0.95);
  function launch(more: Record<string, string>) {
    const settings = readSettings({ PORT: "0", ...env, ...more });
    const log = createLog(settings, { write: (line) => logged.push(line) });
    return start(settings, "all", redis.url, log, {
      ...replace,
      now: () => Date.now() + skippedMs - lostMs(),
    });
  }
  const bot = await launch({});
  const { port } = new URL(bot.url);
  const site = {
    bot,
    logged,
    url: `http://127.0.0.1:${port}`,
    /** The token in the link that was printed at start-up, if there is one. */
    token: () => site.bot.greeting.join().match(/#token=([\w-]+)/)?.[1],
    skip(ms: number) {
      skippedMs += ms;
    },
    /** From now on a second takes twenty, so that no countdown runs out on a slow machine. */
    slowClock() {
      slowSince = Math.min(slowSince, Date.now());
    },
    async restart(more: Record<string, string> = {}, meanwhile?: () => unknown) {
      await site.bot.stop();
      await meanwhile?.();
      site.bot = await launch({ PORT: port, ...more });
    },
    async close() {
      await site.bot.stop();
      await redis.close();
    },
  };
  return site;
}

export type Site = Awaited<ReturnType<typeof startSite>>;

/** A site whose wiki is a pack of these links. */
export async function startPackSite(links: Record<string, string[]>) {
  const folder = mkdtempSync(join(tmpdir(), "wikirace-pack-"));
  const rows = Object.entries(links).flatMap(([from, all]) =>
    all.map((to) => `${encodeURIComponent(from)}\t${encodeURIComponent(to)}\n`),
  );
  writeFileSync(join(folder, "links.tsv"), rows.join(""));
  const site = await startSite({ WIKI_PACK: folder });
  return { ...site, close: () => site.close().finally(() => rmSync(folder, { recursive: true })) };
}

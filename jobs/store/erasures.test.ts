import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startRedis } from "../../test/support/redis.ts";
import { connect, readInfo } from "../redis/connection.ts";
import { createErasures, REWRITE_GAP_MS } from "./erasures.ts";
import { createPeople } from "./people.ts";

const NOW = Date.UTC(2027, 0, 15);

async function setUp({ durable = true } = {}) {
  const server = await startRedis({ durable });
  const redis = await connect(server.url);
  onTestFinished(() => {
    redis.disconnect();
    return server.close();
  });
  const [people, erasures] = [createPeople(redis), createErasures(redis)];
  for (const name of ["Ann", "Bob", "Cyd"])
    await people.enrol("slack:T1", { user: `U${name}`, name });
  const folder = join(dirname(server.url), "appendonlydir");
  return {
    server,
    redis,
    erasures,
    async erase(name: string) {
      await people.erase("slack:T1", `U${name}`);
      await erasures.note();
    },
    onDisk() {
      const bytes = readdirSync(folder).map((file) => readFileSync(join(folder, file), "latin1"));
      return ["Ann", "Bob", "Cyd"].filter((name) => bytes.join().includes(`U${name}`));
    },
  };
}

test("an erased account leaves the disk, and later ones wait for the gap", async () => {
  const { redis, erasures, erase, onDisk } = await setUp();
  await redis.config("SET", "rdbcompression", "no");
  expect(await erasures.canClear()).toBe(true);
  expect(await erasures.clearFromDisk(NOW)).toBeUndefined();
  await erase("Ann");
  expect(onDisk()).toEqual(["Ann", "Bob", "Cyd"]);
  const tries = await Promise.all([NOW, NOW].map((now) => erasures.clearFromDisk(now)));
  expect(tries).toEqual(["cleared", undefined]);
  await expect.poll(onDisk).toEqual(["Bob", "Cyd"]);

  await erase("Bob");
  expect(await erasures.clearFromDisk(NOW + REWRITE_GAP_MS - 1)).toBeUndefined();
  expect(await erasures.clearFromDisk(NOW + REWRITE_GAP_MS)).toBe("cleared");
  await expect.poll(onDisk).toEqual(["Cyd"]);
  expect(await erasures.clearFromDisk(NOW + 2 * REWRITE_GAP_MS)).toBeUndefined();
});

test("a rewrite that fails, or whose worker stops, is done again after a restart", async () => {
  const { server, redis, erasures, erase, onDisk } = await setUp();
  await erase("Ann");
  await redis.config("SET", "rdb-key-save-delay", 60_000_000);
  await expect(erasures.clearFromDisk(NOW, AbortSignal.abort())).rejects.toThrow(/abort/);
  await expect(erasures.clearFromDisk(NOW + REWRITE_GAP_MS)).rejects.toThrow(/in progress/);
  // A shutdown ends the rewrite too.
  server.signal("SIGTERM");
  await expect.poll(() => redis.status).not.toBe("ready");
  await server.kill();
  await server.revive();
  await expect.poll(() => redis.status).toBe("ready");
  expect(onDisk()).toContain("Ann");
  expect(await erasures.clearFromDisk(NOW + 2 * REWRITE_GAP_MS)).toBe("cleared");
  await expect.poll(onDisk).not.toContain("Ann");
});

test("an erasure during a rewrite gets another", async () => {
  const { redis, erasures, erase, onDisk } = await setUp();
  await erase("Ann");
  await redis.config("SET", "rdb-key-save-delay", 100_000);
  const first = erasures.clearFromDisk(NOW);
  await expect.poll(async () => (await readInfo(redis)).total_forks).toBe("1");
  await erase("Bob");
  await first;
  expect(await erasures.clearFromDisk(NOW + REWRITE_GAP_MS)).toBe("cleared");
  await expect.poll(onDisk).not.toContain("Bob");
});

test.each([
  ["forbids a rewrite", true, "-bgrewriteaof"],
  ["has no AOF", false, "+@all"],
])("a Redis that %s is said to, once for each erasure", async (_, durable, rule) => {
  const { redis, erasures, erase } = await setUp({ durable });
  await redis.acl("SETUSER", "default", rule);
  expect(await erasures.canClear()).toBe(false);
  await erase("Ann");
  expect(await erasures.clearFromDisk(NOW)).toBe("forbidden");
  expect(await erasures.clearFromDisk(NOW + REWRITE_GAP_MS)).toBeUndefined();
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FORMAT } from "../../core/games/upgrade.ts";
import { emptyRedis, importLines } from "../../test/operations/archive.ts";
import { lastingKeys, readKeys, writeKeys } from "../../test/operations/stored.ts";
import { key, spaceKey } from "../redis/keys.ts";
import { FORMAT_KEY } from "../store/logs.ts";
import { MIGRATIONS } from "./migrations.ts";
import { upgradeStore } from "./upgrade.ts";

const read = (name) =>
  readFileSync(new URL(`../../test/fixtures/format-1/${name}`, import.meta.url), "utf8");
const quiet = () => {};

async function released() {
  const { redis } = await emptyRedis();
  await writeKeys(redis, JSON.parse(read("keys.json")));
  return redis;
}

test("processes that start together run each migration once", async () => {
  const redis = await released();
  const ran: string[] = [];
  const counted = MIGRATIONS.map((one) => ({
    ...one,
    run: () => one.run(redis).then(() => void ran.push(one.name)),
  }));
  await Promise.all([1, 2, 3].map(() => upgradeStore(redis, quiet, counted)));
  await upgradeStore(redis, quiet, counted);
  expect(ran).toEqual(MIGRATIONS.map(({ name }) => name));
  expect(await redis.keys(key("upgrade", "*"))).toEqual([]);
});

test.each(MIGRATIONS.map(({ name }) => name))(
  "an upgrade that dies in the %s ends the same when run again",
  async (name) => {
    const [whole, killed] = [await released(), await released()];
    await upgradeStore(whole, quiet);
    const dying = MIGRATIONS.map((one) => ({
      ...one,
      run: () =>
        one
          .run(killed)
          .then(() => (one.name === name ? Promise.reject(new Error("Killed")) : undefined)),
    }));
    await expect(upgradeStore(killed, quiet, dying)).rejects.toThrow("Killed");
    expect(await killed.get(FORMAT_KEY)).toBe(`${FORMAT}`);
    await upgradeStore(killed, quiet);
    expect(await lastingKeys(killed)).toEqual(await lastingKeys(whole));
  },
);

test("migrated standings are those that counting the logs afresh gives, points included", async () => {
  const [migrated, { redis: recounted }] = [await released(), await emptyRedis()];
  await upgradeStore(migrated, quiet);
  await importLines(recounted, read("export.jsonl").split("\n"));
  for (const part of ["ranks:*", "season:*", "placings:*", "users"]) {
    const pattern = spaceKey("*", part);
    expect(await readKeys(migrated, pattern)).toEqual(await readKeys(recounted, pattern));
  }
  const rows = async (redis) =>
    Object.values(await readKeys(redis, spaceKey("*", "rows:*"))).map((stored) =>
      Object.fromEntries(Object.entries(stored.hash).map(([id, json]) => [id, JSON.parse(json)])),
    );
  expect(await rows(migrated)).toEqual(await rows(recounted));
  expect(JSON.stringify(await rows(migrated))).toContain('"points":');
});

test("a newer format is refused before anything is changed", async () => {
  const redis = await released();
  await redis.set(FORMAT_KEY, FORMAT + 1);
  const before = await readKeys(redis);
  await expect(upgradeStore(redis, quiet)).rejects.toThrow(`is in format ${FORMAT + 1}`);
  expect(await readKeys(redis)).toEqual(before);
});

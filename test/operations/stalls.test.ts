import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runCli } from "../support/cli.ts";
import { emptyRedis } from "./archive.ts";

const EXPORT = readFileSync(new URL("../fixtures/format-1/export.jsonl", import.meta.url), "utf8");

test.each([
  ["export", '{"record":"end"'],
  ["import old.jsonl", "Imported 2 spaces."],
  ["Coffee Napoleon", "Napoleon"],
])("wikirace %s waits out a Redis that stalls", async (line, printed) => {
  const { redis, env } = await emptyRedis();
  const connections = async () => /total_connections_received:(\d+)/.exec(await redis.info())[1];
  const before = await connections();
  const running = runCli(line.split(" "), { env, files: { "old.jsonl": EXPORT } });
  // Asked without a pause, so that the stall begins before the command has done its work.
  while ((await connections()) === before);
  await redis.call("CLIENT", "PAUSE", 2500);
  expect(await running).toMatchObject({ code: 0, stdout: expect.stringContaining(printed) });
});

import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createLog } from "../../bot/log.ts";
import { startOwnRedis } from "../../bot/own-redis/own-redis.ts";
import { readSettings } from "../../bot/settings.ts";
import { FORMAT } from "../../core/games/upgrade.ts";
import { key } from "../../jobs/redis/keys.ts";
import { logKey } from "../../jobs/store/logs.ts";
import { runCli, startCli } from "../support/cli.ts";
import { emptyRedis } from "./archive.ts";

const EXPORT = readFileSync(new URL("../fixtures/format-1/export.jsonl", import.meta.url), "utf8");

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "wikirace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const linesOf = (record: string, file: string) =>
  file.split("\n").filter((line) => line.startsWith(`{"record":"${record}"`));

test("import and export use the program's own Redis, running or not", async () => {
  const env = { DATA_DIR: scratchFolder() };
  const importing = startCli(["import"], { env });
  importing.child.stdin.end(`\ufeff${EXPORT.replaceAll("\n", "\r\n \r\n")}`);
  expect(await importing.exited).toMatchObject({ code: 0, stdout: "Imported 2 spaces.\n" });

  const own = await startOwnRedis(env.DATA_DIR, createLog(readSettings({})), () => {});
  const file = join(env.DATA_DIR, "backup.jsonl");
  const [piped, saved, again] = await Promise.all([
    runCli(["export"], { env }),
    runCli(["export", file], { env }),
    runCli(["import", "old.jsonl"], { env, files: { "old.jsonl": EXPORT } }),
  ]).finally(own.stop);
  expect(linesOf("result", piped.stdout)).toEqual(linesOf("result", EXPORT));
  expect(linesOf("result", readFileSync(file, "utf8"))).toHaveLength(2);
  expect(saved).toMatchObject({ code: 0, stdout: "" });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(again.stdout).toContain("2 had been imported from this file before");
});

test("a damaged file exits with 2, and changes nothing", async () => {
  const { redis, env } = await emptyRedis();
  const files = { "cut.jsonl": EXPORT.split("\n").slice(0, 9).join("\n") };
  expect(await runCli(["import", "cut.jsonl"], { env, files })).toMatchObject({
    code: 2,
    stderr: "Line 9: The file is cut short after this line.\nNothing was changed.\n",
  });
  expect(await redis.dbsize()).toBe(0);
});

test("an export that fails leaves the older file as it was, and nothing beside it", async () => {
  const { redis, env } = await emptyRedis();
  const folder = scratchFolder();
  writeFileSync(join(folder, "backup"), "older");
  await redis.rpush(logKey("odd"), "{}");
  const { code, stderr } = await runCli(["export", join(folder, "backup")], { env });
  expect([code, stderr]).toEqual([3, expect.stringContaining(`${logKey("odd")} is damaged`)]);
  expect(readdirSync(folder)).toEqual(["backup"]);
  expect(readFileSync(join(folder, "backup"), "utf8")).toBe("older");
});

test.each([
  ["a missing file", ["import", "nothing.jsonl"], "Cannot read nothing.jsonl: ENOENT"],
  ["a missing folder", ["export", "no/backup.jsonl"], "Cannot write no/backup.jsonl: ENOENT"],
  ["a folder for a file", ["export", "."], ". is not a file"],
])("%s is named, with exit code 2", async (_, args, words) => {
  const { code, stderr } = await runCli(args, await emptyRedis());
  expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
});

test("an export from a folder that the bot never used is refused, not left empty", async () => {
  expect(await runCli(["export"])).toMatchObject({ code: 2, stdout: "" });
});

test.each(["serve", "export", "import old.jsonl"])("%s refuses newer data", async (command) => {
  const { redis, env } = await emptyRedis();
  await redis.set(key("format"), FORMAT + 1);
  const options = { env: { ...env, PORT: "0" }, files: { "old.jsonl": EXPORT } };
  expect(await runCli(command.split(" "), options)).toEqual(
    expect.objectContaining({
      code: 3,
      stdout: "",
      stderr: expect.stringContaining(`is in format ${FORMAT + 1}, and this wikirace knows`),
    }),
  );
  expect(await redis.keys("*")).toEqual([key("format")]);
});

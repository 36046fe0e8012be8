import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkContainer, inContainer } from "../../bot/compose.ts";
import { envLine } from "../../bot/env-file.ts";
import { readSettings } from "../../bot/settings.ts";
import { runCli } from "../support/cli.ts";
import { composeServices, haveCompose } from "../support/compose.ts";
import { scratchFolder } from "../support/scratch.ts";

const HOST_FILE = "/home/ann/wikirace/data/snapshots/top.zim";

describe.runIf(haveCompose())("with a .env that was written for npm start", () => {
  test("the container keeps its own DATA_DIR, and reaches the host by name", () => {
    const { bot, worker } = composeServices("DATA_DIR=data\n");
    for (const { environment, extra_hosts } of [bot, worker]) {
      expect(environment.DATA_DIR).toBe("/data");
      expect(extra_hosts.join()).toMatch(/^host.docker.internal.host-gateway$/);
    }
  });

  test("what cannot work stops once, with the remedies, before the bot starts", async () => {
    const { settings, bot, worker } = composeServices(
      `WIKI_SNAPSHOT=${HOST_FILE}\nCHAT_BASE_URL=http://127.0.0.1:11434/v1\n`,
    );
    expect(settings.restart).toBe("no");
    for (const { depends_on } of [bot, worker]) {
      expect(depends_on.settings.condition).toBe("service_completed_successfully");
    }
    const { code, stderr } = await runCli(settings.command, { env: settings.environment });
    expect(code).toBe(2);
    expect(stderr).toMatch(
      /SNAPSHOT_DIR='\/home\/ann\/wikirace\/data\/snapshots'\nCHAT_BASE_URL .* host.docker.internal/,
    );
  });

  test.each(["k#9 $x", "C:\\new\\tea", "/home/o'neil/#1", 'say "hi"'])(
    "Compose reads the value %s as we write it",
    (value) => {
      expect(composeServices(envLine(["WIKI_PACK", value])).bot.environment.WIKI_PACK).toBe(value);
    },
  );
});

test("a host's path stands for the file of that name in the mounted folder", () => {
  const DATA_DIR = scratchFolder();
  mkdirSync(join(DATA_DIR, "snapshots"));
  writeFileSync(join(DATA_DIR, "snapshots/top.zim"), "");
  const env = {
    DATA_DIR,
    WIKI_SNAPSHOT: HOST_FILE,
    CHAT_BASE_URL: "http://host.docker.internal:11434",
    PUBLIC_URL: "http://localhost:3001",
  };
  const settings = inContainer(readSettings(env));
  expect(settings.WIKI_SNAPSHOT).toEqual([join(DATA_DIR, "snapshots/top.zim")]);
  expect(() => checkContainer(settings)).not.toThrow();
});

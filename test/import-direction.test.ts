import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

function lint(file, imported) {
  const project = mkdtempSync(join(tmpdir(), "wikirace-lint-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  copyFileSync(join(ROOT, "biome.json"), join(project, "biome.json"));
  mkdirSync(dirname(join(project, file)), { recursive: true });
  writeFileSync(join(project, file), `import { a } from "${imported}";\n\nexport const b = a;\n`);
  const biome = join(ROOT, "node_modules/.bin/biome");
  return spawnSync(biome, ["lint", "--vcs-enabled=false", file], {
    cwd: project,
    encoding: "utf8",
  });
}

it.each([
  ["core/a.ts", "../jobs/b.ts"],
  ["core/race/a.ts", "../../commands/b.ts"],
  ["core/race/a.ts", "../../bot/slack/b.ts"],
  ["core/a.ts", "ioredis"],
  ["jobs/a.ts", "../commands/b.ts"],
  ["jobs/wiki/a.ts", "../../bot/b.ts"],
  ["jobs/a.ts", "@slack/bolt"],
  ["commands/a.ts", "../bot/b.ts"],
  ["commands/a.ts", "discord.js"],
  ["bot/a.ts", "../test/stand-ins/b.ts"],
])("fails %s for importing %s", (file, imported) => {
  const { status, stderr } = lint(file, imported);
  expect(stderr).toContain("noRestrictedImports");
  expect(status).toBe(1);
});

it.each([
  ["bot/a.ts", "../commands/b.ts"],
  ["commands/a.ts", "../jobs/b.ts"],
  ["jobs/a.ts", "../core/race/b.ts"],
])("lets %s import %s", (file, imported) => {
  expect(lint(file, imported).status).toBe(0);
});

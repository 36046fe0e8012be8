import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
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

/** Each folder's own folders from the top down, as docs/architecture.md lists them. A star is the loose files. */
const INSIDE = {
  bot: "main.ts cli setup doctor wiring discord slack web own-redis *",
  jobs: "archive upgrade work delivery games runtime.ts metrics.ts queues.ts store redis *",
  core: "games standings racers course wiki models graph crawl reading cards * words",
};

it.each(Object.entries(INSIDE))("has no import that runs back up inside %s", (layer, listed) => {
  const order = listed.split(" ");
  const depthOf = (path: string) => {
    const [first, second] = path.split("/");
    if (second !== undefined) expect(order, `${layer}/${first} needs a place`).toContain(first);
    return order.indexOf(order.includes(first) ? first : "*");
  };
  const files = readdirSync(join(ROOT, layer), { recursive: true, encoding: "utf8" }).filter(
    (file) => /(?<!\.test)\.tsx?$/.test(file) && `${layer}/${file}` !== "jobs/runtime.ts",
  );
  const imports = files.flatMap((file) =>
    [...readFileSync(join(ROOT, layer, file), "utf8").matchAll(/"(\.\.?\/[^"]+\.tsx?)"/g)]
      .map(([, path]) => ({ file, imported: join(dirname(file), path) }))
      .filter(({ imported }) => !imported.startsWith("..")),
  );
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter(({ file, imported }) => depthOf(imported) < depthOf(file))).toEqual([]);
});

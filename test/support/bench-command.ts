import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, vi } from "vitest";
import { createProgram } from "../../bot/cli/program.ts";
import { readSettings } from "../../bot/settings.ts";
import { type Models, startModels } from "../stand-ins/models.ts";

// Importing this gives each test in a file its own model stand-ins and folder.

export let models: Models;
let folder: string;

/** Each test file calls this, since a worker loads this module only once for all of them. */
export function useBenchFolder() {
  beforeEach(async () => {
    models = await startModels();
    folder = mkdtempSync(join(tmpdir(), "wikirace-bench-"));
  });
  afterEach(async () => {
    rmSync(folder, { recursive: true });
    await models.close();
    expect(models.violations).toEqual([]);
  });
}

export const file = (name) => join(folder, name);
const jsonLines = (text) =>
  text.split("\n").flatMap((line) => (line.startsWith("{") ? JSON.parse(line) : []));
export const kept = (name = "out") => jsonLines(readFileSync(file(name), "utf8"));

/** Runs the command line in this process, on the practice wiki. "@name" is a file in the folder. */
export async function wikirace(words, env = models.env) {
  const [out, err] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, "write").mockReturnValue(true),
  );
  const text = (spy) => spy.mock.calls.map(([chunk]) => chunk).join("");
  let code: unknown;
  try {
    const program = createProgram(async (command) => {
      code = await command(readSettings(env));
    });
    const args = words.split(" ").map((word) => word.replace(/^@(.*)/, (_, name) => file(name)));
    await program.parseAsync(args, { from: "user" });
    return { code, stdout: text(out), stderr: text(err), json: jsonLines(text(out)) };
  } finally {
    vi.restoreAllMocks();
  }
}

/** From S, the way to T is two hops by Short and three by Long. */
export function pack(name = "pack", [short, long] = ["Short", "Long"]) {
  const links = [`S\t${long}`, `S\t${short}`, `${short}\tT`, `${long}\tFar`, "Far\tT", "T\tS"];
  mkdirSync(file(name), { recursive: true });
  writeFileSync(file(`${name}/links.tsv`), links.join("\n"));
  writeFileSync(file("pairs"), `start,target\n${"S,T\n".repeat(6)}`);
  models.route("S", short, "T");
  return { ...models.env, WIKI_PACK: file(name) };
}

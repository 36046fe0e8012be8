import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { spawnTethered } from "./tether.ts";

const inCheckout = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const TSX = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;

/** Node's arguments. The build starts sooner than the source, but only the test scripts make it fresh. */
export const THIS_PROGRAM = process.env.npm_lifecycle_event?.startsWith("test")
  ? [inCheckout("dist/bot/main.js")]
  : ["--import", TSX, inCheckout("bot/main.ts")];

export interface CliOptions {
  /** The only settings that the program sees. */
  env?: Record<string, string>;
  /** Files to put in its working folder, which is otherwise empty: ".env", "pairs.csv". */
  files?: Record<string, string | Buffer>;
  /** Node's arguments, to run another build or to load something first. */
  program?: string[];
}

/** Starts `wikirace`. `output` grows as it prints, and `exited` gives all of it. */
export function startCli(args: string[], options: CliOptions = {}) {
  const { env = {}, files = {}, program = THIS_PROGRAM } = options;
  const cwd = mkdtempSync(join(tmpdir(), "wikirace-"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const child = spawnTethered(process.execPath, [...program, ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const exited = once(child, "close").then(([code]) => {
    rmSync(cwd, { recursive: true, force: true });
    return { code: code as number | null, ...output };
  });
  return { child, output, exited };
}

/** Runs `wikirace` to its end. `json` parses stdout, a line at a time. */
export async function runCli(args: string[], options?: CliOptions) {
  const result = await startCli(args, options).exited;
  const json = () =>
    result.stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { ...result, json };
}

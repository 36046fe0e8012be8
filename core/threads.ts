import { extname } from "node:path";
import { Piscina } from "piscina";

/** A thread that has had nothing to do for this long ends, and its memory is freed. */
const IDLE_MS = 10 * 60_000;
/** ".js" once built. Tests and benchmarks run from source. */
const EXTENSION = extname(import.meta.url);

/** The address of a module, from its path without an extension. */
export function moduleAt(path: string, base: string): string {
  return new URL(path + EXTENSION, base).href;
}

/** Threads that run a module's exports. They start on demand, and never keep the process alive. */
export function threadPool(filename: string, maxThreads: number, workerData?: unknown): Piscina {
  return new Piscina({
    filename,
    workerData,
    minThreads: 0,
    maxThreads,
    idleTimeout: IDLE_MS,
    recordTiming: false,
    ...(EXTENSION === ".ts" && {
      execArgv: ["--import", new URL("./typescript-loader.mjs", import.meta.url).href],
    }),
  });
}

// A long page takes up to seconds to read, so it is read on a thread and the event loop stays free.

import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit from "p-limit";
import { moduleAt, threadPool } from "../threads.ts";
import type { ReadingResult, ReadingTask } from "./reading-worker.ts";
import { Unreadable } from "./unreadable.ts";

/** A second thread lets short pages pass a long one. Each costs some 40 MB while it lives. */
const THREADS = 2;
/** Several times what the largest page takes. Some crafted pages would take hours. */
const READING_MS = 30_000;
/** Even a crafted page of this many characters is read in place within a few milliseconds. */
export const SHORT_PAGE_LENGTH = 20_000;

/** Calls one of the module's exports on a thread. Fails with `Unreadable` as the export does. */
type ReadOffLoop = <Args extends unknown[], Result extends object | undefined>(
  read: (...args: Args) => Result,
  ...args: Args
) => Promise<Result>;

/** Each module has threads of its own, so that a slow site never delays a race's pages. */
export function readingThreads(module: string): ReadOffLoop {
  const pool = threadPool(moduleAt("./reading-worker", import.meta.url), THREADS);
  // A page's time starts when a thread is free for it.
  const inTurn = pLimit(THREADS);

  async function run(task: ReadingTask): Promise<ReadingResult> {
    // Copying a page to a thread takes as long as unzipping it just did. Work that follows I/O
    // is still in the same turn of the loop after one wait, so it takes two to let others in.
    await nextTurn();
    await nextTurn();
    const signal = AbortSignal.timeout(READING_MS);
    return pool.run(task, { signal }).catch((error: unknown) => {
      throw signal.aborted ? new Unreadable("too-large") : error;
    });
  }

  return async (read, ...args) => {
    const result = await inTurn(run, { module, name: read.name, args });
    if ("obstacle" in result) throw new Unreadable(result.obstacle, result.values);
    // The pieces are the JSON of what `read` returned.
    return (await assembled(result.pieces)) as ReturnType<typeof read>;
  };
}

/** Parses one piece in each turn of the event loop, and joins the slices of each list. */
async function assembled(pieces: readonly string[]): Promise<object | undefined> {
  if (pieces.length === 0) return undefined;
  const whole: Record<string, unknown> = {};
  for (const piece of pieces) {
    for (const [key, value] of Object.entries(JSON.parse(piece))) {
      const earlier = whole[key];
      whole[key] = Array.isArray(earlier) ? earlier.concat(value) : value;
    }
    await nextTurn();
  }
  return whole;
}

import { type Obstacle, Unreadable } from "../../reading/unreadable.ts";
import { moduleAt, threadPool } from "../../threads.ts";
import { WikiFileError } from "../disk/byte-source.ts";
import type { SharedTitles } from "../disk/title-table.ts";
import type { Page } from "../wiki.ts";
import type { PageBatch } from "./read-articles.ts";

/** What a thread reads: open files by their descriptors, and titles while there is no index. */
export interface ThreadFiles {
  readonly name: string;
  readonly zim: number;
  readonly index?: { readonly descriptor: number; readonly path: string };
  readonly titles?: SharedTitles;
}

/** What snapshot-worker.ts does. */
interface SnapshotTasks {
  batchTask(entries: Uint32Array): PageBatch;
  pageTask(article: number): Page;
  /** An `ArticleText` as JSON, which is taken in several times faster than its objects would be. */
  textTask(article: number): string;
}

export type TaskResult<T> =
  { readonly value: T } | { readonly fault: string } | { readonly obstacle: Obstacle };

interface SnapshotThreads {
  run<Name extends keyof SnapshotTasks>(
    name: Name,
    task: Parameters<SnapshotTasks[Name]>[0],
  ): Promise<ReturnType<SnapshotTasks[Name]>>;
  close(): Promise<void>;
}

/** Pages are unpacked and read off the event loop, since a long one takes over 100 ms. */
export function snapshotThreads(files: ThreadFiles, maxThreads: number): SnapshotThreads {
  const pool = threadPool(moduleAt("./snapshot-worker", import.meta.url), maxThreads, files);
  return {
    async run(name, task) {
      const result = await pool.run(task, { name });
      if ("fault" in result) throw new WikiFileError(result.fault);
      if ("obstacle" in result) throw new Unreadable(result.obstacle);
      return result.value;
    },
    close: () => pool.destroy(),
  };
}

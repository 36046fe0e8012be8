import { existsSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";

/** How far a long job has come, in the stage's own unit. A stage that cannot tell has no counts. */
export type OnProgress = (stage: string, done?: number, total?: number) => void;

const RENEW_MS = 5000;
const ABANDONED_MS = 30_000;
/** A stage with no counts lets no timer renew the lock. The longest is sorting all titles. */
const SILENT_STAGE_MS = 15 * 60_000;
const POLL_MS = 250;

/** Makes a file while no other process does, on any host. */
export async function withFileLock<T>(
  path: string,
  onProgress: OnProgress,
  work: (onProgress: OnProgress) => Promise<T>,
): Promise<T> {
  const lockfilePath = `${path}.locked`;
  // While this file is there, the holder is in a silent stage.
  const silent = `${path}.busy`;
  for (;;) {
    const stale = existsSync(silent) ? SILENT_STAGE_MS : ABANDONED_MS;
    const options = { lockfilePath, stale, update: RENEW_MS, realpath: false };
    const release = await lock(path, options).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ELOCKED") throw error;
    });
    if (release) {
      rmSync(silent, { force: true });
      return work((stage, done, total) => {
        if (total === undefined) writeFileSync(silent, "");
        onProgress(stage, done, total);
      }).finally(() => release().finally(() => rmSync(silent, { force: true })));
    }
    onProgress(`Waiting for the process that holds ${lockfilePath}`);
    await sleep(POLL_MS);
  }
}

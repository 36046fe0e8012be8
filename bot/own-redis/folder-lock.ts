import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { readdir, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Programs that start together each see the other and step back, so it takes a few turns. */
const TURNS = 8;
const LONGEST_PAUSE_MS = 120;
/** Programs of every version must see each other's claims, so this name cannot change. */
const CLAIM = /^pin-[\da-f]{6}$/;

interface FolderLock {
  release(): Promise<void>;
}

/**
 * Takes a folder for this process, unless another has it. A claim is a listening socket, which the
 * kernel silences however its process ends; a pid file could not tell a reused pid from a live one.
 * Each program claims first and looks for others afterwards, so two cannot both see none.
 */
export async function lockFolder(folder: string): Promise<FolderLock | undefined> {
  for (let turn = 0; turn < TURNS; turn++) {
    const own = join(folder, `pin-${randomBytes(3).toString("hex")}`);
    const server = createServer((caller) => caller.destroy());
    await once(server.listen(own).unref(), "listening");
    const release = (): Promise<void> => new Promise((done) => server.close(() => done()));

    const others = (await claimsIn(folder)).filter((claim) => claim !== own);
    if (!(await anyListens(others))) {
      await Promise.all(others.map((stale) => rm(stale, { force: true })));
      return { release };
    }
    await release();
    await sleep(randomInt(LONGEST_PAUSE_MS));
  }
  return undefined;
}

export async function isLocked(folder: string): Promise<boolean> {
  return anyListens(await claimsIn(folder));
}

/** A paused process with a full backlog answers EAGAIN, and it is still there. */
export function listens(socketPath: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(socketPath, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", (error: NodeJS.ErrnoException) => resolve(error.code === "EAGAIN"));
  });
}

async function claimsIn(folder: string): Promise<string[]> {
  const names = await readdir(folder);
  return names.filter((name) => CLAIM.test(name)).map((name) => join(folder, name));
}

async function anyListens(claims: readonly string[]): Promise<boolean> {
  return (await Promise.all(claims.map(listens))).includes(true);
}

import { chmod, mkdir } from "node:fs/promises";
import { connect } from "node:net";
import { dirname, resolve } from "node:path";
import type { Logger } from "pino";
import { InputError } from "../settings.ts";
import { isLocked, listens, lockFolder } from "./folder-lock.ts";
import { findRedis, launchRedis, type RedisProcess } from "./redis-process.ts";

/** What macOS allows, and four fewer than Linux. */
const LONGEST_SOCKET_PATH_BYTES = 103;
const LEFTOVER_STOPS_WITHIN_MS = 10_000;
const RESTARTS_PER_MINUTE = 5;

interface OwnRedis {
  /** The path of its socket. */
  readonly url: string;
  /** Call it last: Redis ignores the terminal's Ctrl-C so that the program can drain. */
  stop(): Promise<void>;
}

/**
 * Runs a Redis for this program alone, and resolves once it has loaded its data. One that dies is
 * restarted; `onLost` is called when that fails or keeps happening.
 */
export async function startOwnRedis(
  dataDir: string,
  log: Logger,
  onLost: () => void,
): Promise<OwnRedis> {
  const url = socketIn(dataDir);
  await makePrivateFolder(url);
  const lock = await lockFolder(dirname(url));
  if (!lock) {
    throw new InputError(
      `Another wikirace is using DATA_DIR ${dataDir}. Stop it, choose another DATA_DIR, ` +
        `or share its races with REDIS_URL=${url}`,
    );
  }
  try {
    if (await listens(url)) {
      log.warn("Stopping the Redis that an earlier run left behind.");
      await stopLeftover(url);
    }
    const binary = await findRedis();
    const stopRedis = await keepRunning(() => launchRedis(binary, url), log, onLost);
    return { url, stop: () => stopRedis().then(lock.release) };
  } catch (error) {
    await lock.release();
    throw error;
  }
}

/** The socket of the Redis of the program that is running in `dataDir`, if one is. */
export async function ownRedisUrl(dataDir: string): Promise<string | undefined> {
  const url = socketIn(dataDir);
  return (await listens(url)) && (await isLocked(dirname(url))) ? url : undefined;
}

function socketIn(dataDir: string): string {
  const path = resolve(dataDir, "redis", "redis.sock");
  const excess = Buffer.byteLength(path) - LONGEST_SOCKET_PATH_BYTES;
  if (excess > 0) {
    throw new InputError(
      `DATA_DIR ${dataDir} is too long to hold a socket. ` +
        `Choose a path that is ${excess} or more bytes shorter, or set REDIS_URL.`,
    );
  }
  // ioredis would read the rest of the path as options.
  if (path.includes("?")) throw new InputError("DATA_DIR should be a path with no “?” in it.");
  return path;
}

async function makePrivateFolder(socketPath: string): Promise<void> {
  const folder = dirname(socketPath);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await chmod(folder, 0o700);
  } catch (error) {
    throw new InputError(`DATA_DIR should be a folder that this user can write to. ${error}`);
  }
}

/** The connection closes when the process exits, and only then are its files free. */
function stopLeftover(url: string): Promise<void> {
  return new Promise((done, fail) => {
    const socket = connect(url).resume();
    socket.on("error", () => socket.destroy()).on("close", () => done());
    socket.setTimeout(LEFTOVER_STOPS_WITHIN_MS, () => {
      fail(new InputError(`The redis-server on ${url} will not stop. End it, and start again.`));
      socket.destroy();
    });
    socket.write("SHUTDOWN\r\n");
  });
}

/** Resolves, once Redis is ready, with the way to stop it for good. */
async function keepRunning(
  launch: () => RedisProcess,
  log: Logger,
  onLost: () => void,
): Promise<() => Promise<void>> {
  let redis = launch();
  let stopping = false;
  await redis.ready;

  async function restartOnDeath(): Promise<void> {
    let deaths: readonly number[] = [];
    for (;;) {
      const lastWords = await redis.ended;
      if (stopping) return;
      const now = performance.now();
      deaths = [...deaths.filter((at) => now - at < 60_000), now];
      if (deaths.length > RESTARTS_PER_MINUTE) throw new Error(`Redis keeps dying:\n${lastWords}`);
      log.warn({ lastWords }, "Redis died. Restarting it.");
      redis = launch();
      await redis.ready;
    }
  }
  restartOnDeath().catch((error: unknown) => {
    if (stopping) return;
    log.error({ err: error }, "Redis cannot be restarted.");
    onLost();
  });

  return () => {
    stopping = true;
    return redis.stop();
  };
}

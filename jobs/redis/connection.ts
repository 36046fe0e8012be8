import { isIP } from "node:net";
import { Redis, type RedisOptions } from "ioredis";

/** Discord and Slack want an answer within 3 s, so Redis gets less than that. */
const COMMAND_TIMEOUT_MS = 2000;

/** For work that no player waits on. A fork or a slow disk can stall Redis for many seconds. */
export const LONG_TIMEOUT_MS = 120_000;

export class RedisUnreachable extends Error {
  override readonly name = "RedisUnreachable";
}

/** Whether Redis itself answered with an error, as against not answering. */
export function isErrorReply(error: unknown): boolean {
  return error instanceof Error && error.name === "ReplyError";
}

export type RedisInfo = Readonly<Record<string, string | undefined>>;

/** The fields of INFO, which hosted Redis allows where it forbids CONFIG. */
export async function readInfo(redis: Redis): Promise<RedisInfo> {
  return Object.fromEntries((await redis.info()).split("\r\n").map((line) => line.split(":")));
}

/** Hosts that share an address are told apart by name (SNI), which Node sends only when told to. */
function tlsOptions(url: string): RedisOptions {
  if (!url.startsWith("rediss://")) return {};
  const host = new URL(url).hostname.replace(/^\[|\]$/g, "");
  // TLS allows no IP address as a name.
  return isIP(host) ? {} : { tls: { servername: host } };
}

/**
 * Sends all the commands of one turn of the event loop in one write, so that Redis syncs its file
 * once for them all. ioredis's own auto-pipelining costs more than it saves.
 */
function batchWrites(redis: Redis): void {
  const send = redis.sendCommand.bind(redis);
  redis.sendCommand = (...args) => {
    const { stream } = redis;
    if (stream?.writableCorked === 0) {
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    return send(...args);
  };
}

/** A connection that fails fast while Redis is away, and comes back by itself. */
export function connect(url: string, timeoutMs = COMMAND_TIMEOUT_MS): Promise<Redis> {
  return open(url, {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: timeoutMs,
    // A Redis that hangs, or a host that vanishes, closes nothing, and every command would wait.
    socketTimeout: timeoutMs,
  });
}

/** A connection that waits for Redis however long it is away, as BullMQ's workers need. */
export function connectPatiently(url: string): Promise<Redis> {
  return open(url, { maxRetriesPerRequest: null });
}

async function open(url: string, options: RedisOptions): Promise<Redis> {
  const redis = new Redis(url, {
    ...options,
    ...tlsOptions(url),
    lazyConnect: true,
    retryStrategy: (attempt) => Math.min(attempt * 100, 1000),
  });
  batchWrites(redis);
  // Each command reports its own failure. This is kept to explain a first connection that fails.
  let cause = "no answer";
  redis.on("error", (error: NodeJS.ErrnoException) => {
    cause = error.code ?? error.message;
  });
  try {
    await redis.connect();
    return redis;
  } catch {
    redis.disconnect();
    throw new RedisUnreachable(
      /^(NOAUTH|WRONGPASS)/.test(cause)
        ? "Redis wants another password. Put it in REDIS_URL, as in redis://:password@host:6379"
        : `Cannot reach Redis (${cause}). Start it, or correct REDIS_URL.`,
    );
  }
}

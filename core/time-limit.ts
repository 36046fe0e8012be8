import pTimeout from "p-timeout";

/**
 * Runs the work with a signal that aborts if it takes too long, or when `stop` does. In Node 20,
 * `AbortSignal.any` would leave a trace of every call on a worker's long-lived signal.
 */
export async function timeLimited<T>(
  ms: number,
  work: (signal: AbortSignal) => Promise<T>,
  stop?: AbortSignal,
): Promise<T> {
  stop?.throwIfAborted();
  const limit = new AbortController();
  const working = work(limit.signal);
  const abort = (): Promise<T> => {
    limit.abort();
    return working;
  };
  // The work is left to fail in its own way, so that a caller sees one kind of error from it.
  return pTimeout(working, { milliseconds: ms, signal: stop }).catch(abort);
}

/**
 * Runs the work with a signal that aborts if it takes too long, or when `stop` does. Node's own
 * outlive the work: `AbortSignal.timeout` goes on to build an error for nobody, and
 * `AbortSignal.any` leaves a trace of every call on a worker's long-lived signal.
 */
export async function timeLimited<T>(
  ms: number,
  work: (signal: AbortSignal) => Promise<T>,
  stop?: AbortSignal,
): Promise<T> {
  stop?.throwIfAborted();
  const limit = new AbortController();
  const abort = (): void => limit.abort();
  const timer = setTimeout(abort, ms);
  stop?.addEventListener("abort", abort);
  try {
    return await work(limit.signal);
  } finally {
    clearTimeout(timer);
    stop?.removeEventListener("abort", abort);
  }
}

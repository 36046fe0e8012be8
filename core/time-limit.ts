/**
 * Runs the work with a signal that aborts if it takes too long. `AbortSignal.timeout` outlives the
 * work: its timer goes on, and then builds an error for nobody, which a busy worker pays for.
 */
export async function timeLimited<T>(
  ms: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), ms);
  try {
    return await work(limit.signal);
  } finally {
    clearTimeout(timer);
  }
}

const SIGNS_OF_LIFE = ["keydown", "pointermove", "pointerdown", "scroll"];

/** Calls `listener` at every key, scroll and move of the pointer. Gives the way to stop. */
export function onActivity(listener: () => void): () => void {
  const stopped = new AbortController();
  for (const sign of SIGNS_OF_LIFE) {
    addEventListener(sign, listener, { signal: stopped.signal, passive: true });
  }
  return () => stopped.abort();
}

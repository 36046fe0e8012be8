import { LRUCache } from "lru-cache";

/** A modal belongs to the last thing done in it. What waits to redraw it for an earlier one stops. */
export interface Turns {
  /** A view's first turn. It is already over if the player acted before Slack said that it had opened. */
  first(view: string): AbortSignal;
  /** Ends a view's turn and begins another. The signal aborts when that one ends. */
  begin(view: string): AbortSignal;
  current(view: string): AbortSignal;
  end(view: string): void;
}

/** Without a reason, every abort would make an exception and its stack trace. */
const OVER = "The turn is over.";

export function createTurns(stopping: AbortSignal): Turns {
  const turns = new LRUCache<string, AbortController>({
    max: 20_000,
    dispose: (turn) => turn.abort(OVER),
  });
  stopping.addEventListener("abort", () => turns.clear());
  function begin(view: string): AbortSignal {
    if (stopping.aborted) return stopping;
    const turn = new AbortController();
    turns.set(view, turn);
    return turn.signal;
  }
  return {
    first: (view) => (turns.has(view) ? AbortSignal.abort() : begin(view)),
    begin,
    current: (view) => turns.get(view)?.signal ?? begin(view),
    end: (view) => void turns.delete(view),
  };
}

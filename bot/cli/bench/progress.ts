import { setMaxListeners } from "node:events";
import { SingleBar } from "cli-progress";
import { duration } from "../../../core/format.ts";
import { tell } from "../../terminal.ts";

const LINE_EVERY_MS = 2000;

interface Progress {
  step(): void;
  stop(): void;
}

/** A bar on a terminal, and a line now and then in a log. `describe` gives "3/10 raced". */
export function showProgress(total: number, describe: (done: number) => string): Progress {
  const startedAt = performance.now();
  let done = 0;
  let toldAt = startedAt;
  function words(): string {
    if (done === 0 || done >= total) return describe(done);
    const leftMs = ((performance.now() - startedAt) / done) * (total - done);
    return `${describe(done)} · about ${duration(Math.ceil(leftMs / 1000) * 1000)} left`;
  }
  // It draws nothing unless stderr is a terminal.
  const bar = new SingleBar({
    format: "[{bar}] {words}",
    barsize: 20,
    forceRedraw: true,
    linewrap: true,
    clearOnComplete: true,
  });
  bar.start(total, 0, { words: words() });
  return {
    step() {
      bar.update(++done, { words: words() });
      if (process.stderr.isTTY || done >= total || performance.now() - toldAt < LINE_EVERY_MS)
        return;
      toldAt = performance.now();
      tell(words());
    },
    stop() {
      bar.stop();
      tell(describe(done));
    },
  };
}

/** The first Ctrl-C ends the races and keeps the results. A second one ends the process. */
export function onInterrupt(): { readonly signal: AbortSignal; forget(): void } {
  const stopping = new AbortController();
  const forget = (): void => void process.off("SIGINT", stop).off("SIGTERM", stop);
  function stop(): void {
    forget();
    tell("Stopping, and keeping what is done.");
    stopping.abort();
  }
  process.on("SIGINT", stop).on("SIGTERM", stop);
  // Every call of every job listens to it.
  setMaxListeners(0, stopping.signal);
  return { signal: stopping.signal, forget };
}

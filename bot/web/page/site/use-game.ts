import { useEffect, useState } from "preact/hooks";
import type { BrowserView } from "../../wire.ts";
import { getOnce, routeTo } from "../shared/api.ts";

const POLL_MS = 1500;

/** A stream can die without a word, so one that is silent for this long is opened again. */
const SILENCE_MS = { atFirst: 3000, later: 30_000 };

interface LiveGame {
  readonly view?: BrowserView;
  readonly offline?: boolean;
}

/** A game's view, kept up to date. It is a new object only when something in it has changed. */
export function useGame(game: string, playerName?: string): LiveGame {
  const [view, setView] = useState<BrowserView>();
  const [offline, setOffline] = useState(false);
  useEffect(() => {
    const left = new AbortController();
    let shown = "";
    followGame(`api/games/${encodeURIComponent(game)}`, left.signal, (next) => {
      setOffline(!next);
      const json = JSON.stringify(next) ?? "";
      if (next && json !== shown) setView(next);
      shown = json;
      if (next?.done) left.abort();
    });
    return () => left.abort();
    // A game that is done sends nothing more, so it is read again to show a new name.
  }, [game, playerName]);
  return { view, offline };
}

/**
 * A browser opens six connections to a host at most, and a stream holds one. So only the tab that
 * was used last streams, and the others poll. So does a tab whose stream has failed, which is how
 * it learns why. `show` is given nothing while the server cannot be reached.
 */
function followGame(path: string, left: AbortSignal, show: (view?: BrowserView) => void): void {
  const tabs = new BroadcastChannel("wikirace-stream");
  let source: EventSource | undefined;
  let trustedUntil = 0;
  let inUse = false;
  let polling = false;

  function openStream(): void {
    if (source || left.aborted) return;
    source = new EventSource(routeTo(path));
    trustedUntil = Date.now() + SILENCE_MS.atFirst;
    source.onmessage = ({ data }) => {
      trustedUntil = Date.now() + SILENCE_MS.later;
      show(JSON.parse(data));
    };
    source.onerror = closeStream;
  }
  function closeStream(): void {
    source?.close();
    source = undefined;
  }
  async function poll(): Promise<void> {
    if (Date.now() > trustedUntil) closeStream();
    if (source || polling || document.hidden) return;
    polling = true;
    const view = await getOnce<BrowserView>(`${path}/view`).catch(() => undefined);
    polling = false;
    if (source || left.aborted) return;
    show(view);
    if (view && inUse) openStream();
  }
  function takeStream(): void {
    if (inUse) return;
    inUse = true;
    tabs.postMessage("taken");
    openStream();
  }

  tabs.onmessage = () => {
    inUse = false;
    closeStream();
  };
  for (const sign of ["focus", "pointerdown", "keydown"]) {
    addEventListener(sign, takeStream, { signal: left });
  }
  const timer = setInterval(poll, POLL_MS);
  left.addEventListener("abort", () => {
    clearInterval(timer);
    closeStream();
    tabs.close();
  });
  takeStream();
}

import { finished } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { HTTPException } from "hono/http-exception";
import { streamSSE } from "hono/streaming";
import { gameViewFor } from "../../commands/web/game-view.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { fail, type RequestContext } from "./context.ts";
import type { BrowserView } from "./wire.ts";
import { SERVER_WORDS as WORDS } from "./words.ts";

export const MAX_STREAMS = 100;

/** Proxies cut a connection that is silent for a minute or so. */
const HEARTBEAT_MS = 20_000;
const RECONNECT_MS = 1000;

/**
 * A change waits this long to be pushed. Whoever made it then has their next page first, and a
 * crowd's many changes become one view for each viewer.
 */
const GATHER_MS = 150;

export interface Streams {
  /** Pushes a game's view whenever it changes, until it is done. */
  push(c: RequestContext, game: string): Response;
  stop(): void;
}

export function createStreams(rt: Runtime): Streams {
  const open = new Set<AbortController>();

  return {
    push(c, id) {
      if (open.size >= MAX_STREAMS) fail(503, WORDS.tooManyPages);
      const ended = new AbortController();
      open.add(ended);
      return streamSSE(c, async (out) => {
        finished(c.env.outgoing, () => {
          open.delete(ended);
          ended.abort();
          out.abort();
        });
        let sent = { content: "", at: 0 };
        for await (const view of viewsOf(rt, c, id, ended.signal)) {
          const content = JSON.stringify(view, (name, value) => (name === "version" ? 0 : value));
          if (content === sent.content && rt.now() < sent.at + HEARTBEAT_MS) continue;
          await (content === sent.content
            ? out.write(":\n\n")
            : out.writeSSE({ data: JSON.stringify(view), retry: RECONNECT_MS }));
          if (view.done) return;
          sent = { content, at: rt.now() };
        }
      });
    },
    stop() {
      for (const stream of open) stream.abort();
    },
  };
}

/** A view at each change. It ends without Redis or a seat, and the page then polls and learns why. */
async function* viewsOf(
  rt: Runtime,
  c: RequestContext,
  id: string,
  ended: AbortSignal,
): AsyncGenerator<BrowserView> {
  let view: BrowserView | undefined;
  for (let watched = id; !ended.aborted; ) {
    for await (const _ of rt.changes.watch(watched, ended)) {
      if (view) await sleep(GATHER_MS);
      if (ended.aborted) return;
      try {
        view = await gameViewFor(rt, await c.var.viewer(), id);
      } catch (err) {
        if (!(err instanceof HTTPException))
          rt.log.warn({ race: id, err }, "could not show a game");
        return;
      }
      yield view;
      const was = watched;
      watched = changingPart(view) ?? id;
      if (watched !== was) break;
    }
  }
}

/** A match changes in its round while that runs, and a latecomer's race is one of their own. */
function changingPart(view: BrowserView): string | undefined {
  const part = "round" in view ? view.round : view;
  return part?.done === false ? part.game : undefined;
}

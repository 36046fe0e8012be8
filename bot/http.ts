import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import { isIPv6 } from "node:net";
import type { Adapter } from "./adapter.ts";
import { InputError, type Settings } from "./settings.ts";

interface Routes {
  /** Each part by name, and whether it works. */
  health(): Promise<Readonly<Record<string, boolean>>>;
  readonly metrics: RequestListener;
  /**
   * In order: the first whose prefix fits takes the request. The port opens before they start, and
   * a request waits for them, or a player who reloads during a restart would be told "Not found".
   */
  adapters(): Promise<readonly Adapter[]>;
}

interface Http {
  /** Where this machine reaches it. */
  readonly url: string;
  close(): void;
}

/** The process's one HTTP server. */
export async function listen({ HOST, PORT }: Settings, routes: Routes): Promise<Http> {
  const server = createServer(async (request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    if (path === "/healthz") {
      const parts = await routes.health();
      const ok = Object.values(parts).every(Boolean);
      return send(response, ok ? 200 : 503, "application/json", JSON.stringify({ ok, ...parts }));
    }
    if (path === "/metrics") return routes.metrics(request, response);
    const adapters = await routes.adapters();
    // Nothing would end a stream to someone who left meanwhile.
    if (request.socket.destroyed) return;
    const adapter = adapters.find(({ http }) => http && path.startsWith(http.prefix));
    if (adapter?.http) return adapter.http.handle(request, response);
    return send(response, 404, "text/plain", "Not found\n");
  });
  await once(server.listen(PORT, HOST), "listening").catch((error: NodeJS.ErrnoException) => {
    const fix =
      error.code === "EADDRINUSE" ? "Give each process its own PORT." : "Check HOST and PORT.";
    throw new InputError(`Cannot listen on ${HOST}:${PORT} (${error.code}). ${fix}`);
  });
  const address = server.address();
  const port = typeof address === "object" ? address?.port : PORT;
  const local = ["127.0.0.1", "0.0.0.0", "::"].includes(HOST);
  return {
    url: `http://${local ? "localhost" : isIPv6(HOST) ? `[${HOST}]` : HOST}:${port}`,
    close() {
      server.close().closeAllConnections();
    },
  };
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { "content-type": type, "cache-control": "no-store" }).end(body);
}

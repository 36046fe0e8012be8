import type { RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import type { Registry } from "prom-client";
import type { Access } from "./access.ts";
import { fail, type WebEnv } from "./context.ts";
import { SERVER_WORDS as WORDS } from "./words.ts";

/** Metrics tell what the operator spends, so they are as private as the page, on a worker too. */
export function serveMetrics(registry: Registry, access: Access): RequestListener {
  const app = new Hono<WebEnv>().get("/metrics", async (c) => {
    if (!access.admits(c)) fail(401, WORDS.needsToken);
    const headers = { "content-type": registry.contentType, "cache-control": "no-store" };
    return c.body(await registry.metrics(), 200, headers);
  });
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}

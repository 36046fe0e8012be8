import { isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import ipaddr from "ipaddr.js";
import type { Settings } from "../settings.ts";
import { fail, type RequestContext, type WebEnv } from "./context.ts";
import { SERVER_WORDS as WORDS } from "./words.ts";

const PROXY_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip|.*-(client|connecting)-ip)$/;

export function isLoopback(host: string): boolean {
  return host === "localhost" || (isIP(host) > 0 && ipaddr.process(host).range() === "loopback");
}

/** Whether a request came straight from this machine, as far as the request can show. */
export function isLocal(c: RequestContext): boolean {
  const { incoming } = c.env;
  const isProxied = Object.keys(incoming.headers).some((name) => PROXY_HEADER.test(name));
  return !isProxied && isLoopback(incoming.socket.remoteAddress ?? "") && isLoopback(hostOf(c));
}

/**
 * Another site can point a name of its own at this server. Where being local is enough, only our
 * names are answered. Where a token is needed, that site has none, and a proxy may use any name.
 */
export function checkHost({ HOST }: Settings, trustsLocal: boolean): MiddlewareHandler<WebEnv> {
  const names = ["localhost", HOST.toLowerCase()];
  return (c, next) =>
    !trustsLocal || isIP(hostOf(c)) || names.includes(hostOf(c))
      ? next()
      : fail(403, WORDS.unknownHost);
}

/** Refuses what another site's page makes a browser send. */
export function checkOrigin(
  { PUBLIC_URL }: Settings,
  trustsLocal: boolean,
): MiddlewareHandler<WebEnv> {
  const published = PUBLIC_URL && new URL(PUBLIC_URL).origin;
  return (c, next) => {
    const { host, origin, "sec-fetch-site": site = "none", "content-type": type } = c.req.header();
    const isDirect = [undefined, published, `http://${host}`, `https://${host}`].includes(origin);
    // A proxy may replace the Host header, or drop its port as Debian's nginx does.
    const isProxied = site === "same-origin" || origin?.replace(/^https?:\/\/|:\d+$/g, "") === host;
    const isOurs = isDirect || (isProxied && !trustsLocal);
    if (!isOurs || !["none", "same-origin"].includes(site)) fail(403, WORDS.otherSite);
    // No form can send this type, and another site's script would have to ask first.
    if (c.req.method === "POST" && !/^application\/json\s*(;|$)/i.test(type ?? "")) {
      fail(415, WORDS.notJson);
    }
    return next();
  };
}

function hostOf(c: RequestContext): string {
  return (c.req.header("host") ?? "")
    .toLowerCase()
    .replace(/:\d+$/, "")
    .replace(/^\[(.*)\]$/, "$1");
}

import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { answerQuery, Refusal } from "./wikipedia-api.ts";
import {
  type Content,
  contentOf,
  type Edition,
  inPath,
  normalise,
  redirectPage,
  type StandInArticle,
} from "./wikipedia-content.ts";

export type { StandInArticle };
export type RequestKind = "page" | "siteinfo" | "titles" | "backlinks" | "search";
export type WikipediaFault = "429" | "500" | "503" | "nonsense" | "silence";

export interface WikipediaOptions extends Edition {
  /** Other languages. The articles above are English, and no other language has a wiki. */
  languages?: Record<string, Edition>;
  latencyMs?: number;
  /** Enforces Wikimedia's limits, and turns the client's on. A number is the limit a minute. */
  rates?: boolean | number;
  /** Serves a redirect as MediaWiki 1.39 does: its own page, with status 200. */
  servesRedirectPages?: boolean;
}

export interface WikipediaRequest {
  readonly kind: RequestKind;
  /** The page, the titles with `|` between them, or the words searched for. */
  readonly title: string;
  readonly lang: string;
  readonly at: number;
  /** 0 until it is answered. */
  status: number;
}

interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: string;
}

/** Wikimedia asks for 20 to 60 s. One second keeps the tests short. */
const COME_BACK = { "retry-after": "1", "content-type": "text/plain" };
const TOO_MANY: Reply = { status: 429, headers: COME_BACK, body: "Too many requests" };
const FAULTS: Record<Exclude<WikipediaFault, "silence">, Reply> = {
  429: TOO_MANY,
  500: { status: 500, body: "Internal error" },
  503: { status: 503, headers: COME_BACK, body: "Service unavailable" },
  nonsense: { status: 200, body: '<html><body>{"query": [' },
};
/** Smaller answers are sent as they are, which keeps the stand-in out of load benchmarks. */
const GZIP_FROM_LENGTH = 4000;

const json = (status: number, value: object): Reply => ({
  status,
  headers: { "content-type": "application/json" },
  body: JSON.stringify(value),
});

/** Wikipedia's REST and Action APIs on loopback, as strict as Wikimedia about its clients. */
export async function startWikipedia(options: WikipediaOptions) {
  const english = contentOf(options);
  const others = Object.entries(options.languages ?? {});
  const editions = new Map([
    ["en", english],
    ...others.map(([l, e]) => [l, contentOf(e)] as const),
  ]);
  const perMinute = options.rates === true ? 200 : options.rates || undefined;
  const inFlight = new Set<WikipediaRequest>();
  const zipped = new Map<string, Buffer>();

  function limitPassed(now: number) {
    if (perMinute === undefined) return undefined;
    const within = (count: number, ms: number) => now - (wiki.requests.at(-count)?.at ?? 0) < ms;
    if (within(perMinute + 1, 60_000)) return `over ${perMinute} requests in a minute`;
    if (within(5, 1000)) return "5 requests in a second";
    if (inFlight.size > 3) return "over 3 requests in flight";
    const actions = [...inFlight].filter(({ kind }) => kind !== "page");
    return actions.length > 1 ? "2 Action API requests in flight" : undefined;
  }

  function refuse(why: string, reply: Reply) {
    wiki.violations.push(why);
    return reply;
  }

  function page(content: Content, encoded: string, etag: string | undefined): Reply {
    if (/\/|%20|\+/.test(encoded)) {
      return refuse(`a badly encoded title: ${encoded}`, json(404, { errorKey: "rest-no-match" }));
    }
    const asked = decodeURIComponent(encoded).replaceAll("_", " ");
    const moved = (status: number, to: string): Reply => ({
      status,
      headers: { location: `../${inPath(to)}/html` },
    });
    const redirect = content.redirects.get(asked);
    if (redirect !== undefined && options.servesRedirectPages) {
      const body = redirectPage(asked, redirect);
      return { status: 200, headers: { "content-type": "text/html; charset=utf-8" }, body };
    }
    if (redirect !== undefined) return moved(307, normalise(redirect));
    const found = content.page(asked);
    if (!found && normalise(asked) !== asked) return moved(301, normalise(asked));
    if (!found) return json(404, { errorKey: "rest-nonexistent-title", httpCode: 404 });
    const headers = { "content-type": "text/html; charset=utf-8", etag: found.etag };
    return etag === found.etag
      ? { status: 304, headers }
      : { status: 200, headers, body: found.html };
  }

  function query(content: Content, params: URLSearchParams): Reply {
    try {
      return json(200, answerQuery(content, params));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return refuse(`${error.message}: ${params}`, json(200, { error: { code: error.message } }));
    }
  }

  function send(incoming: IncomingMessage, response: ServerResponse, reply: Reply) {
    const { status, headers, body = "" } = reply;
    const zips = body.length > GZIP_FROM_LENGTH && incoming.headers["accept-encoding"] === "gzip";
    if (!zips || !headers?.etag) return response.writeHead(status, headers).end(body);
    if (!zipped.has(headers.etag)) zipped.set(headers.etag, gzipSync(body));
    response.writeHead(status, { ...headers, "content-encoding": "gzip" });
    return response.end(zipped.get(headers.etag));
  }

  const server = createServer({ keepAliveTimeout: 120_000 }, async (incoming, response) => {
    const { pathname, searchParams } = new URL(incoming.url ?? "", "http://127.0.0.1");
    const [, lang = "", title] =
      /^\/([^/]+)\/w\/(?:api\.php|rest\.php\/v1\/page\/(.+)\/html)$/.exec(pathname) ?? [];
    const request = { ...describe(title, searchParams), lang, at: Date.now(), status: 0 };
    wiki.requests.push(request);
    inFlight.add(request);
    response.once("close", () => inFlight.delete(request));
    const passed = limitPassed(request.at);
    const fault = await wiki.fault?.(request.kind, request.title);
    if (fault === "silence") return;

    function answer(): Reply {
      const agent = incoming.headers["user-agent"] ?? "";
      const content = editions.get(lang);
      if (!/^[\w-]+\/[\d.]+ \((\S+@\S+|https?:\S+)\)/.test(agent)) {
        return refuse(`no contact in the User-Agent: ${agent}`, { status: 403 });
      }
      if (passed) return refuse(passed, TOO_MANY);
      if (fault && fault !== "silence") return FAULTS[fault];
      if (!content) return { status: 404, body: "<h1>No such wiki</h1>" };
      if (title === undefined) return query(content, searchParams);
      return page(content, title, incoming.headers["if-none-match"]);
    }

    const latency = options.latencyMs ? sleep(options.latencyMs) : undefined;
    const reply = answer();
    await latency;
    request.status = reply.status;
    inFlight.delete(request);
    send(incoming, response, reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const wiki = {
    env: {
      WIKI_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/{lang}/w`,
      WIKI_CONTACT: "operator@example.org",
      // The client keeps the same margin as it does under Wikimedia's 200.
      ...(perMinute && { WIKI_REQUESTS_PER_MINUTE: `${Math.floor(perMinute * 0.9)}` }),
    } as Record<string, string>,
    requests: [] as WikipediaRequest[],
    /** Every request that Wikimedia would refuse or warn of. A test ends with none. */
    violations: [] as string[],
    /** Asked before each request is answered. */
    fault: undefined as
      | ((kind: RequestKind, title: string) => WikipediaFault | undefined | Promise<undefined>)
      | undefined,
    edit: english.edit,
    /** Renders and zips a page ahead of its request, for a benchmark that times the event loop. */
    prepare(title: string) {
      const found = english.page(title);
      if (found) zipped.set(found.etag, gzipSync(found.html));
    },
    async close() {
      server.closeAllConnections();
      await new Promise((closed) => server.close(closed));
    },
  };
  return wiki;
}

export type Wikipedia = Awaited<ReturnType<typeof startWikipedia>>;

function describe(page: string | undefined, params: URLSearchParams) {
  const as = (kind: RequestKind, title: string | null) => ({ kind, title: title ?? "" });
  if (page !== undefined) return as("page", decodeURIComponent(page).replaceAll("_", " "));
  if (params.has("meta")) return as("siteinfo", "");
  if (params.has("bltitle")) return as("backlinks", params.get("bltitle"));
  if (params.has("titles")) return as("titles", params.get("titles"));
  return as("search", params.get("gpssearch") ?? params.get("gsrsearch"));
}

import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Agent, type Dispatcher, request } from "undici";
import type { z } from "zod";
import { type Failure, retryAfterMs, ServiceError } from "../../service-error.ts";
import { timeLimited } from "../../time-limit.ts";
import type { Text } from "../../words/text.ts";
import type { Priority, Source } from "../wiki.ts";
import { WIKI_FAULT_WORDS as WORDS } from "../words.ts";
import type { Allowance, Api } from "./allowance.ts";

/** The longest articles are about 5 MB of HTML. */
const MAX_ANSWER_BYTES = 32_000_000;
/** Each chunk is a trip to another thread, and at zlib's 16 KB a long article spends 30 ms on them. */
const UNZIP_BYTES = 512 * 1024;
/** A longer wait for the allowance is the caller's, so that a board can say what is going on. */
const SHORT_WAIT_MS = 3000;
/** For a 429 that names no time. */
const DEFAULT_HOLD_MS = 5000;

/** A request's priority, and whether it fails at once when the allowance has no room. */
export interface Asker {
  readonly priority: Priority;
  readonly neverWaits?: boolean;
}

export interface WikiResponse {
  readonly status: number;
  readonly body: Buffer;
  header(name: string): string | undefined;
}

interface ConnectionSetting {
  /** The folder that holds api.php and rest.php. */
  readonly base: string;
  readonly source: Source;
  readonly userAgent: string;
  readonly timeoutMs: number;
  readonly dispatcher: Dispatcher;
  readonly allowance: Allowance;
  readonly onLimited: () => void;
}

/** Requests to one wiki, each within the allowance. Every failure is a `ServiceError`. */
export interface Connection {
  /** Gives any answer but a 429, a 5xx, a 401 or a 403. */
  get(api: Api, url: string, asker: Asker, etag?: string): Promise<WikiResponse>;
  query<T>(params: Readonly<Record<string, string>>, shape: z.ZodType<T>, asker: Asker): Promise<T>;
  garbled(): ServiceError;
  notAWiki(): ServiceError;
}

/** The allowance had no room at this priority. It may have some at a higher one. */
export class NoRoom extends ServiceError {}

/** Connections outlive a player's pause for thought, since a new one costs two round trips. */
export function warmConnections(): Dispatcher {
  return new Agent({ keepAliveTimeout: 60_000, maxResponseSize: MAX_ANSWER_BYTES });
}

/** The Action API's codes for trouble that passes. */
const TRANSIENT_CODES =
  /^(ratelimited|maxlag|readonly|internal_api_error|.*(timeout|too-busy|backend))/i;

export function connectToWiki(setting: ConnectionSetting): Connection {
  const { base, allowance } = setting;
  const named = { kind: setting.source.kind, wiki: setting.source.name };
  const failure = (text: Text, how: Omit<Failure, "service">): ServiceError =>
    new ServiceError(text, { service: "wiki", ...how });
  const garbled = (): ServiceError => failure(WORDS.garbled(named), { transient: true });
  const notAWiki = (): ServiceError => {
    const { host, pathname } = new URL(base);
    return failure(WORDS.notAWiki({ address: host + pathname }), { transient: false });
  };
  let hasAnswered = false;

  async function send(url: string, signal: AbortSignal, etag?: string): Promise<WikiResponse> {
    try {
      const { statusCode, headers, body } = await request(url, {
        dispatcher: setting.dispatcher,
        signal,
        headers: {
          "user-agent": setting.userAgent,
          "accept-encoding": "gzip",
          "if-none-match": etag,
        },
      });
      hasAnswered = true;
      const sent = Buffer.from(await body.arrayBuffer());
      const bytes =
        headers["content-encoding"] === "gzip" && sent.length > 0
          ? await promisify(gunzip)(sent, {
              maxOutputLength: MAX_ANSWER_BYTES,
              chunkSize: UNZIP_BYTES,
            })
          : sent;
      const header = (field: string): string | undefined => headers[field]?.toString();
      return { status: statusCode, body: bytes, header };
    } catch (error) {
      if (signal.aborted) throw failure(WORDS.silent(named), { transient: true });
      const code = error instanceof Error && "code" in error ? String(error.code) : "UNKNOWN";
      // A host that has answered before and no longer resolves means that our network is down.
      if (code === "ENOTFOUND" && !hasAnswered) throw notAWiki();
      throw failure(WORDS.unreachable({ ...named, code }), { transient: true });
    }
  }

  async function check({ status, header }: WikiResponse): Promise<void> {
    const askedMs = retryAfterMs(header("retry-after"));
    if (status === 429 || (status === 503 && askedMs !== undefined)) {
      if (status === 429) setting.onLimited();
      const holdMs = askedMs ?? DEFAULT_HOLD_MS;
      await allowance.hold(holdMs);
      const how = { transient: true, status, retryAfterMs: holdMs };
      throw failure(WORDS.slowDown(named), how);
    }
    if (status >= 500 || status === 408) {
      throw failure(WORDS.trouble({ ...named, code: status }), { transient: true, status });
    }
    if (status === 401 || status === 403) {
      throw failure(WORDS.forbidden({ ...named, code: status }), { transient: false, status });
    }
  }

  const get: Connection["get"] = async (api, url, { priority, neverWaits }, etag) => {
    const turn = await allowance.turn(api, priority, neverWaits ? 0 : SHORT_WAIT_MS);
    if (!("release" in turn)) {
      throw new NoRoom(WORDS.allowanceUsed(named), { service: "wiki", transient: true, ...turn });
    }
    try {
      const answer = await timeLimited(setting.timeoutMs, (signal) => send(url, signal, etag));
      // A 429's hold must be in place before the turn passes to someone else.
      await check(answer);
      return answer;
    } finally {
      await turn.release();
    }
  };

  const query: Connection["query"] = async (params, shape, asker) => {
    const all = { action: "query", format: "json", formatversion: "2", ...params };
    const answer = await get("action", `${base}/api.php?${new URLSearchParams(all)}`, asker);
    if (answer.status !== 200) throw notAWiki();
    let json: { error?: { code?: unknown } } | null;
    try {
      json = JSON.parse(answer.body.toString());
    } catch {
      throw garbled();
    }
    if (json?.error) {
      const code = String(json.error.code)
        .replace(/[^\w-]/g, "")
        .slice(0, 60);
      const transient = TRANSIENT_CODES.test(code);
      const refusal = transient ? WORDS.refusedForNow : WORDS.refused;
      throw failure(refusal({ ...named, code }), { transient });
    }
    const parsed = shape.safeParse(json);
    if (!parsed.success) throw garbled();
    return parsed.data;
  };

  return { get, query, garbled, notAWiki };
}

import { CookieJar } from "tough-cookie";
import { type Dispatcher, fetch, type Response } from "undici";
import { Unreadable } from "../reading/unreadable.ts";
import { webAddress } from "../reading/web-address.ts";

export const MAX_PAGE_BYTES = 10_000_000;

/** RFC 9309 asks for at least five on the way to robots.txt. */
export const MAX_REDIRECTS = 5;

export interface Client {
  readonly dispatcher: Dispatcher;
  readonly userAgent: string;
  /** For one download, with its redirects. */
  readonly timeoutMs: number;
}

export interface Wanted {
  /** Counted after decompression. */
  readonly maxBytes: number;
  /** Whether a body of this media type is worth reading. */
  readonly reads?: (type: string) => boolean;
  /** Asked before each request, redirects included. It throws `Unreadable` to forbid one. */
  readonly permit?: (url: string) => Promise<void>;
  /** Those of the download that led to this one. By default there are none to begin with. */
  readonly cookies?: CookieJar | undefined;
}

export interface Download {
  /** After redirects. */
  readonly url: string;
  readonly status: number;
  readonly type: string;
  /** As the Content-Type header declares it. */
  readonly charset: string | undefined;
  /** The Refresh header. */
  readonly refresh: string | undefined;
  readonly cookies: CookieJar;
  /** Empty unless the status is a success. */
  readonly body: Buffer;
  /** Whether the body went on past `maxBytes`. */
  readonly cut: boolean;
}

/** One GET, within caps on time, redirects and size. It fails only with `Unreadable`. */
export async function download(client: Client, start: string, wanted: Wanted): Promise<Download> {
  await wanted.permit?.(start);
  const signal = AbortSignal.timeout(client.timeoutMs);
  try {
    return await followRedirects(client, start, wanted, signal);
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    if (cause instanceof Unreadable) throw cause;
    if (signal.aborted) throw new Unreadable("too-slow", { limit: client.timeoutMs });
    const errorCode = cause instanceof Error && "code" in cause ? String(cause.code) : undefined;
    throw new Unreadable("unreachable", { errorCode });
  }
}

async function followRedirects(
  { dispatcher, userAgent }: Client,
  start: string,
  wanted: Wanted,
  signal: AbortSignal,
): Promise<Download> {
  const cookies = wanted.cookies ?? new CookieJar(undefined, { looseMode: true });
  const always = { "user-agent": userAgent, accept: "text/html, text/*;q=0.9, */*;q=0.1" };
  for (let url = start, redirects = 0; ; redirects++) {
    const cookie = await cookies.getCookieString(url);
    const headers = cookie ? { ...always, cookie } : always;
    const response = await fetch(url, { dispatcher, headers, signal, redirect: "manual" });
    for (const set of response.headers.getSetCookie()) {
      await cookies.setCookie(set, url, { ignoreError: true });
    }
    const head = { url, cookies, ...headOf(response) };
    if (response.ok && (wanted.reads?.(head.type) ?? true)) {
      return { ...head, ...(await readUpTo(response, wanted.maxBytes)) };
    }
    await response.body?.cancel();
    if (response.ok) throw new Unreadable("not-text", { mediaType: head.type || undefined });

    const location = head.status < 400 && response.headers.get("location");
    if (!location) return { ...head, body: Buffer.alloc(0), cut: false };
    if (redirects === MAX_REDIRECTS) {
      throw new Unreadable("too-many-redirects", { limit: MAX_REDIRECTS });
    }
    const next = webAddress(location, url);
    if (!next) throw new Unreadable("off-site");
    await wanted.permit?.(next);
    url = next;
  }
}

function headOf({
  status,
  headers,
}: Response): Pick<Download, "status" | "type" | "charset" | "refresh"> {
  const contentType = headers.get("content-type") ?? "";
  return {
    status,
    type: /^[\w.+-]{1,40}\/[\w.+-]{1,80}/.exec(contentType)?.[0].toLowerCase() ?? "",
    charset: /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType)?.[1],
    refresh: headers.get("refresh") ?? undefined,
  };
}

async function readUpTo(response: Response, max: number): Promise<Pick<Download, "body" | "cut">> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > max) break;
  }
  return { body: Buffer.concat(chunks, Math.min(bytes, max)), cut: bytes > max };
}

import { Agent, type Dispatcher, request } from "undici";

/** Node drops an idle connection after 4 s, and a new one costs the next hop a TLS handshake. */
export const KEEP_ALIVE_MS = 55_000;

/**
 * The part of `fetch` that the AI SDK uses: a request of text, and its whole answer.
 * undici's own `fetch` takes twice the CPU for a call, on its streams, and the load benchmark shows it.
 */
export function keepAliveFetch(): typeof fetch {
  const dispatcher = new Agent({ keepAliveTimeout: KEEP_ALIVE_MS });
  return async (url, { method, headers, body, signal } = {}) => {
    try {
      const options = {
        dispatcher,
        method,
        signal,
        headers: new Headers(headers),
        body: body ? String(body) : null,
      };
      const answer = await request(String(url), options);
      const bytes = await answer.body.bytes();
      return new Response(bytes.byteLength > 0 ? streamOf(bytes) : null, {
        status: answer.statusCode,
        headers: headersOf(answer),
      });
    } catch (cause) {
      // The SDK knows a network failure by this name and shape.
      throw new TypeError("fetch failed", { cause });
    }
  };
}

export function headersOf({ headers }: Dispatcher.ResponseData): [string, string][] {
  return Object.entries(headers).map(([name, value]) => [name, `${value}`]);
}

/** Given the bytes themselves, a Response would copy them into a costlier kind of stream. */
function streamOf(bytes: Uint8Array): ReadableStream<Uint8Array> {
  return new ReadableStream({
    start(stream): void {
      stream.enqueue(bytes);
      stream.close();
    },
  });
}

import { type Dispatcher, request } from "undici";

/**
 * The part of `fetch` that the AI SDK uses: a JSON post and its whole answer. Node's own `fetch`
 * spends more on its streams than a hop spends on everything else.
 */
export function lightFetch(dispatcher: Dispatcher): typeof fetch {
  return async (url, { method, headers, body, signal } = {}) => {
    try {
      const options = {
        dispatcher,
        method,
        signal,
        headers: new Headers(headers),
        body: String(body),
      };
      const answer = await request(String(url), options);
      const fields = Object.entries(answer.headers).map(([name, value]): [string, string] => [
        name,
        `${value}`,
      ]);
      const bytes = await answer.body.arrayBuffer();
      return new Response(bytes.byteLength > 0 ? bytes : null, {
        status: answer.statusCode,
        headers: fields,
      });
    } catch (cause) {
      // The SDK knows a network failure by this name and shape.
      throw new TypeError("fetch failed", { cause });
    }
  };
}

import type { FetchFunction } from "@slack/web-api";
import { Agent, request } from "undici";
import { timeLimited } from "../../core/time-limit.ts";
import { headersOf, KEEP_ALIVE_MS } from "../keep-alive-fetch.ts";

export const TIMEOUT_MS = 10_000;

/** How Slack's SDKs send, with a time limit. They ask for no `Response`, whose streams are costly. */
export function slackFetch(): FetchFunction {
  const dispatcher = new Agent({ keepAliveTimeout: KEEP_ALIVE_MS });
  return (url, { method, headers, body } = {}) =>
    timeLimited(TIMEOUT_MS, async (signal) => {
      const sent = { dispatcher, method, headers, signal, body: body ? String(body) : null };
      const answer = await request(url, sent);
      const text = await answer.body.text();
      return {
        ok: answer.statusCode < 300,
        status: answer.statusCode,
        statusText: "",
        url: String(url),
        headers: new Headers(headersOf(answer)),
        text: async () => text,
        json: async () => JSON.parse(text),
        arrayBuffer: () => new Blob([text]).arrayBuffer(),
      };
    });
}

import { request } from "undici";
import { z } from "zod";
import { retryAfterMs } from "../../core/service-error.ts";
import { timeLimited } from "../../core/time-limit.ts";
import type { Settings } from "../settings.ts";

/** Short enough for a stopping worker to see its last call out. */
const TIMEOUT_MS = 5000;

/** Discord asks for this shape, and its edge may block any other. */
const USER_AGENT = "DiscordBot (wikirace, 1)";

/** Discord's code for a body that breaks one of its rules. */
export const BAD_FORM = 50_035;

export interface DiscordResponse {
  /** 0 when no whole answer came. */
  readonly status: number;
  /** Undefined when it is not JSON. */
  readonly body: unknown;
  /** Discord's own error code. */
  readonly code?: number | undefined;
  /** How long this route is rate-limited: by a 429, or because this call was its last for now. */
  readonly waitMs?: number | undefined;
}

export type HttpMethod = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
export type DiscordRest = (
  method: HttpMethod,
  path: string,
  body?: unknown,
) => Promise<DiscordResponse>;

const Refusal = z.object({ code: z.number().optional(), retry_after: z.number().optional() });

/** One attempt a call, and it never throws. discord.js's client would queue, sleep and retry. */
export function discordRest(settings: Settings): DiscordRest {
  const identity = { authorization: `Bot ${settings.DISCORD_TOKEN}`, "user-agent": USER_AGENT };
  return (method, path, sent) =>
    timeLimited(TIMEOUT_MS, async (signal): Promise<DiscordResponse> => {
      const response = await request(`${settings.DISCORD_API_URL}/v10${path}`, {
        method,
        headers: sent ? { ...identity, "content-type": "application/json" } : identity,
        body: sent ? JSON.stringify(sent) : null,
        signal,
      });
      const body: unknown = await response.body.json().catch(() => undefined);
      const refusal = response.statusCode >= 400 ? Refusal.safeParse(body).data : undefined;
      const header = (name: string): string | undefined => response.headers[name]?.toString();
      const spent = header("x-ratelimit-remaining") === "0";
      const wait =
        refusal?.retry_after?.toString() ??
        header("retry-after") ??
        (spent ? header("x-ratelimit-reset-after") : undefined);
      return { status: response.statusCode, body, code: refusal?.code, waitMs: retryAfterMs(wait) };
    }).catch(() => ({ status: 0, body: undefined }));
}

export function succeeded({ status }: DiscordResponse): boolean {
  return status >= 200 && status < 300;
}

export function describeResponse({ status, code }: DiscordResponse): string {
  if (status === 0) return "Discord did not answer";
  if (status < 300) return "Discord's answer made no sense";
  return `Discord answered ${status}${code ? ` (error ${code})` : ""}`;
}

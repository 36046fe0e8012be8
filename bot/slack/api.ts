import { WebClient, type WebClientOptions } from "@slack/web-api";
import type { Redis } from "ioredis";
import pTimeout from "p-timeout";
import { Agent, fetch } from "undici";
import { z } from "zod";
import { slackInstallations } from "../../jobs/store/slack-installations.ts";
import type { Settings } from "../settings.ts";
import { SlackError, slackError } from "./errors.ts";
import { SILENT } from "./log.ts";

/** Redis queues commands while it is down, and a trigger cannot wait for it. */
const TOKEN_WAIT_MS = 2000;

export const TIMEOUT_MS = 10_000;

/** Node drops an idle connection after 4 s, and a new one costs a click a TLS handshake. */
const KEEP_ALIVE_MS = 55_000;

const Anything = z.object({});
const Shown = z.object({ view: z.object({ id: z.string(), hash: z.string() }) });
const Label = z.object({ event_payload: z.object({ label: z.unknown().optional() }).nullish() });
const History = z.object({
  messages: z.array(z.object({ ts: z.string(), metadata: Label.nullish() })),
  response_metadata: z.object({ next_cursor: z.string().optional() }),
});
const Member = z.object({
  is_admin: z.boolean().optional(),
  is_owner: z.boolean().optional(),
  locale: z.string().optional(),
  profile: z.object({ display_name: z.string().optional(), real_name: z.string().optional() }),
});
const Channel = z.object({ is_member: z.boolean().optional() });

/** Every method that the bot calls for a workspace: the scopes it needs, and what we read of it. */
const METHODS = {
  "auth.test": { scopes: [], answer: z.object({ team_id: z.string() }) },
  "chat.postMessage": { scopes: ["chat:write"], answer: z.object({ ts: z.string() }) },
  "chat.update": { scopes: ["chat:write"], answer: Anything },
  "chat.delete": { scopes: ["chat:write"], answer: Anything },
  "conversations.history": { scopes: ["channels:history", "groups:history"], answer: History },
  "conversations.replies": { scopes: ["channels:history", "groups:history"], answer: History },
  "conversations.info": {
    scopes: ["channels:read", "groups:read"],
    answer: z.object({ channel: Channel }),
  },
  "users.info": { scopes: ["users:read"], answer: z.object({ user: Member }) },
  "views.open": { scopes: [], answer: Shown },
  "views.update": { scopes: [], answer: Shown },
  "views.publish": { scopes: [], answer: Anything },
  "usergroups.users.list": {
    scopes: ["usergroups:read"],
    answer: z.object({ users: z.array(z.string()) }),
  },
  "conversations.open": {
    scopes: ["im:write"],
    answer: z.object({ channel: z.object({ id: z.string() }) }),
  },
  "files.getUploadURLExternal": {
    scopes: ["files:write"],
    answer: z.object({ upload_url: z.url(), file_id: z.string() }),
  },
  "files.completeUploadExternal": { scopes: ["files:write"], answer: Anything },
};
type Method = keyof typeof METHODS;
type Answer<M extends Method> = z.infer<(typeof METHODS)[M]["answer"]>;

export const SCOPES: readonly string[] = [
  ...new Set(["commands", ...Object.values(METHODS).flatMap(({ scopes }) => scopes)]),
];

/** The scopes that the bot can do without, and what each adds. */
export const OPTIONAL_SCOPES: Readonly<Record<string, string>> = {
  "usergroups:read": "user groups as hosts",
  "im:write": "a direct message for an export",
  "files:write": "an export's file",
};

/** One attempt at a method, with the workspace's token. It fails with a `SlackError`. */
export type SlackApi = <M extends Method>(
  workspace: string,
  method: M,
  args: Readonly<Record<string, unknown>>,
) => Promise<Answer<M>>;

/** Left to itself, the SDK repeats a post whose answer was lost, and one 429 pauses every call. */
export function clientOptions(settings: Settings): WebClientOptions {
  const dispatcher = new Agent({ keepAliveTimeout: KEEP_ALIVE_MS });
  return {
    slackApiUrl: settings.SLACK_API_URL,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    fetch: (url, init) =>
      fetch(url, {
        ...init,
        // Only the SDK's own upload has any other kind of body, and files.ts does without it.
        body: init?.body?.toString(),
        dispatcher,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      }),
    maxRequestConcurrency: Number.POSITIVE_INFINITY,
    logger: SILENT,
  };
}

export function slackApi(settings: Settings, redis: Redis): SlackApi {
  const client = new WebClient(undefined, clientOptions(settings));
  const installations = slackInstallations(redis);

  async function storedToken(workspace: string): Promise<string | undefined> {
    if (!settings.SLACK_CLIENT_ID) return undefined;
    const reading = installations.token(workspace).then((token) => ({ token }));
    const stored = await pTimeout(reading, { milliseconds: TOKEN_WAIT_MS, message: false }).catch(
      () => undefined,
    );
    if (!stored) throw new SlackError("limited", "Redis did not give the token", TOKEN_WAIT_MS);
    return stored.token;
  }

  return async (workspace, method, args) => {
    const token = (await storedToken(workspace)) ?? settings.SLACK_BOT_TOKEN;
    if (!token) throw new SlackError("shut-out", "the app is not installed");
    try {
      const answer = await client.apiCall(method, { ...args, token });
      // TypeScript does not tie the schema that a key picks to the type that it picks.
      return METHODS[method].answer.parse(answer) as Answer<typeof method>;
    } catch (error) {
      throw slackError(error);
    }
  };
}

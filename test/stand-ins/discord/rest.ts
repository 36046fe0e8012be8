import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import type { CallKind, Fault } from "../../support/platform.ts";
import { schemaFaults } from "./openapi.ts";
import { createRates, tooMany } from "./rates.ts";
import {
  APP_ID,
  BOT,
  type DiscordRoute,
  type DiscordState,
  malformed,
  type Payload,
  type RouteResponse,
  refusal,
  SERVER_ERROR,
  type SlashCommand,
  TOKEN,
} from "./state.ts";
import { commandFaults } from "./violations.ts";

const CALL_KINDS: Record<string, CallKind | "history"> = {
  "GET /channels/{channel_id}/messages": "history",
  "POST /channels/{channel_id}/messages": "post",
  "PATCH /channels/{channel_id}/messages/{message_id}": "edit",
  "DELETE /channels/{channel_id}/messages/{message_id}": "remove",
};

/** The answers given in place of doing the work. Status 0 is no answer at all. */
const FAULTS: Partial<Record<Fault, RouteResponse>> = {
  429: tooMany(200),
  500: SERVER_ERROR,
  nonsense: { status: 200, body: "<html>Hello</html>" },
  silence: { status: 0 },
  rejected: refusal(400, 200_000, "Message was blocked by automatic moderation"),
};

interface RestOptions {
  readonly rates: boolean;
  fault(kind: CallKind | "history", channel: string): Fault | undefined;
}

export function restListener(state: DiscordState, routes: DiscordRoute[], options: RestOptions) {
  const limited = createRates();
  const patterns = routes.map((route) => ({
    route,
    pattern: new RegExp(
      `^${route.operation.replace(" ", " /api/v10").replace(/{\w+}/g, "([^/]+)")}$`,
    ),
  }));

  function work(
    route: DiscordRoute,
    ids: string[],
    request: IncomingMessage,
    { json, body, uploads }: Sent,
    url: URL,
  ) {
    const faults = [
      ...(request.headers["user-agent"]?.startsWith("DiscordBot (") ? [] : ["a bad User-Agent"]),
      ...(!json ? ["a body that is not JSON"] : []),
      ...(body && state.validate ? schemaFaults(route.operation, body) : []),
    ];
    return (
      malformed(state, faults) ??
      route.handle(ids, uploads ? { ...body, uploads } : body, url.searchParams)
    );
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const bytes = await buffer(request).catch(() => undefined);
    if (bytes === undefined) return;
    const sent = await readBody(bytes, request.headers["content-type"] ?? "");
    if (state.down === "api") return write(response, { status: 503, body: "<html>Down</html>" });
    const url = new URL(request.url ?? "", "http://127.0.0.1");
    const line = `${request.method} ${decodeURIComponent(url.pathname)}`;
    const { route, pattern } = patterns.find((one) => one.pattern.test(line)) ?? {};
    if (!route || !pattern) {
      state.violations.push(`no such route: ${line}`);
      return write(response, refusal(404, 0, "404: Not Found"));
    }
    const byToken = !/ \/(interactions|webhooks)\//.test(route.operation);
    if (byToken && request.headers.authorization !== `Bot ${TOKEN}`) {
      return write(response, refusal(401, 0, "401: Unauthorized"));
    }
    const ids = line.match(pattern)?.slice(1) ?? [];
    const kind = CALL_KINDS[route.operation];
    const fault = kind && options.fault(kind, ids[0] ?? "");
    const run = () => work(route, ids, request, sent, url);
    const answer =
      (fault && FAULTS[fault]) ??
      (byToken && options.rates ? limited(route.operation, ids[0] ?? "", run) : run());
    if (kind && kind !== "history") {
      const room = state.rooms.get(ids[0] ?? "");
      const where = { space: room?.guild ?? "", channel: ids[0] ?? "" };
      state.calls.push({ kind, ...where, status: answer.status, at: state.now() });
    }
    if (fault === "lost") response.destroy();
    else if (answer.status !== 0) write(response, answer);
  }

  return (request: IncomingMessage, response: ServerResponse) => {
    serve(request, response).catch((error) =>
      write(response, malformed(state, [`an unreadable request: ${error}`]) ?? { status: 400 }),
    );
  };
}

interface Sent {
  /** Whether the body, if there is one, is JSON. */
  readonly json: boolean;
  readonly body?: object;
  readonly uploads?: Payload["uploads"];
}

/** Files come as `files[n]` beside `payload_json`, whose `attachments` name each by its n. */
async function readBody(bytes: Buffer, type: string): Promise<Sent> {
  if (bytes.length === 0) return { json: true };
  if (type.startsWith("application/json")) return { json: true, body: JSON.parse(String(bytes)) };
  if (!type.startsWith("multipart/form-data")) return { json: false };
  const form = await new Response(new Uint8Array(bytes), {
    headers: { "content-type": type },
  }).formData();
  const body = JSON.parse(String(form.get("payload_json")));
  const uploads = (body.attachments ?? []).map(async ({ id }: { id: string }) => {
    const file = form.get(`files[${id}]`);
    if (!(file instanceof File)) throw new Error(`no file for attachment ${id}`);
    return { name: file.name, content: Buffer.from(await file.arrayBuffer()).toString() };
  });
  return { json: true, body, uploads: await Promise.all(uploads) };
}

function write(response: ServerResponse, { status, body, headers, after }: RouteResponse) {
  const html = typeof body === "string";
  if (body) response.setHeader("content-type", html ? "text/html" : "application/json");
  // "close" also comes when the bot has died since asking, and what it showed stays shown.
  if (after) response.once("close", after);
  response.writeHead(status, headers).end(html ? body : JSON.stringify(body));
}

export function applicationRoutes(state: DiscordState, gatewayUrl: string): DiscordRoute[] {
  const ok = (body: unknown) => ({ status: 200, body });
  const sessionStartLimit = () => ({
    total: state.limits.logins,
    remaining: state.limits.logins - state.logins,
    reset_after: 3_600_000,
    max_concurrency: 1,
  });
  // Discord adds fields of its own, and leaves out those that are false or empty.
  const stored = (command: SlashCommand) => ({
    id: state.snowflake(),
    application_id: APP_ID,
    type: 1,
    ...JSON.parse(
      JSON.stringify(command, (_, v) => (v === false || v?.length === 0 ? undefined : v)),
    ),
  });
  return [
    {
      operation: "GET /gateway/bot",
      handle: () => ok({ url: gatewayUrl, shards: 1, session_start_limit: sessionStartLimit() }),
    },
    {
      operation: "GET /applications/@me",
      handle: () =>
        ok({ id: APP_ID, name: BOT.username, approximate_guild_count: state.guilds.size }),
    },
    {
      operation: "GET /users/@me/guilds",
      handle: () =>
        ok([...state.guilds.keys()].map((id) => ({ id, permissions: String(state.granted) }))),
    },
    {
      operation: "GET /applications/{application_id}/commands",
      handle(_ids, _body, query) {
        const translated = query.get("with_localizations") === "true";
        const listed = JSON.stringify(state.commands, (field, value) =>
          field.endsWith("_localizations") && !translated ? undefined : value,
        );
        return ok(JSON.parse(listed));
      },
    },
    {
      operation: "PUT /applications/{application_id}/commands",
      handle(_ids, commands: SlashCommand[]) {
        const refused = malformed(state, commandFaults(commands));
        if (refused) return refused;
        state.registrations++;
        state.commands = commands.map(stored);
        return ok(state.commands);
      },
    },
  ];
}

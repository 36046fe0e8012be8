import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { messageViolations } from "./block-rules.ts";
import { type Args, METHODS } from "./methods.ts";
import { see } from "./reading.ts";
import {
  APP,
  CALL_KINDS,
  grantToken,
  insist,
  Refusal,
  type Surface,
  type Workspace,
  type World,
} from "./world.ts";

const RESPONSE_URL_MS = 30 * 60_000;
const RESPONSE_URL_USES = 5;

/** A post a second, with the short bursts that Slack allows. */
const POSTS = { limit: 3, windowMs: 3000 };

interface Answer {
  readonly status: number;
  readonly body: string;
  readonly headers?: Record<string, string>;
}

const json = (body: object, status = 200): Answer => ({ status, body: JSON.stringify(body) });
const limited = (ms: number): Answer => ({
  ...json({ ok: false, error: "ratelimited" }, 429),
  headers: { "retry-after": String(Math.ceil(ms / 1000)) },
});

const FAULTS = {
  "429": limited(1000),
  "500": { status: 500, body: "Internal Server Error" },
  nonsense: { status: 200, body: "<html>upstream error</html>" },
  rejected: json({ ok: false, error: "invalid_blocks" }),
  silence: undefined,
};

export async function serve(world: World, request: IncomingMessage, response: ServerResponse) {
  const [, root, name = ""] = (request.url ?? "").split("/");
  const bytes = await buffer(request);
  const body = String(bytes);
  const send = ({ status, body, headers }: Answer) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(body);
  if (root === "respond") return send(attempt(() => respond(world, name, body), 404));
  if (root === "upload") return send(upload(world, name, bytes));

  await world.methodGate?.(name);
  const args: Args = Object.fromEntries(new URLSearchParams(body));
  const token = request.headers.authorization?.replace("Bearer ", "") ?? args.token ?? "";
  const kind = CALL_KINDS[name];
  const fault = (kind && world.fault?.(kind, args.channel ?? "")) ?? world.methodFault?.(name);
  const answer =
    fault && fault !== "lost" ? FAULTS[fault] : attempt(() => call(world, name, token, args), 200);
  world.requests.push({ method: name, status: answer?.status ?? 0 });
  if (kind && kind !== "history") {
    // Slack refuses with a 200, which a scenario could not tell from success.
    const refused = answer?.status === 200 && !answer.body.startsWith('{"ok":true');
    const status = refused ? 400 : (answer?.status ?? 0);
    const space = world.tokens.get(token)?.id ?? "";
    world.calls.push({ kind, space, channel: args.channel ?? "", status, at: world.now() });
  }
  if (fault === "lost") return response.destroy();
  return answer && send(answer);
}

function attempt(work: () => Answer, refusalStatus: number): Answer {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return json({ ok: false, error: error.message }, refusalStatus);
  }
}

function call(world: World, name: string, token: string, args: Args): Answer {
  if (name === "oauth.v2.access") return exchangeCode(world, args);
  if (name === "apps.connections.open") {
    if (token !== APP.appToken) throw new Refusal("invalid_auth");
    return json({ ok: true, url: `${world.url.replace("http", "ws")}/link` });
  }
  const method = METHODS[name];
  if (!method) {
    world.violations.push(`unknown method ${name}`);
    throw new Refusal("unknown_method");
  }
  const workspace = world.tokens.get(token);
  if (!workspace) throw new Refusal(token ? "invalid_auth" : "not_authed");
  if (workspace.token !== token) throw new Refusal("token_revoked");
  if (method.scope && !workspace.scopes.includes(method.scope)) throw new Refusal("missing_scope");

  const waitMs = waitFor(world, workspace, name, args);
  if (waitMs > 0) {
    world.modals
      .get(args.view_id ?? "")
      ?.waiting?.shift()
      ?.stalled();
    return limited(waitMs);
  }
  const headers = { "x-oauth-scopes": workspace.scopes.join(",") };
  return { ...json({ ok: true, ...method.call(args, workspace, world) }), headers };
}

function waitFor(world: World, workspace: Workspace, method: string, args: Args): number {
  const { uses } = workspace;
  const scarce = workspace.historyLimited && CALL_KINDS[method] === "history";
  if (!world.rates && !scarce) return 0;
  const isPost = method === "chat.postMessage";
  const perMinute = scarce ? 1 : (METHODS[method]?.perMinute ?? Number.POSITIVE_INFINITY);
  const { limit, windowMs } = isPost ? POSTS : { limit: perMinute, windowMs: 60_000 };
  const name = isPost ? `${method} ${args.channel}` : method;
  // The bot paces itself by Redis's clock, which no test moves, but waits for history by its own.
  const now = scarce ? world.now() : Date.now();
  const recent = (uses.get(name) ?? []).filter((at) => at > now - windowMs);
  if (recent.length >= limit) return (recent[0] ?? now) + windowMs - now;
  uses.set(name, [...recent, now]);
  return 0;
}

function exchangeCode(world: World, args: Args): Answer {
  if (args.client_id !== APP.clientId) throw new Refusal("invalid_client_id");
  if (args.client_secret !== APP.clientSecret) throw new Refusal("bad_client_secret");
  const grant = world.codes.get(args.code ?? "");
  if (!grant) throw new Refusal("invalid_code");
  if (grant.redirect !== (args.redirect_uri ?? null)) throw new Refusal("bad_redirect_uri");
  world.codes.delete(args.code ?? "");
  const { workspace } = grant;
  return json({
    ok: true,
    app_id: APP.id,
    authed_user: { id: "U0INSTALLER" },
    scope: workspace.scopes.join(","),
    token_type: "bot",
    access_token: grantToken(world, workspace),
    bot_user_id: APP.botUser,
    team: { id: workspace.id, name: `Workspace ${workspace.id}` },
    enterprise: null,
    is_enterprise_install: false,
  });
}

function upload(world: World, id: string, bytes: Buffer): Answer {
  const file = world.uploads.get(id);
  if (!file) return { status: 404, body: "Not Found" };
  if (file.length !== bytes.length) world.violations.push("an upload is not of its stated length");
  file.content = String(bytes);
  return { status: 200, body: `OK - ${bytes.length}` };
}

function respond(world: World, id: string, body: string): Answer {
  const interaction = world.interactions.get(id);
  if (!interaction || interaction.from?.kind === "modal") throw new Refusal("invalid_url");
  if (world.now() - interaction.at > RESPONSE_URL_MS) throw new Refusal("expired_url");
  if (++interaction.responses > RESPONSE_URL_USES) {
    world.violations.push("a response_url was used more than five times");
    throw new Refusal("used_url");
  }
  const message = JSON.parse(body);
  const replaces = interaction.from?.kind === "message" && message.replace_original !== false;
  insist(world, "invalid_blocks", () => [
    ...messageViolations(message, true),
    ...(replaces || message.delete_original ? ["a reply replaces the channel's message"] : []),
    ...(message.response_type === "in_channel" ? ["a reply is public"] : []),
  ]);
  const { room, member: owner } = interaction;
  const reply: Surface = {
    id: world.nextId("E"),
    kind: "ephemeral",
    room,
    owner,
    versions: [message],
    files: owner.inbox.splice(0),
  };
  owner.screen = reply;
  interaction.shown(see(reply));
  return json({ ok: true });
}

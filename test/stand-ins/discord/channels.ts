import { pingedBy } from "./seen.ts";
import {
  addMessage,
  type DiscordMessage,
  type DiscordRoom,
  type DiscordRoute,
  type DiscordState,
  malformed,
  messageJson,
  type Payload,
  PERMISSIONS,
  permissionsIn,
  type RouteResponse,
  refusal,
  roomJson,
} from "./state.ts";
import { refusalOfMessage } from "./violations.ts";

/** Discord says "a few minutes". */
const NONCE_MS = 2 * 60_000;

const MESSAGES = "/channels/{channel_id}/messages";
const NO_PERMISSION = refusal(403, 50_013, "Missing Permissions");
const ARCHIVED = refusal(400, 50_083, "Thread is archived");

/** What the bot's token can do with channels, threads and their messages. */
export function channelRoutes(state: DiscordState): DiscordRoute[] {
  const nonces = new Map<string, { message: DiscordMessage; at: number }>();
  const may = (room: DiscordRoom, permission: bigint) => (permissionsIn(room) & permission) !== 0n;

  function inRoom<Body>(
    operation: string,
    handle: (
      room: DiscordRoom,
      body: Body,
      query: URLSearchParams,
      message: string,
    ) => RouteResponse,
  ): DiscordRoute {
    return {
      operation,
      handle([channel = "", message = ""], body, query) {
        const room = state.rooms.get(channel);
        if (!room) return refusal(404, 10_003, "Unknown Channel");
        const access = state.guilds.has(room.guild) && may(room, PERMISSIONS.view);
        return access ? handle(room, body, query, message) : refusal(403, 50_001, "Missing Access");
      },
    };
  }

  function onMessage<Body>(
    operation: string,
    handle: (message: DiscordMessage, body: Body) => RouteResponse,
  ) {
    return inRoom<Body>(operation, (room, body, _query, id) => {
      const message = state.messages.get(id);
      if (message?.room !== room || message.deleted || message.ephemeral) {
        return refusal(404, 10_008, "Unknown Message");
      }
      return room.archived ? ARCHIVED : handle(message, body);
    });
  }

  function post(room: DiscordRoom, body: Payload): RouteResponse {
    if (!may(room, room.parent ? PERMISSIONS.sendInThreads : PERMISSIONS.send))
      return NO_PERMISSION;
    const refused = refusalOfMessage(state, body);
    if (refused) return refused;
    const earlier = body.enforce_nonce && body.nonce ? nonces.get(body.nonce) : undefined;
    if (earlier && state.now() - earlier.at < NONCE_MS) return found(earlier.message);
    const message = addMessage(state, room, false);
    message.versions.push(body);
    const isHeard = (id: string) =>
      state.roles.get(id)?.mentionable !== false || may(room, PERMISSIONS.mentionRoles);
    message.pinged.push(...pingedBy(body).filter(isHeard));
    room.archived = false;
    if (body.nonce) nonces.set(body.nonce, { message, at: state.now() });
    return found(message);
  }

  function history(room: DiscordRoom, _body: unknown, query: URLSearchParams): RouteResponse {
    const limit = Number(query.get("limit") ?? 50);
    const refused = malformed(state, limit >= 1 && limit <= 100 ? [] : ["a bad history limit"]);
    if (refused) return refused;
    const readable = may(room, PERMISSIONS.history) ? room.messages : [];
    const all = readable.filter((message) => message.room === room && !message.deleted);
    const after = query.get("after");
    const page = after
      ? all.filter(({ id }) => BigInt(id) > BigInt(after)).slice(0, limit)
      : all.slice(-limit);
    return { status: 200, body: page.reverse().map(messageJson) };
  }

  function startThread({ id, room }: DiscordMessage): RouteResponse {
    if (room.parent) return refusal(400, 50_024, "Cannot execute action on this channel type");
    if (!may(room, PERMISSIONS.createThreads)) return NO_PERMISSION;
    if (state.rooms.has(id)) return refusal(400, 160_004, "This message already has a thread");
    const thread = { ...room, id, parent: room };
    state.rooms.set(id, thread);
    return { status: 201, body: roomJson(thread) };
  }

  return [
    inRoom(`POST ${MESSAGES}`, post),
    inRoom(`GET ${MESSAGES}`, history),
    onMessage<Payload>(`PATCH ${MESSAGES}/{message_id}`, (message, body) => {
      const refused = refusalOfMessage(state, body);
      if (refused) return refused;
      if (pingedBy(body).length > 0) state.violations.push("an edit is allowed to ping");
      message.versions.push(body);
      return found(message);
    }),
    onMessage(`DELETE ${MESSAGES}/{message_id}`, (message) => {
      message.deleted = true;
      return { status: 204 };
    }),
    onMessage(`POST ${MESSAGES}/{message_id}/threads`, startThread),
    inRoom<{ archived?: boolean }>("PATCH /channels/{channel_id}", (room, body) => {
      if (!room.parent) return NO_PERMISSION;
      room.archived = body.archived ?? room.archived;
      return { status: 200, body: roomJson(room) };
    }),
  ];
}

function found(message: DiscordMessage): RouteResponse {
  return { status: 200, body: messageJson(message) };
}

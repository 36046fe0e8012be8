import { randomUUID } from "node:crypto";
import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { APP_ID, BOT, type DiscordState, PERMISSIONS, roomJson, TOKEN } from "./state.ts";

const OP = { dispatch: 0, beat: 1, identify: 2, resume: 6, invalid: 9, hello: 10, beatAck: 11 };
const GUILDS_INTENT = 1;
const REPLAYABLE_EVENTS = 1000;

interface Session {
  readonly id: string;
  socket: WebSocket | undefined;
  listening: boolean;
  sequence: number;
  readonly recent: { s: number; frame: string }[];
}

export function startGateway(state: DiscordState, server: Server, url: string) {
  const sockets = new WebSocketServer({ server, verifyClient: () => state.down !== "gateway" });
  let sessions: Session[] = [];
  const waiting: (() => void)[] = [];

  function send(session: Session, t: string, d: unknown) {
    const s = ++session.sequence;
    const frame = JSON.stringify({ op: OP.dispatch, t, s, d });
    if (session.recent.push({ s, frame }) > REPLAYABLE_EVENTS) session.recent.shift();
    session.socket?.send(frame);
  }

  function listen(session: Session) {
    session.listening = Boolean(session.socket);
    if (session.listening) for (const resolve of waiting.splice(0)) resolve();
  }

  async function identify(socket: WebSocket) {
    state.logins++;
    const session: Session = {
      id: randomUUID(),
      socket,
      listening: false,
      sequence: 0,
      recent: [],
    };
    const guilds = [...state.guilds.keys()];
    send(session, "READY", {
      v: 10,
      user: BOT,
      application: { id: APP_ID, flags: 0 },
      guilds: guilds.map((id) => ({ id, unavailable: true })),
      session_id: session.id,
      resume_gateway_url: url,
    });
    // discord.js handles frames that arrive together out of order, which a network seldom shows.
    await roundTrip(socket);
    if (socket.readyState !== socket.OPEN) return;
    sessions.push(session);
    for (const id of state.guilds.keys()) send(session, "GUILD_CREATE", guildJson(state, id));
    for (const id of guilds) if (!state.guilds.has(id)) send(session, "GUILD_DELETE", { id });
    listen(session);
  }

  function resume(socket: WebSocket, id: string, seq: number) {
    const session = sessions.find((one) => one.id === id);
    if (!session || session.sequence - seq > REPLAYABLE_EVENTS) {
      return socket.send(JSON.stringify({ op: OP.invalid, d: false }));
    }
    session.socket = socket;
    for (const { s, frame } of session.recent) if (s > seq) socket.send(frame);
    send(session, "RESUMED", {});
    listen(session);
  }

  function detach(socket: WebSocket, code?: number) {
    const session = sessions.find((one) => one.socket === socket);
    if (session) Object.assign(session, { socket: undefined, listening: false });
    if (code === 1000 || code === 1001) sessions = sessions.filter((one) => one !== session);
  }

  sockets.on("connection", (socket) => {
    socket.on("error", () => socket.terminate());
    socket.on("close", (code) => detach(socket, code));
    socket.on("message", (data) => {
      const { op, d } = JSON.parse(String(data));
      if (op === OP.beat) socket.send(JSON.stringify({ op: OP.beatAck }));
      else if (d?.token !== TOKEN) socket.close(4004, "Authentication failed");
      else if (op === OP.resume) resume(socket, d.session_id, d.seq);
      else if (op !== OP.identify) socket.close(4001, "Unknown opcode");
      else if (d.intents !== GUILDS_INTENT) socket.close(4014, "Disallowed intents");
      else void identify(socket);
    });
    socket.send(JSON.stringify({ op: OP.hello, d: { heartbeat_interval: 41_250 } }));
  });

  return {
    /** Tells every bot, and resolves once those that are connected have read it. */
    async announce(event: string, data: unknown) {
      for (const session of sessions) send(session, event, data);
      await Promise.all(sessions.map(({ socket }) => socket && roundTrip(socket)));
    },
    /** Tells the newest bot. With none listening, the event waits for the last one to resume. */
    interact(data: unknown) {
      const session = sessions.findLast((one) => one.listening) ?? sessions.at(-1);
      if (session) send(session, "INTERACTION_CREATE", data);
    },
    async connected() {
      if (sessions.some((one) => one.listening)) return;
      await new Promise<void>((resolve) => waiting.push(resolve));
    },
    dropSockets() {
      for (const socket of sockets.clients) {
        detach(socket);
        socket.terminate();
      }
    },
  };
}
export type Gateway = ReturnType<typeof startGateway>;

/** Resolves when the other end has read all that was sent, has gone, or seems to be paused. */
function roundTrip(socket: WebSocket) {
  return new Promise<void>((resolve) => {
    const mark = randomUUID();
    const onPong = (data: Buffer) => String(data) === mark && done();
    const timer = setTimeout(done, 1000);
    function done() {
      clearTimeout(timer);
      socket.off("pong", onPong);
      resolve();
    }
    socket.setMaxListeners(0).on("pong", onPong).ping(mark);
  });
}

export function guildJson(state: DiscordState, id: string) {
  const everyone = { id, name: "@everyone", permissions: String(PERMISSIONS.view) };
  const own = { id: APP_ID, name: BOT.username, permissions: String(state.granted) };
  const { at = 0, systemChannel = null } = state.joined.get(id) ?? {};
  const joined_at = new Date(at).toISOString();
  return {
    id,
    joined_at,
    // Without the members intent, the bot is told only of itself.
    members: [{ user: BOT, roles: [own.id], joined_at, flags: 0 }],
    name: "A server",
    owner_id: "1",
    system_channel_id: systemChannel,
    unavailable: false,
    roles: [everyone, own, ...[...state.roles.values()].filter(({ guild }) => guild === id)],
    channels: (state.guilds.get(id) ?? []).map(roomJson),
  };
}

import { createHmac } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { type WebSocket, WebSocketServer } from "ws";
import { APP, type World } from "./world.ts";

const ACKNOWLEDGEMENT_MS = 3000;
const ACKNOWLEDGEMENT_BYTES = 20_480;
const MESSAGE_TOO_BIG = 1009;
const PING_MS = 10_000;

/** How long a socket outlives Slack's word that it will be closed, if no other takes its place. */
const RENEWAL_MS = 10_000;

export type RenewalReason = "warning" | "refresh_requested";

export type Envelope = "slash_commands" | "interactive" | "events_api";

/** How Slack reaches the bot. */
export interface Transport {
  /** Gives the acknowledgement's payload, or rejects when none comes in time. */
  send(type: Envelope, payload: object): Promise<unknown>;
  connected(): Promise<void>;
  drop(): void;
  /** Asks the bot for new sockets. Resolves once the old ones are closed. */
  renew(reason: RenewalReason): Promise<void>;
  close(): void;
}

export function socketTransport(world: World, server: Server): Transport {
  const sockets = new WebSocketServer({ server, path: "/link" });
  const listening = new Set<WebSocket>();
  const events = new EventEmitter().setMaxListeners(0);
  const awaited = new Map<string, (payload: unknown) => void>();
  const unacknowledged = new Map<Promise<unknown>, WebSocket>();
  let turn = 0;

  sockets.on("connection", (socket) => {
    socket.on("error", () => socket.terminate());
    socket.on("close", () => listening.delete(socket));
    socket.on("message", (data) => {
      const bytes = Buffer.byteLength(String(data));
      if (bytes >= ACKNOWLEDGEMENT_BYTES) {
        world.violations.push(`an acknowledgement of ${bytes} bytes`);
        return socket.close(MESSAGE_TOO_BIG);
      }
      const { envelope_id, payload } = JSON.parse(String(data));
      awaited.get(envelope_id)?.(payload);
    });
    listening.add(socket);
    socket.send(JSON.stringify({ type: "hello", num_connections: listening.size }));
    events.emit("connected");
  });
  const pinging = setInterval(() => {
    for (const socket of listening) socket.ping();
  }, PING_MS);

  function drop() {
    for (const socket of listening) socket.terminate();
    listening.clear();
  }

  /** An old socket is used until a new one is open, and closed when nothing on it is unanswered. */
  async function renew(reason: RenewalReason) {
    const old = [...listening];
    const signal = AbortSignal.timeout(RENEWAL_MS);
    const replaced = once(events, "connected", { signal }).catch(() => undefined);
    for (const socket of old) socket.send(JSON.stringify({ type: "disconnect", reason }));
    await replaced;
    for (const socket of old) listening.delete(socket);
    const pending = [...unacknowledged].filter(([, socket]) => old.includes(socket));
    await Promise.allSettled(pending.map(([answer]) => answer));
    for (const socket of old) socket.close();
  }

  return {
    renew,
    send(type, payload) {
      const socket = [...listening][turn++ % listening.size];
      if (!socket) return Promise.reject(new Error("No bot is connected to Slack."));
      const envelope_id = world.nextId("N");
      let timer: NodeJS.Timeout;
      const answer = new Promise((resolve, reject) => {
        const late = () => reject(new Error("The bot did not acknowledge within 3 s."));
        timer = setTimeout(late, ACKNOWLEDGEMENT_MS);
        awaited.set(envelope_id, resolve);
        const accepts_response_payload = type !== "events_api";
        socket.send(JSON.stringify({ envelope_id, type, payload, accepts_response_payload }));
      }).finally(() => {
        clearTimeout(timer);
        awaited.delete(envelope_id);
        unacknowledged.delete(answer);
      });
      unacknowledged.set(answer, socket);
      return answer;
    },
    async connected() {
      if (listening.size === 0) await once(events, "connected");
    },
    drop,
    close() {
      clearInterval(pinging);
      drop();
      sockets.close();
    },
  };
}

export function httpTransport(world: World): Transport {
  let closed = false;

  async function post(body: string, type: string): Promise<unknown> {
    // The bot checks this against its own clock, whatever the stand-in's says.
    const timestamp = String(Math.floor(Date.now() / 1000));
    const mac = createHmac("sha256", APP.signingSecret).update(`v0:${timestamp}:${body}`);
    const response = await fetch(`${world.botUrl}/slack/events`, {
      method: "POST",
      body,
      headers: {
        "content-type": type,
        "x-slack-request-timestamp": timestamp,
        "x-slack-signature": `v0=${mac.digest("hex")}`,
      },
      signal: AbortSignal.timeout(ACKNOWLEDGEMENT_MS),
    });
    const answer = await response.text();
    if (response.status !== 200) throw new Error(`The bot answered ${response.status}.`);
    return answer ? JSON.parse(answer) : {};
  }

  function send(type: Envelope, payload: object): Promise<unknown> {
    if (type === "events_api") return post(JSON.stringify(payload), "application/json");
    const fields = type === "interactive" ? { payload: JSON.stringify(payload) } : payload;
    const form = new URLSearchParams(Object.entries(fields));
    return post(form.toString(), "application/x-www-form-urlencoded");
  }

  return {
    send,
    async connected() {
      const verify = () => send("events_api", { type: "url_verification", challenge: "hello" });
      while (!closed && !(await verify().catch(() => undefined))) await sleep(50);
    },
    drop() {},
    async renew() {},
    close() {
      closed = true;
    },
  };
}

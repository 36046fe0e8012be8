import { setTimeout as sleep } from "node:timers/promises";
import type { App, ReceiverEvent } from "@slack/bolt";
import { SocketModeClient } from "@slack/socket-mode";
import type { Logger } from "@slack/web-api";
import pTimeout from "p-timeout";
import { z } from "zod";
import { InputError, type Settings } from "../settings.ts";
import { clientOptions, TIMEOUT_MS } from "./api.ts";
import { tokenAdvice } from "./check.ts";
import { slackError } from "./errors.ts";

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 15_000;

/** Slack closes a socket about 10 s after its warning. One that it forgets is closed from here. */
const RETIRE_MS = 30_000;

/** Slack sends this every few hours, and goes on using the socket until there is another. */
const Renewal = z.object({
  type: z.literal("disconnect"),
  reason: z.enum(["warning", "refresh_requested"]),
});

interface Socket {
  connected(): boolean;
  close(): Promise<void>;
}

/** With its own reconnection off, the SDK would answer a renewal by closing the socket at once. */
class RenewableClient extends SocketModeClient {
  protected override async onWebSocketMessage(
    ...[data, ...rest]: Parameters<SocketModeClient["onWebSocketMessage"]>
  ): Promise<void> {
    if (isRenewal(data)) this.emit("renewal");
    else await super.onWebSocketMessage(data, ...rest);
  }
}

function isRenewal(data: string | ArrayBuffer): boolean {
  const frame = String(data);
  try {
    // The SDK parses every frame too, and a click's holds its whole view.
    return frame.includes("disconnect") && Renewal.safeParse(JSON.parse(frame)).success;
  } catch {
    return false;
  }
}

/** A socket on which Slack has said hello. */
interface Connection {
  readonly client: SocketModeClient;
  /** Resolves when the socket drops, or Slack asks for another. */
  readonly ending: Promise<void>;
}

/**
 * Keeps a Socket Mode connection for ever. The SDK's own reconnection gives up at a network error,
 * with a rejection that nobody can catch.
 */
export async function openSocket(
  app: App,
  appToken: string,
  settings: Settings,
  logger: Logger,
): Promise<Socket> {
  const closing = new AbortController();
  /** Those that are opening, open, or being replaced. */
  const clients = new Set<SocketModeClient>();
  const listening = new Set<SocketModeClient>();

  async function connect(): Promise<Connection> {
    const client = new RenewableClient({
      appToken,
      logger,
      autoReconnectEnabled: false,
      clientOptions: clientOptions(settings),
    });
    clients.add(client);
    client.on("slack_event", ({ body, ack }: ReceiverEvent) => {
      app.processEvent({ body, ack }).catch(logger.error);
    });
    client.once("connected", () => listening.add(client));
    client.once("disconnected", () => {
      listening.delete(client);
      clients.delete(client);
    });
    const ending = new Promise<void>((resolve) => {
      client.once("disconnected", resolve).once("renewal", resolve);
    });
    try {
      if (await pTimeout(client.start(), { milliseconds: TIMEOUT_MS, message: false }))
        return { client, ending };
      throw new Error("Slack did not say hello.");
    } catch (error) {
      await client.disconnect();
      throw error;
    }
  }

  /** Gives nothing once the socket has been closed for good. */
  async function reconnect(): Promise<Connection | undefined> {
    // While the old socket still works, its time is running out.
    for (let waitMs = listening.size > 0 ? 0 : FIRST_WAIT_MS; ; ) {
      await sleep(waitMs, undefined, { signal: closing.signal }).catch(() => undefined);
      if (closing.signal.aborted) return undefined;
      try {
        return await connect();
      } catch (error) {
        const { retryAfterMs = 0 } = slackError(error);
        waitMs = Math.max(Math.min(waitMs * 2, LONGEST_WAIT_MS), FIRST_WAIT_MS, retryAfterMs);
        logger.warn(
          tokenAdvice("SLACK_APP_TOKEN", error) ?? "Slack's socket is down. Trying again.",
        );
      }
    }
  }

  async function stayConnected(first: Connection | undefined): Promise<void> {
    for (let current = first ?? (await reconnect()); current; ) {
      const { client, ending } = current;
      await ending;
      current = await reconnect();
      setTimeout(() => clients.has(client) && client.disconnect(), RETIRE_MS).unref();
    }
  }

  const first = await connect().catch((error) => {
    const advice = tokenAdvice("SLACK_APP_TOKEN", error);
    if (advice) throw new InputError(advice);
    return undefined;
  });
  void stayConnected(first);

  return {
    connected: () => listening.size > 0,
    async close() {
      closing.abort();
      await Promise.all([...clients].map((client) => client.disconnect()));
    },
  };
}

import { setTimeout as sleep } from "node:timers/promises";
import type { App, ReceiverEvent } from "@slack/bolt";
import { SocketModeClient } from "@slack/socket-mode";
import type { Logger } from "@slack/web-api";
import { InputError, type Settings } from "../settings.ts";
import { within } from "../within.ts";
import { clientOptions, TIMEOUT_MS } from "./api.ts";
import { tokenAdvice } from "./check.ts";
import { slackError } from "./errors.ts";

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 15_000;

export interface Socket {
  connected(): boolean;
  close(): Promise<void>;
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
  let client: SocketModeClient | undefined;
  let connected = false;

  /** Resolves once Slack has said hello. */
  async function connect(): Promise<{ readonly dropped: Promise<void> }> {
    const fresh = new SocketModeClient({
      appToken,
      logger,
      autoReconnectEnabled: false,
      clientOptions: clientOptions(settings),
    });
    client = fresh;
    fresh.on("slack_event", ({ body, ack }: ReceiverEvent) => {
      app.processEvent({ body, ack }).catch(logger.error);
    });
    const dropped = new Promise<void>((resolve) => fresh.once("disconnected", resolve));
    if (!(await within(TIMEOUT_MS, fresh.start()))) {
      await fresh.disconnect();
      throw new Error("Slack did not say hello.");
    }
    connected = true;
    return { dropped };
  }

  async function stayConnected(first: Promise<void> | undefined): Promise<void> {
    let dropped = first;
    for (let waitMs = FIRST_WAIT_MS; ; ) {
      await dropped;
      connected = false;
      await sleep(waitMs, undefined, { signal: closing.signal }).catch(() => undefined);
      if (closing.signal.aborted) return;
      try {
        ({ dropped } = await connect());
        waitMs = FIRST_WAIT_MS;
      } catch (error) {
        const { retryAfterMs = 0 } = slackError(error);
        waitMs = Math.max(Math.min(waitMs * 2, LONGEST_WAIT_MS), retryAfterMs);
        logger.warn(
          tokenAdvice("SLACK_APP_TOKEN", error) ?? "Slack's socket is down. Trying again.",
        );
      }
    }
  }

  const first = await connect().catch((error) => {
    const advice = tokenAdvice("SLACK_APP_TOKEN", error);
    if (advice) throw new InputError(advice);
    return undefined;
  });
  void stayConnected(first?.dropped);

  return {
    connected: () => connected,
    async close() {
      closing.abort();
      await client?.disconnect();
    },
  };
}

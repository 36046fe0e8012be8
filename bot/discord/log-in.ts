import { once } from "node:events";
import { type Client, Events } from "discord.js";
import pTimeout from "p-timeout";
import { WebSocket } from "undici";
import { z } from "zod";
import { ChatUnreachable } from "../adapter.ts";
import { refusedToken } from "./application.ts";
import { type DiscordRest, describeResponse } from "./rest.ts";

const SOCKET_TIMEOUT_MS = 5000;

/** Discord resets the token of a bot that logs in 1,000 times in a day. This allows 288. */
const FAILED_LOGIN_WAIT_MS = 5 * 60_000;

const GatewayBot = z.object({
  url: z.url(),
  shards: z.number(),
  session_start_limit: z.object({ remaining: z.number(), reset_after: z.number() }),
});

/** A failure after which Discord must be left alone for longer than the usual back-off. */
export class LoginPostponed extends ChatUnreachable {
  readonly waitMs: number;

  constructor(message: string, waitMs: number) {
    super(message);
    this.waitMs = waitMs;
  }
}

/**
 * Throws unless a login could succeed, and spends none to find out. Left to itself, discord.js
 * would try a dead gateway twice a second, and could not be stopped while it did.
 */
export async function checkGateway(rest: DiscordRest): Promise<void> {
  const response = await rest("GET", "/gateway/bot");
  if (response.status === 401) throw refusedToken();
  const gateway = GatewayBot.safeParse(response.body).data;
  if (!gateway) throw new ChatUnreachable(`${describeResponse(response)}.`);
  const { remaining, reset_after } = gateway.session_start_limit;
  if (remaining < gateway.shards) {
    throw new LoginPostponed("The bot has used up today's gateway logins.", reset_after);
  }
  const socket = new WebSocket(`${gateway.url}?v=10&encoding=json`);
  await pTimeout(Promise.race([once(socket, "open"), once(socket, "error")]), {
    milliseconds: SOCKET_TIMEOUT_MS,
    message: false,
  });
  const opened = socket.readyState === WebSocket.OPEN;
  socket.close();
  if (!opened) throw new ChatUnreachable("Discord's gateway did not answer.");
}

/** Resolves when every shard is up. From then on discord.js reconnects by itself. */
export async function logIn(client: Client, token: string | undefined): Promise<void> {
  try {
    await Promise.all([once(client, Events.ClientReady), client.login(token)]);
  } catch (error) {
    client.removeAllListeners(Events.InteractionCreate);
    const reason = error instanceof Error ? error.message : String(error);
    throw new LoginPostponed(
      `Discord's gateway refused the login: ${reason}`,
      FAILED_LOGIN_WAIT_MS,
    );
  }
}

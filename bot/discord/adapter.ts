import { setTimeout as sleep } from "node:timers/promises";
import pTimeout from "p-timeout";
import type { Logger } from "pino";
import type { Commands } from "../../commands/command.ts";
import { duration } from "../../core/format.ts";
import { type Adapter, ChatUnreachable } from "../adapter.ts";
import type { Settings } from "../settings.ts";
import { fetchApplication, inviteLink } from "./application.ts";
import { type GatewayClient, gatewayClient } from "./client.ts";
import { checkGateway, LoginPostponed, logIn } from "./log-in.ts";
import { discordRest } from "./rest.ts";
import { registerCommands } from "./slash-commands.ts";

/** How long the rest of the program waits for Discord before it starts without it. */
const START_UP_MS = 10_000;

const FIRST_BACK_OFF_MS = 500;
const LONGEST_BACK_OFF_MS = 60_000;

/**
 * Connects to Discord, or returns unconnected and keeps trying. A token or an app that cannot work
 * is thrown as an `InputError`, or given to `onFatal` if Discord is reached only later.
 */
export async function startDiscord(
  settings: Settings,
  commands: Commands,
  log: Logger,
  onFatal: (error: Error) => void = (error) => log.error(error.message),
): Promise<Adapter> {
  const rest = discordRest(settings);
  const stopping = new AbortController();
  const { signal } = stopping;
  let gateway: GatewayClient | undefined;
  let reportDelay: (reason: string) => void = () => {};
  const delayed = new Promise<string>((resolve) => {
    reportDelay = resolve;
  });

  async function withBackOff<T>(step: () => Promise<T>): Promise<T> {
    for (let backOffMs = FIRST_BACK_OFF_MS; ; backOffMs *= 2) {
      try {
        return await step();
      } catch (error) {
        if (!(error instanceof ChatUnreachable) || signal.aborted) throw error;
        const leastMs = error instanceof LoginPostponed ? error.waitMs : 0;
        const waitMs = Math.max(leastMs, Math.min(backOffMs, LONGEST_BACK_OFF_MS));
        log.warn(`${error.message} The next try is in ${duration(waitMs)}.`);
        reportDelay(error.message);
        await sleep(waitMs, undefined, { signal });
      }
    }
  }

  async function openGateway(): Promise<void> {
    await checkGateway(rest);
    signal.throwIfAborted();
    gateway = gatewayClient(settings, commands, log);
    await logIn(gateway.client, settings.DISCORD_TOKEN);
  }

  async function connect(): Promise<string> {
    const app = await withBackOff(() => fetchApplication(rest));
    // The commands of an earlier start still work, so a failure to register holds nothing up.
    const registered = withBackOff(() => registerCommands(rest, app.id, commands.locales));
    await Promise.all([registered, withBackOff(openGateway)]);
    return `Discord: connected as ${app.name}. Invite it: ${inviteLink(app.id)}`;
  }

  const connecting = connect();
  const outcome = await pTimeout(
    Promise.race([connecting.then((line) => ({ line })), delayed.then((reason) => ({ reason }))]),
    { milliseconds: START_UP_MS, message: false },
  );
  const ready = outcome && "line" in outcome;
  if (!ready) {
    connecting.then(
      (line) => log.info(line),
      (error: Error) => signal.aborted || onFatal(error),
    );
  }
  const unready = (reason = "It is slow to answer."): string =>
    `Discord: not ready yet, and still being tried. ${reason}`;
  return {
    greeting: [ready ? outcome.line : unready(outcome?.reason)],
    connected: () => gateway?.connected() ?? false,
    async stop() {
      stopping.abort();
      await gateway?.stop();
    },
  };
}

import { App, HTTPReceiver, type Receiver } from "@slack/bolt";
import type { Redis } from "ioredis";
import pTimeout from "p-timeout";
import type { Logger } from "pino";
import type { Commands } from "../../commands/command.ts";
import { slackInstallations } from "../../jobs/store/slack-installations.ts";
import type { Adapter } from "../adapter.ts";
import { InputError, type Settings } from "../settings.ts";
import { clientOptions, slackApi } from "./api.ts";
import { createCallers } from "./callers.ts";
import { identify, tokenAdvice, urlOf } from "./check.ts";
import { listenForVisits } from "./home.ts";
import { findRemovals, installRoutes, listenForRemoval, type SlackRoute } from "./installations.ts";
import { listenForActions } from "./listeners.ts";
import { sdkLogger } from "./log.ts";
import { openSocket } from "./socket.ts";

/** How long a stop waits for the replies that are under way. */
const DRAIN_MS = 3000;

/** Bolt's own Socket Mode receiver would listen on a port for OAuth, so events are handed in. */
const HANDED_IN: Receiver = { init() {}, start: async () => {}, stop: async () => {} };

export async function startSlack(
  settings: Settings,
  commands: Commands,
  redis: Redis,
  log: Logger,
): Promise<Adapter> {
  const { SLACK_APP_TOKEN: appToken, SLACK_SIGNING_SECRET: signingSecret } = settings;
  const signedIn = settings.SLACK_BOT_TOKEN ? [await signIn(settings, commands)] : [];
  const logger = sdkLogger(log, settings);
  const installations = slackInstallations(redis);
  const stopping = new AbortController();
  const underWay = new Set<Promise<void>>();

  const receiver = signingSecret ? new HTTPReceiver({ signingSecret, logger }) : undefined;
  const app = new App({
    receiver: receiver ?? HANDED_IN,
    logger,
    // No token is read before the acknowledgement, so a command is answered even with Redis down.
    authorize: async () => ({}),
    ignoreSelf: false,
    convoStore: false,
    // Bolt sets no time limit on a post to a response_url, so it needs the `fetch` among these.
    clientOptions: clientOptions(settings),
  });
  const report = async (error: unknown): Promise<void> => {
    if (!stopping.signal.aborted) logger.error(error);
  };
  app.error(report);
  app.use(async ({ next }) => {
    const work = next();
    underWay.add(work);
    await work.finally(() => underWay.delete(work));
  });
  const api = slackApi(settings, redis);
  const callers = createCallers(api);
  listenForActions(app, api, callers, commands, stopping.signal);
  listenForVisits(app, api, callers, commands);
  listenForRemoval(app, installations, commands);

  const routes = new Map<string, SlackRoute>(
    installRoutes(settings, installations, commands, logger),
  );
  if (receiver) routes.set("POST /slack/events", receiver.requestListener);
  const socket = appToken ? await openSocket(app, appToken, settings, logger) : undefined;
  if (settings.SLACK_CLIENT_ID) {
    findRemovals(api, installations, commands, stopping.signal).catch(report);
  }

  return {
    greeting: [
      socket
        ? "Slack: listening by Socket Mode."
        : `Slack: listening at ${urlOf(settings, "events")}`,
      ...signedIn,
      ...(settings.SLACK_CLIENT_ID
        ? [`Slack: add a workspace at ${urlOf(settings, "install")}`]
        : []),
    ],
    http: {
      prefix: "/slack/",
      async handle(request, response) {
        const route = routes.get(`${request.method} ${request.url?.split("?")[0]}`);
        try {
          if (route) await route(request, response);
          else response.writeHead(404).end();
        } catch (error) {
          logger.error(error);
          response.destroy();
        }
      },
    },
    connected: () => !stopping.signal.aborted && (socket?.connected() ?? true),
    async stop() {
      stopping.abort();
      await socket?.close();
      await pTimeout(Promise.allSettled(underWay), { milliseconds: DRAIN_MS, message: false });
    },
  };
}

/** Gives a line for the operator. Only a refused token stops the start: an outage will pass. */
async function signIn(settings: Settings, commands: Commands): Promise<string> {
  const identity = await identify(settings).catch((error) => {
    const advice = tokenAdvice("SLACK_BOT_TOKEN", error);
    if (advice) throw new InputError(advice);
    return undefined;
  });
  if (!identity?.workspace) return "Slack: no answer yet, so SLACK_BOT_TOKEN is unchecked.";
  await commands.installed({ platform: "slack", space: identity.workspace }, true);
  return `Slack: ${identity.finding.detail}`;
}

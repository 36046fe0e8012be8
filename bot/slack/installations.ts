import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "@slack/bolt";
import { InstallProvider } from "@slack/oauth";
import type { Logger } from "@slack/web-api";
import type { Commands } from "../../commands/command.ts";
import type { SlackInstallations } from "../../jobs/store/slack-installations.ts";
import type { Settings } from "../settings.ts";
import { clientOptions, SCOPES, type SlackApi } from "./api.ts";
import { urlOf } from "./check.ts";
import { slackError } from "./errors.ts";

/** Not `invalid_auth`, which Slack also answers to a good token from an address that is not allowed. */
const REMOVED = /^(account_inactive|token_revoked)$/;

/** Slack allows `auth.test` hundreds of times a minute, and nobody is waiting for these. */
const CHECK_GAP_MS = 200;

export type SlackRoute = (
  request: IncomingMessage,
  response: ServerResponse,
) => void | Promise<void>;

/** The pages by which a workspace installs the app. None without the OAuth settings. */
export function installRoutes(
  settings: Settings,
  installations: SlackInstallations,
  commands: Commands,
  logger: Logger,
): [string, SlackRoute][] {
  const { SLACK_CLIENT_ID: clientId, SLACK_CLIENT_SECRET: clientSecret } = settings;
  if (!clientId || !clientSecret) return [];
  const installer = new InstallProvider({
    clientId,
    clientSecret,
    stateSecret: settings.SLACK_STATE_SECRET,
    logger,
    directInstall: true,
    authorizationUrl: new URL("../oauth/v2/authorize", settings.SLACK_API_URL).href,
    clientOptions: clientOptions(settings),
    installUrlOptions: {
      scopes: [...SCOPES],
      redirectUri: settings.PUBLIC_URL && urlOf(settings, "oauth_redirect"),
    },
    installationStore: {
      async storeInstallation({ team, bot }) {
        if (!team || !bot) throw new Error("Install the app in a workspace, not an organisation.");
        await installations.save(team.id, bot.token);
        await commands.installed({ platform: "slack", space: team.id }, true);
      },
      fetchInstallation: () => Promise.reject(new Error("The API client reads the tokens.")),
    },
  });
  return [
    ["GET /slack/install", (request, response) => installer.handleInstallPath(request, response)],
    [
      "GET /slack/oauth_redirect",
      (request, response) => installer.handleCallback(request, response),
    ],
  ];
}

export function listenForRemoval(
  app: App,
  installations: SlackInstallations,
  commands: Commands,
): void {
  async function removed(space: string): Promise<void> {
    await installations.remove(space);
    await commands.installed({ platform: "slack", space }, false);
  }
  app.event("app_uninstalled", ({ body }) => removed(body.team_id));
  app.event("tokens_revoked", async ({ body, event }) => {
    // The same event reports a person's own token, which leaves the bot where it was.
    if (event.tokens.bot?.length) await removed(body.team_id);
  });
}

/** Tries every stored token, to find the workspaces that removed the app while the bot was down. */
export async function findRemovals(
  api: SlackApi,
  installations: SlackInstallations,
  commands: Commands,
  signal: AbortSignal,
): Promise<void> {
  for await (const space of installations.workspaces()) {
    const token = await installations.token(space);
    const isDead = await api(space, "auth.test", {}).then(
      () => false,
      (error) => REMOVED.test(slackError(error).code),
    );
    // The workspace may have installed the app again meanwhile.
    if (isDead && token === (await installations.token(space))) {
      await installations.remove(space);
      // Calls now go with SLACK_BOT_TOKEN, if that is set, and it may be this workspace's.
      const served = await api(space, "auth.test", {}).catch(() => undefined);
      await commands.installed({ platform: "slack", space }, served?.team_id === space);
    }
    await sleep(CHECK_GAP_MS, undefined, { signal });
  }
}

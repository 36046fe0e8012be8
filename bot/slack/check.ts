import { WebClient } from "@slack/web-api";
import type { Finding } from "../adapter.ts";
import type { Settings } from "../settings.ts";
import { clientOptions, OPTIONAL_SCOPES, SCOPES } from "./api.ts";
import { isBadToken, slackError } from "./errors.ts";

const WHERE_TO_GET = {
  SLACK_BOT_TOKEN: "Copy the Bot User OAuth Token from the app's OAuth & Permissions page",
  SLACK_APP_TOKEN:
    "Make an app-level token with the connections:write scope on the app's Basic Information page",
};
type TokenName = keyof typeof WHERE_TO_GET;

/** What to tell the operator, if the token is why a call failed. */
export function tokenAdvice(name: TokenName, cause: unknown): string | undefined {
  const error = slackError(cause);
  if (!isBadToken(error) && error.code !== "missing_scope") return undefined;
  return `Slack refused ${name} (${error.code}). ${WHERE_TO_GET[name]} at https://api.slack.com/apps.`;
}

interface Identity {
  readonly workspace: string | undefined;
  readonly finding: Finding;
}

/** Asks Slack whose SLACK_BOT_TOKEN is, and what it may do. */
export async function identify(settings: Settings): Promise<Identity> {
  const client = new WebClient(settings.SLACK_BOT_TOKEN, clientOptions(settings));
  const { team, team_id: workspace, user, response_metadata } = await client.auth.test();
  const missing = SCOPES.filter((scope) => !response_metadata?.scopes?.includes(scope));
  if (missing.length === 0) {
    return { workspace, finding: finding("ok", `Signed in to ${team} as @${user}.`) };
  }
  const advice = "Add them on the app's OAuth & Permissions page, then reinstall the app.";
  if (missing.every((scope) => scope in OPTIONAL_SCOPES)) {
    const gains = missing.map((scope) => `${scope} (${OPTIONAL_SCOPES[scope]})`).join(", ");
    const detail = `Signed in to ${team} as @${user}. It can play, and more scopes would add: ${gains}. ${advice}`;
    return { workspace, finding: finding("warning", detail) };
  }
  const detail = `The bot lacks scopes: ${missing.join(", ")}. ${advice}`;
  return { workspace, finding: finding("failed", detail) };
}

/** Nothing when Slack is off. */
export async function checkSlack(settings: Settings): Promise<Finding[]> {
  const findings = await Promise.all([
    settings.SLACK_BOT_TOKEN ? checkBotToken(settings) : undefined,
    settings.SLACK_APP_TOKEN ? checkAppToken(settings) : undefined,
    settings.SLACK_SIGNING_SECRET && !settings.SLACK_APP_TOKEN
      ? untested(
          "SLACK_SIGNING_SECRET",
          `Set the app's request URLs to ${urlOf(settings, "events")}`,
        )
      : undefined,
    settings.SLACK_CLIENT_ID
      ? untested("SLACK_CLIENT_SECRET", `Install the app once at ${urlOf(settings, "install")}`)
      : undefined,
  ]);
  return findings.filter((found) => found !== undefined);
}

export function urlOf(settings: Settings, route: "events" | "install" | "oauth_redirect"): string {
  return `${settings.PUBLIC_URL ?? "<this server's https address>"}/slack/${route}`;
}

function checkBotToken(settings: Settings): Promise<Finding> {
  return identify(settings).then(
    (identity) => identity.finding,
    (error) => failure("SLACK_BOT_TOKEN", error),
  );
}

function checkAppToken(settings: Settings): Promise<Finding> {
  const client = new WebClient(settings.SLACK_APP_TOKEN, clientOptions(settings));
  return client.apps.connections.open().then(
    () => finding("ok", "SLACK_APP_TOKEN opens a Socket Mode connection."),
    (error) => failure("SLACK_APP_TOKEN", error),
  );
}

function failure(name: TokenName, error: unknown): Finding {
  const unreachable = `Could not check ${name} (${slackError(error).code}). Check the network and SLACK_API_URL.`;
  const advice = tokenAdvice(name, error);
  return advice
    ? finding("failed", advice)
    : { ...finding("failed", unreachable), unreachable: true };
}

function untested(name: string, step: string): Finding {
  return finding(
    "warning",
    `Only a request from Slack can prove ${name}. ${step}, and try /race help.`,
  );
}

function finding(status: Finding["status"], detail: string): Finding {
  return { service: "Slack", status, detail };
}

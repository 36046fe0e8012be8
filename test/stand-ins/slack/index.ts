import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type {
  Channel,
  PersonOptions,
  Platform,
  PlatformOptions,
  Space,
} from "../../support/platform.ts";
import { createInteractions } from "./interactions.ts";
import { createPerson, type SlackPerson } from "./person.ts";
import { see } from "./reading.ts";
import { httpTransport, type RenewalReason, socketTransport } from "./transport.ts";
import { serve } from "./web-api.ts";
import { APP, createWorld, grantToken, type Room, type Workspace, type World } from "./world.ts";

export { violationsOf } from "./block-rules.ts";

export interface SlackOptions extends PlatformOptions {
  mode?: "socket" | "http";
  /** With "token", the settings hold SLACK_BOT_TOKEN, and `space` always gives its one workspace. */
  install?: "oauth" | "token";
}

export interface SlackSpace extends Space {
  person(name: string, options?: PersonOptions): SlackPerson;
  dropScope(scope: string): void;
  /** Allows one read of history a minute, as for a distributed app outside Slack's Marketplace. */
  limitHistory(): void;
  /** Removes the bot, with no event to say so. */
  revokeToken(): void;
  /** Installs the app again from its own settings page, and gives the new token. */
  reinstall(): string;
  /** Sends the bot one of this workspace's events. */
  emit(event: object): Promise<void>;
}

export interface SlackPlatform
  extends Platform,
    Pick<World, "methodFault" | "methodGate" | "requests"> {
  space(): Promise<SlackSpace>;
  newcomer(): Promise<{ space: SlackSpace; channel: Channel }>;
  /** Asks the bot for new sockets, as Slack does every few hours. Resolves once the old are closed. */
  renewSockets(reason: RenewalReason): Promise<void>;
}

const MANIFEST = new URL("../../../content/slack-manifest.json", import.meta.url);

export async function startSlackStandIn(options: SlackOptions = {}): Promise<SlackPlatform> {
  const world = createWorld(options);
  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    serve(world, request, response).catch((error) => {
      if (request.complete) world.violations.push(`${request.url}: ${error}`);
      response.destroy();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  world.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const transport = options.mode === "http" ? httpTransport(world) : socketTransport(world, server);
  const interactions = createInteractions(world, transport);

  const newWorkspace = (scopes: string[]): Workspace => ({
    id: world.nextId("T"),
    token: undefined,
    scopes,
    members: new Map(),
    channels: new Map(),
    groups: new Map(),
    uses: new Map(),
  });
  const only =
    options.install === "token"
      ? newWorkspace(JSON.parse(readFileSync(MANIFEST, "utf8")).oauth_config.scopes.bot)
      : undefined;

  /** Does what an admin's browser does: from the bot's page to Slack's, and back with a code. */
  async function install(): Promise<Workspace> {
    if (!world.botUrl) throw new Error("Set botUrl before asking Slack for a space.");
    const offer = await fetch(`${world.botUrl}/slack/install`, { redirect: "manual" });
    await offer.text();
    const location = offer.headers.get("location") ?? "";
    const asked = new URL(location, world.url).searchParams;
    if (
      !location.startsWith(`${world.url}/oauth/v2/authorize?`) ||
      asked.get("client_id") !== APP.clientId
    ) {
      throw new Error(`The install page answered ${offer.status}, and did not lead to Slack.`);
    }
    const workspace = newWorkspace(asked.get("scope")?.split(",") ?? []);
    const code = world.nextId("code");
    world.codes.set(code, { workspace, redirect: asked.get("redirect_uri") });
    const query = new URLSearchParams({ code, state: asked.get("state") ?? "" });
    const headers = { cookie: offer.headers.get("set-cookie")?.split(";")[0] ?? "" };
    const done = await fetch(`${world.botUrl}/slack/oauth_redirect?${query}`, {
      headers,
      redirect: "manual",
    });
    const page = await done.text();
    if (!done.ok) throw new Error(`The install failed: ${page}`);
    return workspace;
  }

  function spaceOf(workspace: Workspace): SlackSpace {
    async function emit(event: object): Promise<void> {
      const authorizations = [{ team_id: workspace.id, user_id: APP.botUser, is_bot: true }];
      const payload = { type: "event_callback", team_id: workspace.id, event, authorizations };
      await transport.send("events_api", payload);
    }
    return {
      id: workspace.id,
      emit,
      channel() {
        const room: Room = { id: world.nextId("C"), workspace, messages: new Map(), hasBot: true };
        workspace.channels.set(room.id, room);
        return channelOf(room);
      },
      person(name, { admin = false, locale = "en-US", roles = [] } = {}) {
        const member = { id: world.nextId("U"), name, admin, locale, inbox: [] };
        for (const role of roles) workspace.groups.get(role.id)?.users.push(member.id);
        workspace.members.set(member.id, member);
        return createPerson(member, workspace, interactions, emit);
      },
      role(name) {
        const id = world.nextId("S");
        workspace.groups.set(id, { name, users: [] });
        return { id, mention: `<@&${id}>` };
      },
      dropScope(scope) {
        workspace.scopes = workspace.scopes.filter((held) => held !== scope);
      },
      limitHistory() {
        workspace.historyLimited = true;
      },
      revokeToken() {
        workspace.token = undefined;
      },
      reinstall: () => grantToken(world, workspace),
      async removeBot() {
        workspace.token = undefined;
        await emit({ type: "tokens_revoked", tokens: { bot: [APP.botUser] } });
        await emit({ type: "app_uninstalled" });
      },
    };
  }

  return Object.assign(world, {
    name: "slack" as const,
    env: {
      SLACK_API_URL: `${world.url}/api/`,
      ...(options.mode === "http"
        ? { SLACK_SIGNING_SECRET: APP.signingSecret }
        : { SLACK_APP_TOKEN: APP.appToken }),
      ...(only
        ? { SLACK_BOT_TOKEN: grantToken(world, only) }
        : {
            SLACK_CLIENT_ID: APP.clientId,
            SLACK_CLIENT_SECRET: APP.clientSecret,
            SLACK_STATE_SECRET: "stand-in-state-secret",
          }),
    },
    space: async () => spaceOf(only ?? (await install())),
    async newcomer() {
      const space = spaceOf(only ?? (await install()));
      const channel = space.channel();
      await space.emit({ type: "member_joined_channel", user: APP.botUser, channel: channel.id });
      return { space, channel };
    },
    connected: transport.connected,
    dropSockets: transport.drop,
    renewSockets: transport.renew,
    async close() {
      transport.close();
      server.close().closeAllConnections();
      await once(server, "close");
    },
  });
}

function channelOf(room: Room): Channel {
  return {
    id: room.id,
    messages: () => [...room.messages.values()].map((message) => see(message)),
    delete: (message) => void room.messages.delete(message.id),
    shutOut() {
      room.hasBot = false;
    },
    refuseThreads() {
      room.threadsRefused = true;
    },
  };
}

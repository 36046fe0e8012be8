import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type {
  Channel,
  PersonOptions,
  Platform,
  PlatformOptions,
  Space,
} from "../../support/platform.ts";
import { channelRoutes } from "./channels.ts";
import { type Gateway, guildJson, startGateway } from "./gateway.ts";
import { createDiscordInteractions, type DiscordInteractions } from "./interactions.ts";
import { createDiscordPerson, type DiscordPerson } from "./people.ts";
import { applicationRoutes, restListener } from "./rest.ts";
import { seenOf } from "./seen.ts";
import {
  createDiscordState,
  type DiscordRoom,
  type DiscordState,
  PERMISSIONS,
  roomJson,
  TOKEN,
} from "./state.ts";

export { violationsOf } from "./violations.ts";

const LONG_AGO = Date.parse("2020-01-01T00:00Z");

export interface DiscordChannel extends Channel {
  deny(permission: keyof typeof PERMISSIONS): void;
  /** The bot may still create threads here, but may not post in them. */
  refuseThreads(): void;
  archiveThreads(): void;
}

export interface DiscordSpace extends Space {
  channel(): DiscordChannel;
  person(name: string, options?: PersonOptions): DiscordPerson;
  /** Makes the server unavailable, which is not the bot's removal. */
  outage(): Promise<void>;
}

export interface DiscordStandIn extends Platform {
  space(): Promise<DiscordSpace>;
  /** `joinedAt` is when the bot was added. The server's first channel, #rules, is closed to it. */
  newcomer(options?: {
    joinedAt?: number;
    hasSystemChannel?: boolean;
  }): Promise<{ space: DiscordSpace; channel: DiscordChannel }>;
  /** Takes a permission from the bot's own role, as if it had been invited without it. */
  withhold(permission: keyof typeof PERMISSIONS): void;
  /** Rules that are stricter than those that the bot knows of, so breaking one is no violation. */
  readonly limits: DiscordState["limits"];
  commands(): DiscordState["commands"];
  /** How often the slash commands have been overwritten. */
  registrations(): number;
  logins(): number;
  /** Has its API answer 503, or its gateway refuse sockets. With no part named, all is well again. */
  breakDown(part?: DiscordState["down"]): void;
}

/** Discord's REST API and gateway on loopback, refusing what Discord refuses. */
export async function startDiscordStandIn(options: PlatformOptions = {}): Promise<DiscordStandIn> {
  const { rates = false, validate = true, now = Date.now } = options;
  const state = createDiscordState(now, validate);
  // Node would close an idle connection just as a client takes it up again.
  const server = createServer({ keepAliveTimeout: 120_000 });
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const gateway = startGateway(state, server, `ws://${host}`);
  const interactions = createDiscordInteractions(state, gateway);
  const routes = [
    ...interactions.routes,
    ...channelRoutes(state),
    ...applicationRoutes(state, `ws://${host}`),
  ];
  server.on(
    "request",
    restListener(state, routes, { rates, fault: (...call) => discord.fault?.(...call) }),
  );

  const discord: DiscordStandIn = {
    name: "discord",
    env: { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: `http://${host}/api` },
    violations: state.violations,
    calls: state.calls,
    acknowledgementsMs: state.acknowledgementsMs,
    fault: undefined,
    limits: state.limits,
    commands: () => state.commands,
    registrations: () => state.registrations,
    logins: () => state.logins,
    breakDown(part) {
      state.down = part;
    },
    async space() {
      const { space, join } = createSpace(state, gateway, interactions);
      await join(LONG_AGO, null);
      return space;
    },
    async newcomer({ joinedAt = now(), hasSystemChannel = true } = {}) {
      const { space, join } = createSpace(state, gateway, interactions);
      space.channel().deny("send");
      const channel = space.channel();
      await join(joinedAt, hasSystemChannel ? channel.id : null);
      return { space, channel };
    },
    withhold(permission) {
      state.granted &= ~PERMISSIONS[permission];
    },
    connected: gateway.connected,
    dropSockets: gateway.dropSockets,
    async close() {
      const closed = once(server.close(), "close");
      gateway.dropSockets();
      server.closeAllConnections();
      await closed;
    },
  };
  return discord;
}

function createSpace(state: DiscordState, gateway: Gateway, interactions: DiscordInteractions) {
  const id = state.snowflake();
  const rooms: DiscordRoom[] = [];
  function join(at: number, systemChannel: string | null) {
    state.guilds.set(id, rooms);
    state.joined.set(id, { at, systemChannel });
    return gateway.announce("GUILD_CREATE", guildJson(state, id));
  }
  const space: DiscordSpace = {
    id,
    channel() {
      const room = { id: state.snowflake(), guild: id, messages: [], permissions: state.granted };
      rooms.push(room);
      state.rooms.set(room.id, room);
      if (state.guilds.has(id)) void gateway.announce("CHANNEL_CREATE", roomJson(room));
      return channelOf(state, room);
    },
    person: (name, options) => createDiscordPerson(state, interactions, name, options),
    role(name, { mentionable = true } = {}) {
      const role = { id: state.snowflake(), guild: id, name, mentionable, permissions: "0" };
      state.roles.set(role.id, role);
      state.names.set(role.id, name);
      void gateway.announce("GUILD_ROLE_CREATE", { guild_id: id, role });
      return { id: role.id, mention: `<@&${role.id}>` };
    },
    outage: () => gateway.announce("GUILD_DELETE", { id, unavailable: true }),
    async removeBot() {
      state.guilds.delete(id);
      await gateway.announce("GUILD_DELETE", { id });
    },
  };
  return { space, join };
}

function channelOf(state: DiscordState, room: DiscordRoom): DiscordChannel {
  return {
    id: room.id,
    messages: () =>
      room.messages.filter((one) => !one.deleted && one.versions.length > 0).map(seenOf),
    delete({ id }) {
      for (const message of room.messages) if (message.id === id) message.deleted = true;
    },
    shutOut() {
      room.permissions = 0n;
    },
    refuseThreads() {
      room.permissions &= ~PERMISSIONS.sendInThreads;
    },
    deny(permission) {
      room.permissions &= ~PERMISSIONS[permission];
    },
    archiveThreads() {
      for (const thread of state.rooms.values()) if (thread.parent === room) thread.archived = true;
    },
  };
}

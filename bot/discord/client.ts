import {
  ChannelType,
  Client,
  DefaultRestOptions,
  Events,
  GatewayIntentBits,
  type Guild,
  Options,
  Partials,
  Status,
} from "discord.js";
import pTimeout from "p-timeout";
import type { Logger } from "pino";
import type { Commands } from "../../commands/command.ts";
import type { Settings } from "../settings.ts";
import { handleInteraction } from "./interaction.ts";
import { createReplier } from "./reply.ts";

/** How long replies that are under way may hold up a stop. */
const DRAIN_MS = 3000;
/** discord.js waits half of this before it reconnects. */
const RESUME_MS = 1000;

/** A discord.js client whose events go to the commands, once it is logged in. */
export interface GatewayClient {
  readonly client: Client;
  connected(): boolean;
  stop(): Promise<void>;
}

export function gatewayClient(settings: Settings, commands: Commands, log: Logger): GatewayClient {
  const client = createClient(settings);
  const reply = createReplier();
  const underWay = new Set<Promise<void>>();
  // Only the message is logged: discord.js's errors carry addresses that hold interaction tokens.
  const warn = (what: string, error: unknown): void =>
    log.warn({ reason: error instanceof Error ? error.message : String(error) }, what);
  const track = (what: string, work: Promise<void>): void => {
    const done = work.catch((error) => warn(what, error)).finally(() => underWay.delete(done));
    underWay.add(done);
  };
  const installed = (guild: Guild, present: boolean): void =>
    track(
      "A Discord server's coming or going was not recorded",
      commands.installed({ platform: "discord", space: guild.id }, present),
    );
  const introduce = (guild: Guild): void => {
    const channel = guild.available && frontChannel(guild);
    if (!channel) return;
    const place = { platform: "discord", space: guild.id, channel } as const;
    track("A Discord server was not welcomed", commands.added(place, guild.joinedTimestamp));
  };

  client.on(Events.InteractionCreate, (interaction) =>
    track("A Discord interaction was dropped", handleInteraction(interaction, commands, reply)),
  );
  // Run after every fresh login too: it replays no events, so servers may have come or gone unseen.
  const recordServers = (): void => {
    track(
      "Discord's servers were not recorded",
      commands.installedOnlyIn("discord", [...client.guilds.cache.keys()]),
    );
    for (const guild of client.guilds.cache.values()) introduce(guild);
  };
  // Until every shard is up, the other shards' servers would look as if they had removed the bot.
  client.once(Events.ClientReady, () => {
    recordServers();
    client.on(Events.ShardReady, recordServers);
  });
  client.on(Events.GuildCreate, (guild) => {
    installed(guild, true);
    introduce(guild);
  });
  // An outage is another event, GuildUnavailable.
  client.on(Events.GuildDelete, (guild) => installed(guild, false));
  client.on(Events.Error, (error) => warn("Discord's client failed", error));
  client.on(Events.ShardError, (error) => warn("Discord's gateway failed", error));
  client.on(Events.ShardDisconnect, ({ code }) =>
    log.error({ code }, "Discord closed the gateway for good. Check DISCORD_TOKEN, then restart"),
  );

  const connected = (): boolean =>
    client.isReady() && client.ws.shards.every((shard) => shard.status === Status.Ready);
  return {
    client,
    connected,
    async stop() {
      // discord.js cannot destroy a shard between two connections: it would come back afterwards.
      if (client.isReady() && !connected()) {
        await pTimeout(new Promise((resumed) => client.once(Events.ShardResume, resumed)), {
          milliseconds: RESUME_MS,
          message: false,
        });
      }
      client.removeAllListeners(Events.InteractionCreate);
      await pTimeout(Promise.all([client.destroy(), ...underWay]), {
        milliseconds: DRAIN_MS,
        message: false,
      });
    },
  };
}

/** Where the server greets its new members or, failing that, its first channel that the bot may post in. */
function frontChannel({ channels, members: { me }, systemChannelId }: Guild): string | undefined {
  const open = channels.cache
    .filter((channel) => channel.type === ChannelType.GuildText)
    .filter((channel) => me && channel.permissionsFor(me).has(["ViewChannel", "SendMessages"]))
    .sort((a, b) => a.rawPosition - b.rawPosition);
  return (open.get(systemChannelId ?? "") ?? open.first())?.id;
}

function createClient(settings: Settings): Client {
  return new Client({
    intents: [GatewayIntentBits.Guilds],
    shards: "auto",
    // A thread that the gateway has not told us of is then read from the interaction.
    partials: [Partials.Channel],
    // Replies are written in the API's own form, so their keys need no renaming.
    jsonTransformer: (json) => json,
    makeCache: Options.cacheWithLimits({
      GuildEmojiManager: 0,
      // Its own roles say where it may post.
      GuildMemberManager: { maxSize: 0, keepOverLimit: ({ id, client }) => id === client.user.id },
      GuildScheduledEventManager: 0,
      GuildStickerManager: 0,
      MessageManager: 0,
      PresenceManager: 0,
      ThreadMemberManager: 0,
      UserManager: 0,
      VoiceStateManager: 0,
    }),
    rest: {
      api: settings.DISCORD_API_URL,
      // discord.js's own undici hands a form to the process's newer one, which cannot read it.
      makeRequest: (url, init) =>
        init.body instanceof FormData
          ? // The two copies of undici declare the same options under different types.
            (fetch(url, init as RequestInit) as ReturnType<typeof DefaultRestOptions.makeRequest>)
          : DefaultRestOptions.makeRequest(url, init),
      // This client only answers interactions, which the bot-wide rate exempts.
      globalRequestsPerSecond: Number.POSITIVE_INFINITY,
      // Each interaction's token gets a handler of its own, which would stay for an hour.
      handlerSweepInterval: 60_000,
    },
  });
}

import { z } from "zod";
import { ChatUnreachable, type Finding } from "../adapter.ts";
import { InputError, type Settings } from "../settings.ts";
import { type DiscordRest, describeResponse, discordRest } from "./rest.ts";

/** Without it, a scheduled night can notify only a role that anyone may mention. */
const MENTION_ROLES_BIT = 17n;

/** The bit of each permission that the invite asks for. */
const PERMISSION_BITS = {
  viewChannel: 10n,
  sendMessages: 11n,
  readMessageHistory: 16n,
  mentionRoles: MENTION_ROLES_BIT,
  createPublicThreads: 35n,
  sendMessagesInThreads: 38n,
};

const Application = z.object({
  id: z.string().regex(/^\d+$/),
  name: z.string(),
  approximate_guild_count: z.number().optional(),
  interactions_endpoint_url: z.string().nullish(),
});
type Application = z.infer<typeof Application>;

/** The first 200 of the bot's servers. */
const Servers = z.array(z.object({ permissions: z.string().regex(/^\d+$/) }));

/** The app that the token belongs to. A token or an app that cannot work is an `InputError`. */
export async function fetchApplication(rest: DiscordRest): Promise<Application> {
  const response = await rest("GET", "/applications/@me");
  if (response.status === 401) throw refusedToken();
  const app = Application.safeParse(response.body).data;
  if (!app) {
    throw new ChatUnreachable(
      `${describeResponse(response)}. Check the network and DISCORD_API_URL.`,
    );
  }
  if (app.interactions_endpoint_url) {
    throw new InputError(
      "Discord sends this app's commands to its Interactions Endpoint URL, so the bot would get " +
        "none. Clear that field on the app's General Information page.",
    );
  }
  return app;
}

export function refusedToken(): InputError {
  return new InputError(
    "Discord refused DISCORD_TOKEN. Open your app at https://discord.com/developers/applications, " +
      "press Reset Token on its Bot page, and set that token (not the client secret or public key).",
  );
}

export function inviteLink(applicationId: string): string {
  const permissions = Object.values(PERMISSION_BITS).reduce((all, bit) => all | (1n << bit), 0n);
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${permissions}`;
}

export async function checkDiscord(settings: Settings): Promise<Finding> {
  const service = "Discord";
  try {
    const rest = discordRest(settings);
    const app = await fetchApplication(rest);
    const invite = inviteLink(app.id);
    if (app.approximate_guild_count === 0) {
      return {
        service,
        status: "warning",
        detail: `${app.name} is in no server. Invite it: ${invite}`,
      };
    }
    const lacking = await serversThatCannotPing(rest);
    if (lacking === 0) {
      return {
        service,
        status: "ok",
        detail: `The token is ${app.name}'s. Invite link: ${invite}`,
      };
    }
    const detail =
      `The token is ${app.name}'s. In ${lacking} of its servers it lacks "Mention @everyone, @here ` +
      `and All Roles", which would let a scheduled night notify any role. To add it, open ${invite}`;
    return { service, status: "warning", detail };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const unreachable = error instanceof ChatUnreachable;
    return {
      service,
      status: "failed",
      detail: error.message,
      ...(unreachable && { unreachable }),
    };
  }
}

async function serversThatCannotPing(rest: DiscordRest): Promise<number> {
  const servers = Servers.safeParse((await rest("GET", "/users/@me/guilds")).body).data ?? [];
  const bit = 1n << MENTION_ROLES_BIT;
  return servers.filter(({ permissions }) => (BigInt(permissions) & bit) === 0n).length;
}

import type { Platform } from "../../support/platform.ts";

export const TOKEN = "stand-in.discord.token";
export const APP_ID = "100000000000000001";
export const BOT = {
  id: APP_ID,
  username: "wikirace",
  discriminator: "0",
  avatar: null,
  bot: true,
};

export const EPHEMERAL = 1 << 6;
export const COMPONENTS_V2 = 1 << 15;
export const PERMISSIONS = {
  manageServer: 1n << 5n,
  view: 1n << 10n,
  send: 1n << 11n,
  history: 1n << 16n,
  mentionRoles: 1n << 17n,
  createThreads: 1n << 35n,
  sendInThreads: 1n << 38n,
};

/** What the invite link grants. */
export const INVITED =
  Object.values(PERMISSIONS).reduce((all, one) => all | one) & ~PERMISSIONS.manageServer;

export interface Component {
  type: number;
  id?: number;
  custom_id?: string;
  content?: string;
  label?: string;
  url?: string;
  style?: number;
  placeholder?: string;
  max_length?: number;
  options?: { label: string; value: string; description?: string }[];
  components?: Component[];
  component?: Component;
  accessory?: Component;
  file?: { url: string };
}

/** A message or a modal, as the bot sent it. */
export interface Payload {
  content?: string;
  embeds?: unknown[];
  flags?: number;
  components?: Component[];
  allowed_mentions?: { parse?: string[]; users?: string[]; roles?: string[] };
  nonce?: string;
  enforce_nonce?: boolean;
  custom_id?: string;
  choices?: { name: string; value: string }[];
  /** The further parts of a multipart request. */
  uploads?: { name: string; content: string }[];
}

export const SUBCOMMAND = 1;

/** A command, a subcommand or an option. */
export interface SlashCommand {
  type?: number;
  name: string;
  description: string;
  description_localizations?: Record<string, string>;
  required?: boolean;
  autocomplete?: boolean;
  max_length?: number;
  options?: SlashCommand[];
}

/** A channel or a thread. A thread shares its parent's permissions and its list of messages. */
export interface DiscordRoom {
  readonly id: string;
  readonly guild: string;
  readonly parent?: DiscordRoom;
  readonly messages: DiscordMessage[];
  permissions: bigint;
  archived?: boolean;
}

/** What a person's client needs to show mentions and countdowns. */
export interface ReaderContext {
  readonly names: ReadonlyMap<string, string>;
  now(): number;
}

export interface DiscordMessage {
  readonly id: string;
  readonly room: DiscordRoom;
  readonly ephemeral: boolean;
  /** Oldest first. A deferred reply has none yet. */
  readonly versions: Payload[];
  /** The users and roles that were notified when it was posted. */
  readonly pinged: string[];
  readonly reader: ReaderContext;
  deleted?: boolean;
}

export interface RouteResponse {
  readonly status: number;
  readonly body?: unknown;
  readonly headers?: Record<string, string>;
  /** Called once the bot has been answered. */
  readonly after?: () => void;
}

export interface DiscordRoute {
  /** As the OpenAPI file spells it, such as "POST /channels/{channel_id}/messages". */
  readonly operation: string;
  // biome-ignore lint/suspicious/noExplicitAny: each route names the body that the OpenAPI file has checked
  handle(ids: string[], body: any, query: URLSearchParams): RouteResponse;
}

const DISCORD_EPOCH_MS = 1_420_070_400_000;

export function createDiscordState(now: () => number, validate: boolean) {
  let lastId = 0n;
  return {
    now,
    validate,
    limits: { logins: 1000 } as {
      bytes?: number | undefined;
      noLinkButtons?: boolean;
      logins: number;
    },
    guilds: new Map<string, DiscordRoom[]>(),
    rooms: new Map<string, DiscordRoom>(),
    messages: new Map<string, DiscordMessage>(),
    /** When the bot joined each server, and where the server's own messages go. */
    joined: new Map<string, { at: number; systemChannel: string | null }>(),
    roles: new Map<string, { id: string; guild: string; name: string; mentionable: boolean }>(),
    /** Each person's and role's name, by id. */
    names: new Map<string, string>(),
    /** What the bot's own role allows, in every server. */
    granted: INVITED,
    commands: [] as SlashCommand[],
    registrations: 0,
    logins: 0,
    /** Which of its parts refuses every request. */
    down: undefined as "api" | "gateway" | undefined,
    violations: [] as string[],
    calls: [] as Platform["calls"],
    acknowledgementsMs: [] as number[],
    snowflake() {
      const id = BigInt(Math.floor(now()) - DISCORD_EPOCH_MS) << 22n;
      lastId = id > lastId ? id : lastId + 1n;
      return String(lastId);
    },
  };
}
export type DiscordState = ReturnType<typeof createDiscordState>;

export function refusal(status: number, code: number, message: string): RouteResponse {
  return { status, body: { code, message } };
}

export const SERVER_ERROR = refusal(500, 0, "500: Internal Server Error");

/** Records what is wrong with a request, and gives the refusal if anything is. */
export function malformed(state: DiscordState, faults: string[]): RouteResponse | undefined {
  state.violations.push(...faults);
  return faults.length > 0 ? refusal(400, 50_035, `Invalid Form Body: ${faults[0]}`) : undefined;
}

export function addMessage(
  state: DiscordState,
  room: DiscordRoom,
  ephemeral: boolean,
): DiscordMessage {
  const message = {
    id: state.snowflake(),
    room,
    ephemeral,
    versions: [],
    pinged: [],
    reader: state,
  };
  state.messages.set(message.id, message);
  if (!ephemeral) room.messages.push(message);
  return message;
}

export function permissionsIn(room: DiscordRoom): bigint {
  return (room.parent ?? room).permissions;
}

export function flatten(components: Component[] = []): Component[] {
  return components.flatMap((one) => [
    one,
    ...flatten([...(one.components ?? []), one.component ?? [], one.accessory ?? []].flat()),
  ]);
}

export function roomJson(room: DiscordRoom) {
  const common = { id: room.id, guild_id: room.guild, name: `room-${room.id}` };
  const own = { id: APP_ID, type: 1, allow: "0", deny: String(INVITED & ~room.permissions) };
  if (!room.parent) return { ...common, type: 0, position: 0, permission_overwrites: [own] };
  const thread_metadata = { archived: Boolean(room.archived), locked: false };
  return { ...common, type: 11, parent_id: room.parent.id, thread_metadata };
}

export function messageJson(message: DiscordMessage) {
  const { content = "", components = [], flags = 0 } = message.versions.at(-1) ?? {};
  return {
    id: message.id,
    channel_id: message.room.id,
    type: 0,
    author: BOT,
    content,
    components,
    flags: flags | (message.ephemeral ? EPHEMERAL : 0),
  };
}

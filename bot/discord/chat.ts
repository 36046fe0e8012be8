import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Card } from "../../core/cards/card.ts";
import {
  type Call,
  type Chat,
  ChatError,
  type ChatTrouble,
  type Destination,
  type HistoryPage,
  type HistoryQuery,
} from "../../jobs/delivery/chat.ts";
import type { Rate } from "../../jobs/redis/limiter.ts";
import type { Settings } from "../settings.ts";
import { fitLabel } from "./picker.ts";
import { render, renderPost, withoutLinkButtons } from "./render.ts";
import {
  BAD_FORM,
  type DiscordResponse,
  type DiscordRest,
  describeResponse,
  discordRest,
  type HttpMethod,
  succeeded,
} from "./rest.ts";

const UNKNOWN_CHANNEL = 10_003;
const UNKNOWN_MESSAGE = 10_008;
const MISSING_PERMISSIONS = 50_013;
const THREAD_ARCHIVED = 50_083;
const THREAD_EXISTS = 160_004;
const THREAD_LOCKED = 160_005;

const TROUBLES: Readonly<Record<number, ChatTrouble>> = {
  [UNKNOWN_CHANNEL]: "shut-out",
  [UNKNOWN_MESSAGE]: "gone",
  10004: "shut-out", // Unknown server
  30046: "limited", // Too many edits to old messages
  50001: "shut-out", // Missing access
  [MISSING_PERMISSIONS]: "shut-out",
  [THREAD_ARCHIVED]: "shut-out", // Even after unarchiving
  [THREAD_LOCKED]: "shut-out",
  200000: "rejected", // AutoMod
  200001: "rejected",
};

/** From a thread, these say nothing of its channel, where the message can still go. */
const THREAD_UNUSABLE = new Set([
  UNKNOWN_CHANNEL,
  MISSING_PERMISSIONS,
  THREAD_ARCHIVED,
  THREAD_LOCKED,
]);

/** How long a thread that refused a post is left alone, since every 403 counts toward a ban. */
const REFUSING_THREAD_MS = 10 * 60_000;

/** Discord keeps a nonce for "a few minutes", so for this long it is sure to stop a double. */
const NONCE_MS = 60_000;

const DISCORD_EPOCH_MS = 1_420_070_400_000;
const CLOCK_SKEW_MS = 60_000;
const HISTORY_PAGE = 100;

const Created = z.object({ id: z.string() });
const History = z.array(
  z.object({
    id: z.string().regex(/^\d+$/),
    author: z.object({ bot: z.boolean().optional() }),
    components: z.array(z.object({ id: z.number().optional() })).default([]),
  }),
);

export function discordChat(settings: Settings): Chat {
  const rest = discordRest(settings);
  const exhausted = new LRUCache<string, true>({ max: 10_000, ttl: 1 });
  const refusing = new LRUCache<string, true>({ max: 10_000, ttl: REFUSING_THREAD_MS });

  /** A call on a channel's messages, unless Discord's headers have said that it would be a 429. */
  async function call(
    to: Destination,
    method: HttpMethod,
    id = "",
    body?: unknown,
  ): Promise<DiscordResponse> {
    const route = `${method} ${channelPath(to)}`;
    const waitMs = exhausted.getRemainingTTL(route);
    if (waitMs > 0) throw new ChatError("limited", "This channel's rate is used up.", waitMs);
    const path = `${channelPath(to)}/messages${id && `/${id}`}`;
    let response = await rest(method, path, body);
    if (response.code === THREAD_ARCHIVED) {
      const unarchived = await rest("PATCH", channelPath(to), { archived: false });
      response = succeeded(unarchived) ? await rest(method, path, body) : unarchived;
    }
    if (succeeded(response) && response.waitMs)
      exhausted.set(route, true, { ttl: response.waitMs });
    return response;
  }

  return {
    rates,
    nonceMs: NONCE_MS,
    findPosts: (to, query) => findPosts(rest, to, query),
    async post(to, { card, label, locale }) {
      const { mark, nonce } = identityOf(label);
      if (to.thread && refusing.has(to.thread)) {
        throw new ChatError("gone", "The bot may not post in this thread.");
      }
      const response = await sendCard(card, (shown) => {
        const payload = renderPost(shown, locale);
        const components = [{ ...payload.components[0], id: mark }];
        return call(to, "POST", "", { ...payload, components, nonce, enforce_nonce: true });
      });
      if (to.thread && response.code === MISSING_PERMISSIONS) refusing.set(to.thread, true);
      return read(Created, response, to).id;
    },
    async edit(to, message, card, locale) {
      const response = await sendCard(card, (shown) =>
        call(to, "PATCH", message, render(shown, locale)),
      );
      read(Created, response, to);
    },
    async remove(to, message) {
      const response = await call(to, "DELETE", message);
      if (response.status !== 204 && response.code !== UNKNOWN_MESSAGE) throw errorOf(response, to);
    },
    async thread(to, message, name) {
      const path = `/channels/${to.channel}/messages/${message}/threads`;
      const response = await rest("POST", path, { name: fitLabel(name, 100) });
      // A thread has the id of the message that it hangs from.
      if (response.code === THREAD_EXISTS) return message;
      const { trouble } = errorOf(response, to);
      if (trouble === "shut-out" || trouble === "rejected") return undefined;
      return read(Created, response, to).id;
    },
  };
}

/** Discord's rules for a button's address are not published, and no result may depend on them. */
async function sendCard(
  card: Card<string>,
  send: (card: Card<string>) => Promise<DiscordResponse>,
): Promise<DiscordResponse> {
  const response = await send(card);
  const plainer = response.code === BAD_FORM && withoutLinkButtons(card);
  return plainer ? send(plainer) : response;
}

/**
 * Discord allows about 5 calls of a kind per 5 s in a channel, and 50 a second in all. Our windows
 * are longer, as calls arrive unevenly. A refresh shares the edits' counts but stops short of them.
 */
function rates(to: Destination, call: Call): readonly Rate[] {
  const refresh = call === "refresh";
  const name = `discord:${refresh ? "edit" : call}:${to.thread ?? to.channel}`;
  return [
    { name, limit: refresh ? 3 : 5, windowMs: 5500 },
    { name: "discord", limit: refresh ? 30 : 45, windowMs: 1100 },
  ];
}

/** One page of history, oldest first. A snowflake holds its time, so a time can stand for an id. */
async function findPosts(
  rest: DiscordRest,
  to: Destination,
  query: HistoryQuery,
): Promise<HistoryPage> {
  const sinceMs = Math.max(0, Math.floor(query.since - CLOCK_SKEW_MS - DISCORD_EPOCH_MS));
  const after = query.cursor ?? BigInt(sinceMs) << 22n;
  const path = `${channelPath(to)}/messages?after=${after}&limit=${HISTORY_PAGE}`;
  const messages = read(History, await rest("GET", path), to).sort((a, b) =>
    Number(BigInt(a.id) - BigInt(b.id)),
  );
  const { mark } = identityOf(query.label);
  const found = messages.filter(
    ({ author, components }) => author.bot && components[0]?.id === mark,
  );
  return { ids: found.map(({ id }) => id), cursor: messages[HISTORY_PAGE - 1]?.id };
}

/** A nonce lapses, so a post also carries a mark, as its container's id, that history shows. */
function identityOf(label: string): { readonly mark: number; readonly nonce: string } {
  const digest = createHash("sha256").update(label).digest();
  return { mark: digest.readUInt32BE() >>> 1, nonce: digest.toString("base64url").slice(0, 25) };
}

function channelPath(to: Destination): string {
  return `/channels/${to.thread ?? to.channel}`;
}

function read<T>(shape: z.ZodType<T>, response: DiscordResponse, to: Destination): T {
  const parsed = shape.safeParse(response.body);
  if (succeeded(response) && parsed.success) return parsed.data;
  throw errorOf(response, to);
}

function errorOf(response: DiscordResponse, to: Destination): ChatError {
  return new ChatError(troubleOf(response, to), `${describeResponse(response)}.`, response.waitMs);
}

function troubleOf({ status, code = 0 }: DiscordResponse, to: Destination): ChatTrouble {
  if (status === 429) return "limited";
  if (to.thread && THREAD_UNUSABLE.has(code)) return "gone";
  if (status === 400 || status === 413) return TROUBLES[code] ?? "rejected";
  // Repeating a 401 or a 403 counts toward a ban of the bot's address.
  return TROUBLES[code] ?? (status === 401 || status === 403 ? "shut-out" : "unsure");
}

import type { Redis } from "ioredis";
import type {
  Call,
  Chat,
  Destination,
  HistoryPage,
  HistoryQuery,
} from "../../jobs/delivery/chat.ts";
import type { Rate } from "../../jobs/redis/limiter.ts";
import type { Settings } from "../settings.ts";
import { type SlackApi, slackApi } from "./api.ts";
import { renderMessage } from "./render.ts";

const MINUTE_MS = 60_000;

/** How far our clock may be ahead of Slack's. */
const CLOCK_MARGIN_MS = 30_000;

export function slackChat(settings: Settings, redis: Redis): Chat {
  const api = slackApi(settings, redis);
  return {
    rates,
    async post(to, { card, label, locale }) {
      const posted = await api(to.space, "chat.postMessage", {
        ...renderMessage(card, locale),
        channel: to.channel,
        thread_ts: to.thread,
        metadata: { event_type: "wikirace_posted", event_payload: { label } },
      });
      return posted.ts;
    },
    findPosts: (to, query) => findPosts(api, to, query),
    async edit(to, message, card, locale) {
      const { text, blocks, parse } = renderMessage(card, locale);
      await api(to.space, "chat.update", { channel: to.channel, ts: message, text, blocks, parse });
    },
    async remove(to, message) {
      await api(to.space, "chat.delete", { channel: to.channel, ts: message });
    },
    thread: async (_to, message) => message,
  };
}

/** Slack allows a post a second in a channel, and 50 edits and 50 removals a minute in a workspace. */
function rates({ space, channel }: Destination, call: Call): readonly Rate[] {
  const edits = { name: `slack:edit:${space}`, limit: 45, windowMs: MINUTE_MS };
  switch (call) {
    case "post":
      return [{ name: `slack:post:${space}:${channel}`, limit: 1, windowMs: 1100 }];
    case "edit":
      return [edits];
    case "refresh":
      return [
        edits,
        { name: `slack:refresh:${space}`, limit: 12, windowMs: MINUTE_MS },
        { name: `slack:refresh:${space}:${channel}`, limit: 2, windowMs: 15_000 },
      ];
    case "remove":
      return [{ name: `slack:remove:${space}`, limit: 45, windowMs: MINUTE_MS }];
  }
}

/** Slack has no idempotency key, so only the history can tell whether an attempt got through. */
async function findPosts(
  api: SlackApi,
  to: Destination,
  { label, since, cursor }: HistoryQuery,
): Promise<HistoryPage> {
  const page = await api(to.space, to.thread ? "conversations.replies" : "conversations.history", {
    channel: to.channel,
    ts: to.thread,
    oldest: (Math.max(0, since - CLOCK_MARGIN_MS) / 1000).toFixed(6),
    include_all_metadata: true,
    limit: 200,
    cursor,
  });
  const posts = page.messages.filter(({ metadata }) => metadata?.event_payload?.label === label);
  return {
    ids: posts.map(({ ts }) => ts),
    cursor: page.response_metadata.next_cursor || undefined,
  };
}

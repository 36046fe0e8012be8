import type { App } from "@slack/bolt";
import type { Commands } from "../../commands/command.ts";
import { card, heading, note, text, wordCard } from "../../core/cards/card.ts";
import type { SlackApi } from "./api.ts";
import type { Callers } from "./callers.ts";
import { renderBlocks } from "./render.ts";
import { SLACK_WORDS as WORDS } from "./words.ts";

/** The two places where people meet the app without a command: its Home tab, and a channel it joins. */
export function listenForVisits(
  app: App,
  api: SlackApi,
  callers: Callers,
  commands: Commands,
): void {
  app.event("member_joined_channel", async ({ body, event }) => {
    // Slack tells the bot of everyone who joins a channel that it is in.
    const isOwn = body.authorizations?.some(
      ({ is_bot, user_id }) => is_bot && user_id === event.user,
    );
    if (isOwn)
      await commands.invited({ platform: "slack", space: body.team_id, channel: event.channel });
  });

  app.event("app_home_opened", async ({ body, event: { tab, user, channel } }) => {
    if (tab !== "home") return;
    const place = { platform: "slack", space: body.team_id, channel } as const;
    const caller = await callers.at(place, { user, name: user });
    const locale = await commands.localeOf(caller);
    const intro = card(
      WORDS.title,
      heading(WORDS.title),
      text(WORDS.homeIntro),
      note(WORDS.homeModes),
    );
    const replies = await Promise.all([
      commands.run(caller, { name: "stats" }),
      commands.run(caller, { name: "leaderboard" }),
    ]);
    // The tab is in no channel, so there is nowhere for a button to act.
    const blocks = [wordCard(intro, locale), ...replies.map((reply) => reply.card)]
      .flatMap((one) => one.blocks)
      .filter(({ type }) => type !== "buttons");
    const view = { type: "home", blocks: renderBlocks({ summary: "", blocks }, locale) };
    await api(place.space, "views.publish", { user_id: user, view });
  });
}

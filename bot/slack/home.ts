import type { App } from "@slack/bolt";
import type { Caller, Commands } from "../../commands/command.ts";
import { HELP_WORDS } from "../../commands/table/words.ts";
import { type Block, buttons, card, heading, note, text, wordCard } from "../../core/cards/card.ts";
import { type Click, hasVerb, writeClick } from "../../core/cards/click.ts";
import type { SlackApi } from "./api.ts";
import type { Callers } from "./callers.ts";
import type { Memo } from "./modal.ts";
import { renderBlocks } from "./render.ts";
import { SLACK_WORDS as WORDS } from "./words.ts";

/** The Home tab is in no channel, so it has only the buttons that show something. */
const READING: readonly Click["do"][] = ["board", "history", "rules", "commands"];

const INTRO = card(
  WORDS.title,
  heading(WORDS.title),
  text(WORDS.homeIntro),
  note(WORDS.homeModes),
  buttons(
    { label: WORDS.standings, click: writeClick({ do: "board", period: "month", page: 0 }) },
    { label: WORDS.games, click: writeClick({ do: "history", page: 0, whose: undefined }) },
    { label: HELP_WORDS.heading, click: writeClick({ do: "rules" }) },
  ),
);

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
    await showHome(api, commands, await callers.at(place, { user, name: user }));
  });
}

/** Draws a person's Home tab: their record, above the standings or what they pressed for. */
export async function showHome(
  api: SlackApi,
  commands: Commands,
  caller: Caller,
  click?: string,
): Promise<void> {
  const { place, user } = caller;
  const [locale, record, below] = await Promise.all([
    commands.localeOf(caller),
    commands.run(caller, { name: "stats" }),
    click ? commands.click(caller, click) : commands.run(caller, { name: "leaderboard" }),
  ]);
  const blocks = [wordCard(INTRO, locale), record.card, below.card]
    .flatMap((one) => one.blocks)
    .flatMap(forReading);
  const view = {
    type: "home",
    private_metadata: JSON.stringify({ place } satisfies Memo),
    blocks: renderBlocks({ summary: "", blocks }, locale),
  };
  await api(place.space, "views.publish", { user_id: user, view });
}

function forReading(block: Block<string>): Block<string>[] {
  if (block.type !== "buttons") return [block];
  const kept = block.buttons.filter(
    (one) => "url" in one || READING.some((verb) => hasVerb(one.click, verb)),
  );
  return kept.length > 0 ? [{ ...block, buttons: kept }] : [];
}

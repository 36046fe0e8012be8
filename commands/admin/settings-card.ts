import { type Card, heading, type Line, note, text } from "../../core/cards/card.ts";
import { commandName } from "../../core/cards/help.ts";
import { clip } from "../../core/format.ts";
import type { SpaceSettings } from "../../core/games/space-settings.ts";
import type { Place } from "../../core/place.ts";
import { zoneLabel } from "../../core/time-zone.ts";
import { listOf } from "../../core/words/quantities.ts";
import { bold, type Text } from "../../core/words/text.ts";
import { hostNames } from "./hosts.ts";
import { SETTING_WORDS as WORDS } from "./words.ts";

const CHANNELS_SHOWN = 15;

export const CARDS_LABELS: Readonly<Record<SpaceSettings["cards"], Text>> = {
  channel: WORDS.cardsInChannel,
  thread: WORDS.cardsInThread,
  board: WORDS.cardsOnBoard,
};

export function settingsCard(settings: SpaceSettings, place: Place, changed: boolean): Card {
  const line = (name: string, ...value: Line): Line => [bold(name), " · ", ...value];
  const channel = (id: string): Text => ({ text: `#${id}`, channel: id });
  const { channels, banned, dailyChannel } = settings;
  const listed = channels.slice(0, CHANNELS_SHOWN).flatMap((id) => [channel(id), " "]);
  const more = channels.length > CHANNELS_SHOWN ? `+${channels.length - CHANNELS_SHOWN}` : "";
  const ownLanguages = Object.entries(settings.channelLanguages ?? {}).map(([id, lang]) => [
    channel(id),
    " ",
    lang,
  ]);
  const hosts = hostNames(settings.hosts);
  const summary = changed ? WORDS.saved : WORDS.heading;
  const example = place.platform === "slack" ? "hop-limit 8" : "hop-limit:8";
  return {
    summary,
    blocks: [
      heading(summary),
      text(
        line("language", settings.lang ?? ""),
        ownLanguages.length > 0 && line("channel-language", listOf(ownLanguages, "narrow")),
        line("rival", settings.rivals?.join(", ") ?? ""),
        line("channels", ...(channels.length > 0 ? [...listed, more] : [WORDS.allChannels])),
        line("ban", clip(banned.map(({ title }) => title).join("; "), 1500) || WORDS.noBans),
        line("hop-limit", `${settings.hopLimit}`),
        line("cards", CARDS_LABELS[settings.cards]),
        line("daily-channel", dailyChannel === undefined ? WORDS.off : channel(dailyChannel)),
        line("daily-hour", `${settings.dailyHour}:00`),
        line("time-zone", zoneLabel(settings.timeZone)),
        line("sites", settings.sites ? WORDS.on : WORDS.off),
        line("hosts", hosts.length > 0 ? listOf(hosts) : WORDS.noHosts),
      ),
      note(WORDS.howToChange({ example: `${commandName(place.platform, "settings")} ${example}` })),
    ],
  };
}

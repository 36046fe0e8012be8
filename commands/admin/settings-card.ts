import { type Card, heading, type Line, note, text } from "../../core/cards/card.ts";
import { commandName } from "../../core/cards/help.ts";
import { clip } from "../../core/format.ts";
import type { SpaceSettings } from "../../core/games/space-settings.ts";
import type { Place } from "../../core/place.ts";
import { zoneLabel } from "../../core/time-zone.ts";
import { bold, type Text } from "../../core/words/text.ts";

const CHANNELS_SHOWN = 15;

export function settingsCard(settings: SpaceSettings, place: Place, changed: boolean): Card {
  const line = (name: string, ...value: Line): Line => [bold(name), " · ", ...value];
  const channel = (id: string): Text => ({ text: `#${id}`, channel: id });
  const { channels, banned, dailyChannel } = settings;
  const listed = channels.slice(0, CHANNELS_SHOWN).flatMap((id) => [channel(id), " "]);
  const more =
    channels.length > CHANNELS_SHOWN ? `and ${channels.length - CHANNELS_SHOWN} more` : "";
  const summary = changed ? "Settings saved" : "Settings";
  const example = place.platform === "slack" ? "hop-limit 8" : "hop-limit:8";
  return {
    summary,
    blocks: [
      heading(summary),
      text(
        line("language", settings.lang ?? ""),
        line("rival", settings.rivals?.join(", ") ?? ""),
        line("channels", ...(channels.length > 0 ? [...listed, more] : ["all"])),
        line("ban", clip(banned.map(({ title }) => title).join("; "), 1500) || "none"),
        line("hop-limit", `${settings.hopLimit}`),
        line("cards", settings.cards),
        line("daily-channel", dailyChannel === undefined ? "off" : channel(dailyChannel)),
        line("daily-hour", `${settings.dailyHour}:00`),
        line("time-zone", zoneLabel(settings.timeZone)),
        line("sites", settings.sites ? "on" : "off"),
      ),
      note(
        `To change one: ${commandName(place.platform, "settings")} ${example}. Open races keep theirs.`,
      ),
    ],
  };
}

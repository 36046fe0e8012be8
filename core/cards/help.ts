import type { Platform } from "../place.ts";

/** Names that other bots in a Discord server are likely to have, so ours get a prefix. */
const COMMON_NAMES = /^(settings|cancel|forget|help|admin)\b/;

/** How a command is typed: Slack has one, and Discord one for each. */
export function commandName(platform: Platform, name: string): string {
  if (platform === "slack") return name === "race" ? "/race" : `/race ${name}`;
  return COMMON_NAMES.test(name) ? `/race-${name}` : `/${name}`;
}

import { MAX_CHANNEL_LANGUAGES, type SpaceSettings } from "../../core/games/space-settings.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller } from "../command.ts";
import { languageOf } from "../options.ts";
import { Refused } from "../refusals.ts";
import { SETTING_WORDS as WORDS } from "./words.ts";

const CHANNEL = /<#(\w+)(?:\|[^>]*)?>/;

/** "de" or "off", for the caller's channel or for one that is named beside it. */
export function readChannelLanguage(
  typed: string,
  now: SpaceSettings,
  rt: Runtime,
  { place, parentChannel }: Caller,
): Pick<SpaceSettings, "channelLanguages"> | undefined {
  const channel = CHANNEL.exec(typed)?.[1] ?? parentChannel ?? place.channel;
  const value = typed.replace(CHANNEL, "").replace(/^[\s,:=]+|[\s,]+$/g, "");
  if (value === "") return undefined;
  const { [channel]: _, ...others } = now.channelLanguages ?? {};
  // "no" is Norwegian.
  if (/^(off|none|false)$/i.test(value)) return { channelLanguages: others };
  if (Object.keys(others).length >= MAX_CHANNEL_LANGUAGES) {
    const message = WORDS.tooManyChannelLanguages({ most: MAX_CHANNEL_LANGUAGES });
    throw new Refused("bad-setting", message, { field: "channel-language" });
  }
  return { channelLanguages: { ...others, [channel]: languageOf(rt, now, value) } };
}

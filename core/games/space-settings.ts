import { IANAZone } from "luxon";
import { z } from "zod";
import { DEFAULT_HOP_LIMIT } from "../course/course.ts";
import type { Place } from "../place.ts";
import { RacerChoice } from "../racers/choice.ts";
import { Language } from "../wiki/language.ts";
import { Cards } from "./events.ts";

/** With a start and a target, these fit in the 50 titles that one request may name. */
export const MAX_BANNED = 40;

export const HopLimit = z.int().min(2).max(20);
export const DailyHour = z.int().min(0).max(23);

/** Each has a daily of its own, whose racer spends from the space's one budget. */
export const MAX_CHANNEL_LANGUAGES = 20;

export const MAX_HOSTS = 20;

/** Who may schedule, and run or cancel any game, without being an admin. The ids are the platform's. */
export const Hosts = z.object({ people: z.array(z.string()), roles: z.array(z.string()) });
export type Hosts = z.infer<typeof Hosts>;

/** What a space's admins may change. What is absent follows the operator's settings. */
export const SpaceSettings = z.object({
  lang: Language.optional(),
  /** By channel, for those that have a wiki, words and a daily of their own. */
  channelLanguages: z.record(z.string(), Language).optional(),
  rivals: z.array(RacerChoice).min(1).optional(),
  /** Empty means every channel. */
  channels: z.array(z.string()).default([]),
  /** Each is banned in its own language, by its canonical title. */
  banned: z.array(z.object({ lang: z.string(), title: z.string() })).default([]),
  hopLimit: HopLimit.default(DEFAULT_HOP_LIMIT),
  cards: Cards.default("channel"),
  dailyChannel: z.string().optional(),
  dailyHour: DailyHour.default(9),
  timeZone: z.string().refine(IANAZone.isValidZone).default("UTC"),
  sites: z.boolean().default(false),
  hosts: Hosts.default({ people: [], roles: [] }),
});
export type SpaceSettings = Readonly<z.infer<typeof SpaceSettings>>;

/** Where something is done. A thread has the settings of the channel that holds it. */
export interface Whereabouts {
  readonly place: Place;
  readonly parentChannel?: string | undefined;
}

/** The channel that has a language of its own, if this is one or is in one. */
export function ownChannel(settings: SpaceSettings, where: Whereabouts): string | undefined {
  const channel = where.parentChannel ?? where.place.channel;
  return settings.channelLanguages?.[channel] === undefined ? undefined : channel;
}

/** The settings with a channel's own language in place of the space's. */
export function inChannel(settings: SpaceSettings, where: Whereabouts): SpaceSettings {
  const lang = settings.channelLanguages?.[ownChannel(settings, where) ?? ""];
  return lang === undefined ? settings : { ...settings, lang };
}

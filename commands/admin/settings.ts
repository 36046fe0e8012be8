import { commandName } from "../../core/cards/help.ts";
import { foldText } from "../../core/fold-text.ts";
import { clip } from "../../core/format.ts";
import { Cards } from "../../core/games/events.ts";
import {
  DailyHour,
  HopLimit,
  inChannel,
  MAX_BANNED,
  type SpaceSettings,
} from "../../core/games/space-settings.ts";
import { spaceOf } from "../../core/place.ts";
import { zonesCalled } from "../../core/time-zone.ts";
import { exactTitle, isTooLong } from "../../core/wiki/titles.ts";
import type { Locale, Text } from "../../core/words/text.ts";
import { defaultRivals } from "../../jobs/games/open-game.ts";
import { forgiveClockChange, scheduleMorning } from "../../jobs/games/race/daily.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller, Reply } from "../command.ts";
import { languageOf, languageOption, RIVAL_CHOICES, rivalsOf, titleOption } from "../options.ts";
import { Refused } from "../refusals.ts";
import { namedChoices, type Option, wordedChoices } from "../table/declaration.ts";
import { TYPED_WORDS as TYPED } from "../table/words.ts";
import { readChannelLanguage } from "./channel-language.ts";
import { hostsIn } from "./hosts.ts";
import { CARDS_LABELS, settingsCard } from "./settings-card.ts";
import { SETTING_WORDS as WORDS } from "./words.ts";

type Change = Partial<SpaceSettings>;

/** An option of the settings command, with the way to read it. */
interface Setting extends Option {
  /** Gives what a typed value changes, or nothing if it is not a value of this setting. */
  readonly read: (
    typed: string,
    now: SpaceSettings,
    rt: Runtime,
    caller: Caller,
  ) => Change | undefined | Promise<Change>;
}

const { on, off, thisChannel } = WORDS;

/** In the order in which they apply, so that a ban is looked up in the language given with it. */
export const SETTINGS = {
  language: {
    ...languageOption(WORDS.language),
    read: (typed, now, rt) => ({ lang: languageOf(rt, now, typed) }),
  },
  "channel-language": {
    ...languageOption(WORDS.channelLanguage),
    kind: "mentions",
    choices: wordedChoices({ off }),
    read: readChannelLanguage,
  },
  rival: {
    kind: "text",
    description: WORDS.rival,
    choices: RIVAL_CHOICES,
    spellings: { all: TYPED.all },
    read: (typed, _, rt) => ({ rivals: [...rivalsOf(rt, typed)] }),
  },
  channels: {
    kind: "mentions",
    description: WORDS.channels,
    spellings: { all: TYPED.all, here: TYPED.here },
    read: (typed, _now, _rt, caller) =>
      /^(all|any)$/i.test(typed) ? { channels: [] } : to("channels", channelsIn(typed, caller)),
  },
  unban: { ...titleOption(WORDS.unban), spellings: { all: TYPED.all }, read: unban },
  ban: { ...titleOption(WORDS.ban), read: ban },
  "hop-limit": {
    kind: "text",
    description: WORDS.hopLimit,
    unit: TYPED.hops,
    read: (typed) => to("hopLimit", HopLimit.safeParse(Number(typed.replace(/hops$/i, ""))).data),
  },
  cards: {
    kind: "text",
    description: WORDS.cards,
    choices: wordedChoices(CARDS_LABELS),
    read: (typed) => to("cards", Cards.safeParse(foldText(typed).replace(/[ -]only$|s$/, "")).data),
  },
  "daily-channel": {
    kind: "channel",
    description: WORDS.dailyChannel,
    choices: wordedChoices({ here: thisChannel, off }),
    spellings: { here: TYPED.here, off: TYPED.off, none: TYPED.none },
    read: (typed, _now, _rt, caller) =>
      isOn(typed) === false
        ? { dailyChannel: undefined }
        : to("dailyChannel", channelsIn(typed, caller)?.[0]),
  },
  "daily-hour": {
    kind: "text",
    description: WORDS.dailyHour,
    unit: TYPED.hour,
    read: (typed) => to("dailyHour", hourOf(typed)),
  },
  "time-zone": {
    kind: "text",
    description: WORDS.timeZone,
    choices: namedChoices("UTC", ...Intl.supportedValuesOf("timeZone")),
    read: (typed) => to("timeZone", zoneOf(typed)),
  },
  sites: {
    kind: "text",
    description: WORDS.sites,
    choices: wordedChoices({ on, off }),
    spellings: { on: TYPED.on, off: TYPED.off },
    read: (typed) => to("sites", isOn(typed)),
  },
  hosts: {
    kind: "mentions",
    description: WORDS.hosts,
    spellings: { none: TYPED.none, off: TYPED.off },
    read: (typed) => to("hosts", hostsIn(typed)),
  },
} satisfies Record<string, Setting>;

/** Shows the settings, after making the changes: all of them or, if one is wrong, none. */
export async function changeSettings(
  rt: Runtime,
  caller: Caller,
  typed: Readonly<Record<string, string | undefined>>,
): Promise<Reply> {
  const space = spaceOf(caller.place);
  const before = await rt.spaces.settings(space);
  let changes: Change = {};
  for (const [name, { kind, description, read }] of Object.entries<Setting>(SETTINGS)) {
    const given = typed[name]?.trim();
    if (given === undefined) continue;
    // Quotes may be part of a title, which is for the wiki to say.
    const value = kind === "title" ? given : unquote(given);
    const change =
      value === "" ? undefined : await read(value, { ...before, ...changes }, rt, caller);
    if (!change) {
      throw new Refused(
        "bad-setting",
        WORDS.wrongValue({ typed: clip(value, 60), setting: name, description }),
        { field: name },
      );
    }
    changes = { ...changes, ...change };
  }

  const settings = { ...before, ...changes };
  const changed = Object.keys(changes).length > 0;
  if (changed) await rt.spaces.change(space, changes);
  const retimed = settings.dailyHour !== before.dailyHour || settings.timeZone !== before.timeZone;
  if (retimed) await forgiveClockChange(rt, space, settings);
  if (retimed || "dailyChannel" in changes) await scheduleMorning(rt, space, settings);
  const inForce = {
    ...settings,
    lang: settings.lang ?? rt.defaultLang,
    rivals: [...defaultRivals(rt, settings)],
  };
  return { card: settingsCard(inForce, caller.place, changed) };
}

function unquote(typed: string): string {
  return typed.replace(/^["“'](.*)["”']$/, "$1");
}

/** The change of one setting to a value, if there is a value. */
function to<Name extends keyof Change>(name: Name, value: Change[Name]): Change | undefined {
  return value === undefined ? undefined : { [name]: value };
}

async function ban(
  typed: string,
  now: SpaceSettings,
  rt: Runtime,
  caller: Caller,
): Promise<Change> {
  const { place } = caller;
  const { banned, lang } = inChannel(now, caller);
  const wiki = rt.wikis(lang ?? rt.defaultLang);
  const refuse = (message: Text): Refused => new Refused("bad-setting", message, { field: "ban" });
  const wanted = exactTitle(typed);
  const [title] = isTooLong(wanted) ? [] : await wiki.canonical([wanted]);
  if (title === undefined && /^<?@/.test(wanted)) {
    throw refuse(WORDS.banIsForArticles({ command: commandName(place.platform, "admin bar") }));
  }
  if (title === undefined) throw refuse(WORDS.noSuchArticle({ title: clip(wanted, 100) }));
  const others = banned.filter((one) => one.title !== title || one.lang !== wiki.lang);
  if (others.length >= MAX_BANNED) {
    throw refuse(WORDS.tooManyBans({ most: MAX_BANNED }));
  }
  return { banned: [...others, { lang: wiki.lang, title }] };
}

async function unban(
  typed: string,
  now: SpaceSettings,
  rt: Runtime,
  caller: Caller,
): Promise<Change> {
  const { banned, lang } = inChannel(now, caller);
  if (foldText(unquote(typed)) === "all") return { banned: [] };
  const without = (title: string): SpaceSettings["banned"] =>
    banned.filter((one) => foldText(one.title) !== foldText(title));
  const wanted = exactTitle(typed);
  // The wiki is asked only for a redirect, so that an article that was deleted can be unbanned.
  const listed = without(wanted).length < banned.length || isTooLong(wanted);
  const [title = wanted] = listed ? [] : await rt.wikis(lang ?? rt.defaultLang).canonical([wanted]);
  if (without(title).length < banned.length) return { banned: without(title) };
  throw new Refused("bad-setting", WORDS.notBanned({ title: clip(wanted, 100) }), {
    field: "unban",
  });
}

/** Undefined unless the text is channels and nothing else, so that none is dropped unseen. */
function channelsIn(typed: string, { place, parentChannel }: Caller): string[] | undefined {
  const channel = /<#(\w+)(?:\|[^>]*)?>|#?\b(?:here|this(?: channel| one)?)\b/gi;
  const here = parentChannel ?? place.channel;
  const ids = [...typed.matchAll(channel)].map(([, id = here]) => id);
  const rest = typed.replace(channel, "").replace(/[\s,;.]|\band\b/g, "");
  return ids.length > 0 && rest === "" ? [...new Set(ids)] : undefined;
}

/** "9", "09:00", "9 am" and "9pm". */
function hourOf(typed: string): number | undefined {
  const [, hour, half] = /^(\d{1,2})(?:[:.]00|h)?\s*(?:([ap])\.?m\.?)?$/i.exec(typed) ?? [];
  if (half === undefined) return DailyHour.safeParse(Number(hour)).data;
  const onDial = Number(hour) >= 1 && Number(hour) <= 12;
  return onDial ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : undefined;
}

function zoneOf(typed: string): string | undefined {
  const zones = zonesCalled(typed);
  if (zones.length < 2) return zones[0];
  const either = ({ tag }: Locale): string =>
    new Intl.ListFormat(tag, { type: "disjunction" }).format(zones);
  const message = WORDS.whichZone({ typed: clip(typed, 60), zones: either });
  throw new Refused("bad-setting", message, { field: "time-zone" });
}

function isOn(typed: string): boolean | undefined {
  if (/^(on|yes|true)$/i.test(typed)) return true;
  return /^(off|no|false|none)$/i.test(typed) ? false : undefined;
}

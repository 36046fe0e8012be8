import { foldText } from "../../core/fold-text.ts";
import { clip } from "../../core/format.ts";
import { Cards } from "../../core/games/events.ts";
import {
  DailyHour,
  HopLimit,
  MAX_BANNED,
  type SpaceSettings,
} from "../../core/games/space-settings.ts";
import { spaceOf } from "../../core/place.ts";
import { zonesCalled } from "../../core/time-zone.ts";
import { exactTitle, isTooLong } from "../../core/wiki/titles.ts";
import { defaultRivals } from "../../jobs/games/open-game.ts";
import { forgiveClockChange, scheduleMorning } from "../../jobs/games/race/daily.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { type Caller, type Reply, SETTING_HELP, type SettingName } from "../command.ts";
import { languageOf, rivalsOf } from "../options.ts";
import { Refused } from "../refusals.ts";
import { settingsCard } from "./settings-card.ts";

type Change = Partial<SpaceSettings>;

/** Gives what a typed value changes, or nothing if it is not a value of that setting. */
type Reader = (
  typed: string,
  now: SpaceSettings,
  rt: Runtime,
) => Change | undefined | Promise<Change>;

/** In the order in which they apply, so that a ban is looked up in the language given with it. */
const READERS: readonly (readonly [SettingName, Reader])[] = [
  ["language", (typed, now, rt) => ({ lang: languageOf(rt, now, typed) })],
  ["rival", (typed, _, rt) => ({ rivals: [...rivalsOf(rt, typed)] })],
  [
    "channels",
    (typed) => (/^(all|any)$/i.test(typed) ? { channels: [] } : to("channels", channelsIn(typed))),
  ],
  ["unban", unban],
  ["ban", ban],
  [
    "hop-limit",
    (typed) => to("hopLimit", HopLimit.safeParse(Number(typed.replace(/\s*hops$/i, ""))).data),
  ],
  [
    "cards",
    (typed) => to("cards", Cards.safeParse(foldText(typed).replace(/[ -]only$|s$/, "")).data),
  ],
  [
    "daily-channel",
    (typed) =>
      isOn(typed) === false
        ? { dailyChannel: undefined }
        : to("dailyChannel", channelsIn(typed)?.[0]),
  ],
  ["daily-hour", (typed) => to("dailyHour", hourOf(typed))],
  ["time-zone", (typed) => to("timeZone", zoneOf(typed))],
  ["sites", (typed) => to("sites", isOn(typed))],
];

/** Shows the settings, after making the changes: all of them or, if one is wrong, none. */
export async function changeSettings(
  rt: Runtime,
  caller: Caller,
  typed: Readonly<Partial<Record<SettingName, string>>>,
): Promise<Reply> {
  if (!(await caller.isAdmin())) {
    throw new Refused("not-admin", "Only an admin can see or change the settings.");
  }
  const space = spaceOf(caller.place);
  const before = await rt.spaces.settings(space);
  let changes: Change = {};
  for (const [name, read] of READERS) {
    const given = typed[name]?.trim();
    if (given === undefined) continue;
    // Quotes may be part of a title, which is for the wiki to say.
    const value = name === "ban" || name === "unban" ? given : unquote(given);
    const change = value === "" ? undefined : await read(value, { ...before, ...changes }, rt);
    if (!change) {
      throw new Refused(
        "bad-setting",
        `“${clip(value, 60)}” will not do for ${name}. ${SETTING_HELP[name]}.`,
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

async function ban(typed: string, { banned, lang }: SpaceSettings, rt: Runtime): Promise<Change> {
  const wiki = rt.wikis(lang ?? rt.defaultLang);
  const refuse = (message: string): Refused =>
    new Refused("bad-setting", message, { field: "ban" });
  const wanted = exactTitle(typed);
  const [title] = isTooLong(wanted) ? [] : await wiki.canonical([wanted]);
  if (title === undefined) throw refuse(`No article called “${clip(wanted, 100)}”.`);
  const others = banned.filter((one) => one.title !== title || one.lang !== wiki.lang);
  if (others.length >= MAX_BANNED) {
    throw refuse(`${MAX_BANNED} banned articles is the most. Unban one first.`);
  }
  return { banned: [...others, { lang: wiki.lang, title }] };
}

async function unban(typed: string, { banned, lang }: SpaceSettings, rt: Runtime): Promise<Change> {
  if (foldText(unquote(typed)) === "all") return { banned: [] };
  const without = (title: string): SpaceSettings["banned"] =>
    banned.filter((one) => foldText(one.title) !== foldText(title));
  const wanted = exactTitle(typed);
  // The wiki is asked only for a redirect, so that an article that was deleted can be unbanned.
  const listed = without(wanted).length < banned.length || isTooLong(wanted);
  const [title = wanted] = listed ? [] : await rt.wikis(lang ?? rt.defaultLang).canonical([wanted]);
  if (without(title).length < banned.length) return { banned: without(title) };
  throw new Refused("bad-setting", `“${clip(wanted, 100)}” is not banned.`, { field: "unban" });
}

/** Undefined unless the text is channel mentions and nothing else, so that none is dropped unseen. */
function channelsIn(typed: string): string[] | undefined {
  const mention = /<#(\w+)(?:\|[^>]*)?>/g;
  const ids = [...typed.matchAll(mention)].flatMap(([, id]) => id ?? []);
  const rest = typed.replace(mention, "").replace(/[\s,;]|\band\b/g, "");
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
  const choices = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(zones);
  const message = `“${clip(typed, 60)}” could be ${choices}. Type the one that you mean.`;
  throw new Refused("bad-setting", message, { field: "time-zone" });
}

function isOn(typed: string): boolean | undefined {
  if (/^(on|yes|true)$/i.test(typed)) return true;
  return /^(off|no|false|none)$/i.test(typed) ? false : undefined;
}

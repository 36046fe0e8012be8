import { type Chrono, en, type ParsedResult } from "chrono-node";
import { DateTime, Info } from "luxon";
import { clip } from "../../core/format.ts";
import { clockText } from "../../core/games/night/cards.ts";
import { ENGLISH, type Locale, type Text } from "../../core/words/text.ts";
import { spellingsIn } from "../table/typed-words.ts";
import { TYPED_WORDS as TYPED } from "../table/words.ts";
import { TIME_LANGUAGES, type TimeLanguage } from "./time-languages.ts";
import { TIME_WORDS as WORDS } from "./words.ts";

const MOST_DAYS_AHEAD = 60;
const DAY_MS = 86_400_000;

/** Longer text is no time, and is not worth the parser's while. */
const MOST_CHARACTERS = 100;

/** The first reads 3/4 as the 3rd of April, and the second as the 4th of March. */
const ENGLISH_PARSERS = [en.GB, en.casual];

/** "every Friday", "Fridays" and "weekly". */
const EVERY_WEEK =
  /^(every|each) (?=(mon|tue|wed|thu|fri|sat|sun))|(?<=(mon|tues|wednes|thurs|fri|satur|sun)day)s\b|\b(weekly|every week)\b/gi;

export interface Clock {
  readonly now: number;
  readonly timeZone: string;
  readonly locale: Locale;
}

export type ReadTime =
  { readonly at: number; readonly everyWeek: boolean } | { readonly problem: Text };

/** The one moment in the coming weeks that a person's words name, on a zone's clocks. */
export function readTime(given: string, clock: Clock): ReadTime {
  const { now, timeZone: zone } = clock;
  const typed = clip(given.trim(), 60);
  const own = TIME_LANGUAGES[new Intl.Locale(clock.locale.tag).language];
  const tidy = (own?.rewordings ?? []).reduce(
    (text, [from, to]) => text.replace(from, to),
    tidied(given),
  );
  const { words, results } = readingsOf(tidy, own, clock);
  const [result] = results;
  if (!result) return { problem: WORDS.unreadable({ typed }) };
  const vague = whyVague(result, typed, own);
  if (vague) return { problem: vague };

  const time = momentOf(result, zone);
  if (!result.start.isCertain("timezoneOffset")) {
    if (time.hour !== result.start.get("hour")) return { problem: WORDS.skipped({ zone }) };
    if (time.getPossibleOffsets().length > 1) return { problem: WORDS.repeated({ zone }) };
  }
  const all = [...results.map((one) => momentOf(one, zone)), ...otherDays(result, time, clock)];
  const [at, other] = [...new Set(all.map(Number))]
    .filter((one) => one > now)
    .sort((a, b) => a - b);
  // Asked to look forward, the parser takes last Friday for the next.
  if (at === undefined || anyOf(TYPED.last, clock).test(words)) {
    return { problem: WORDS.past({ typed, now: clockText(now, zone) }) };
  }
  if (at > now + MOST_DAYS_AHEAD * DAY_MS) {
    return { problem: WORDS.tooFar({ when: clockText(at, zone), days: MOST_DAYS_AHEAD }) };
  }
  if (other !== undefined) {
    const [first, second] = [clockText(at, zone), clockText(other, zone)];
    return { problem: WORDS.twoReadings({ typed, first, second }) };
  }
  return { at, everyWeek: words !== tidy };
}

function tidied(given: string): string {
  return (
    given
      .normalize("NFKC")
      .replace(/\s+/g, " ")
      .replace(/^[ "“”„«'‘]+|[ "“”»'’]+$/g, "")
      // Discord's own way to write a moment.
      .replace(/^<t:(\d{1,11})(:\w)?>$/, (_, seconds) => new Date(seconds * 1000).toISOString())
      .replace(/^(?=day after tomorrow)/i, "the ")
      .replace(/(?<=day|tomorrow|tonight) (?=\d\d?$)/i, " at ")
      // "20h30" is a time of day, and "in 2h" is not.
      .replace(
        /(?<!\b(?:in|dans|em|en|daqui a) )\b(\d\d?)h(\d\d)?\b/i,
        (_, hour, minute = "00") => `${hour}:${minute}`,
      )
  );
}

/**
 * Each way to read all of the text, so that no part of it is dropped unseen. `words` is the text
 * without what says "every week". To some, next Friday is the coming one, so it is read both ways.
 */
function readingsOf(
  text: string,
  own: TimeLanguage | undefined,
  clock: Clock,
): { words: string; results: ParsedResult[] } {
  if (text.length > MOST_CHARACTERS) return { words: text, results: [] };
  if (own) {
    // "freitags", "vendredis" and "sábados".
    const days = Info.weekdays("long", { locale: clock.locale.tag }).join("|");
    const words = text
      .replace(anyOf(TYPED.weekly, clock), "")
      .replace(new RegExp(`(?<=${days})s\\b`, "i"), "")
      .trim();
    const results = [words, words.replace(own.next, "")].flatMap((one) =>
      readWhole(own.parser, one, clock),
    );
    if (results.length > 0) return { words, results };
  }
  const words = text.replace(EVERY_WEEK, "").trim();
  const wordings = [words, words.replace(/\bnext (?!week|month)/i, "")];
  const results = wordings.flatMap((one) =>
    ENGLISH_PARSERS.flatMap((parser) => readWhole(parser, one, clock)),
  );
  return { words, results };
}

/** Finds some typed words, in English or the person's language, as whole words and longest first. */
function anyOf(words: Text, { locale }: Clock): RegExp {
  const spellings = [ENGLISH, locale]
    .flatMap((one) => spellingsIn(words, one))
    .sort((a, b) => b.length - a.length)
    .map((spelling) => spelling.replace(/[^\p{L} ]/gu, "."));
  return new RegExp(`(?<!\\p{sc=Latin})(?:${spellings.join("|")})(?!\\p{sc=Latin})`, "giu");
}

function readWhole(parser: Chrono, words: string, clock: Clock): ParsedResult[] {
  const { now, timeZone } = clock;
  const reference = {
    instant: new Date(now),
    timezone: DateTime.fromMillis(now, { zone: timeZone }).offset,
  };
  const rest = (read: string): string =>
    words.replace(read, "").replace(anyOf(TYPED.inATime, clock), "");
  return parser
    .parse(words, reference, { forwardDate: true })
    .filter(({ text, end }) => !end && /^[\s,.!@、。]*$/.test(rest(text)));
}

function whyVague(
  { start, text }: ParsedResult,
  typed: string,
  own: TimeLanguage | undefined,
): Text | undefined {
  if (!start.isCertain("hour")) return WORDS.needsHour({ typed });
  const hour = start.get("hour") ?? 0;
  // "08:00" and "2027-03-28 10:00" are written for a clock of 24 hours.
  const isOf24 = /\b0\d[:.]\d\d|\d{4}-\d\d-\d\d|morning/i.test(text) || own?.of24?.test(typed);
  if (hour === 0 || hour >= 12 || start.isCertain("meridiem") || isOf24) return undefined;
  const minutes = String(start.get("minute") ?? 0).padStart(2, "0");
  return WORDS.whichHalf({
    typed,
    morning: `${hour}:${minutes}`,
    evening: `${hour + 12}:${minutes}`,
  });
}

/** The parser knows only today's offset, so the clock's face is set in the zone afresh. */
function momentOf({ start }: ParsedResult, zone: string): DateTime {
  if (start.isCertain("timezoneOffset")) return DateTime.fromJSDate(start.date(), { zone });
  const units = ["year", "month", "day", "hour", "minute"] as const;
  const face = Object.fromEntries(units.map((unit) => [unit, start.get(unit)]));
  return DateTime.fromObject(face, { zone });
}

/** The days that the words may also mean: Friday's midnight, or a weekday that is not its date's. */
function otherDays({ start, text }: ParsedResult, time: DateTime, clock: Clock): DateTime[] {
  const namesDay = start.isCertain("weekday") || start.isCertain("day");
  if (namesDay && anyOf(TYPED.midnight, clock).test(text)) return [time.plus({ days: 1 })];
  if (!start.isCertain("weekday") || start.isCertain("timezoneOffset")) return [];
  const daysOn = ((start.get("weekday") ?? 0) - time.weekday + 7) % 7;
  const nearest = time.plus({ days: daysOn > 3 ? daysOn - 7 : daysOn });
  return [Number(nearest) > clock.now ? nearest : nearest.plus({ weeks: 1 })];
}

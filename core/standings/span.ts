import { DateTime, Info } from "luxon";
import { type Period, periodOf } from "../calendar.ts";
import { foldText } from "../fold-text.ts";
import type { Text } from "../words/text.ts";
import { STANDINGS_WORDS as WORDS } from "./words.ts";

/** Which table is meant: this week's, this month's or all time's, or else that of an earlier date. */
export interface Span {
  readonly period: Period;
  /** The first day of a week or a month that is not the present one. */
  readonly from?: string | undefined;
}

const PRESENT: readonly (readonly [Period, RegExp])[] = [
  ["week", /^((this|current) )?week(ly)?$/],
  ["month", /^(((this|current) )?(month(ly)?|season))?$/],
  ["all", /^all( ?time)?$/],
];

const LAST = /^(?:last|previous) ?(?:(week)|month|season)$/;

/**
 * Reads a period as people type it. A month's name means the latest such month, and is known in
 * English and in `language`. The span may lie after `today`.
 */
export function readSpan(typed: string, today: string, language: string): Span | undefined {
  const words = wordsOf(typed);
  const [present] = PRESENT.find(([, pattern]) => pattern.test(words)) ?? [];
  if (present) return { period: present };

  const now = dayOf(today);
  const spanAt = (period: "week" | "month", day: DateTime): Span => {
    const from = day.startOf(period).toFormat("yyyy-MM-dd");
    return periodOf(period, from) === periodOf(period, today) ? { period } : { period, from };
  };
  const last = LAST.exec(words);
  if (last) {
    const period = last[1] ? "week" : "month";
    return spanAt(period, now.minus({ [period]: 1 }));
  }
  const week = DateTime.fromFormat(words, "kkkk 'w'W", { zone: "UTC", locale: "en" });
  if (week.isValid) return spanAt("week", week);
  const month = monthIn(words, now, "en") ?? monthIn(words, now, language);
  return month && spanAt("month", month);
}

function monthIn(words: string, now: DateTime, locale: string): DateTime | undefined {
  const year = /\b\d{4}\b/.exec(words)?.[0];
  const rest = words.replace(/\b\d{4}\b|\b(last|in|of|de)\b|年/g, "").trim();
  const names = Info.months("long", { locale }).map(wordsOf);
  const named = names.filter((name) => name === rest || (rest.length > 2 && name.startsWith(rest)));
  const number = year && /^\d\d?$/.test(rest) ? Number(rest) : names.indexOf(named[0] ?? "") + 1;
  if (named.length > 1 || number < 1 || number > 12) return undefined;
  const hasBegun = /^last\b/.test(words) ? number < now.month : number <= now.month;
  return DateTime.utc(year ? Number(year) : now.year - Number(!hasBegun), number);
}

function wordsOf(typed: string): string {
  return foldText(typed)
    .replace(/[\s\p{P}]+/gu, " ")
    .trim();
}

export function asksForChampions(typed: string): boolean {
  return /^(past )?(champ(ion)?s?|winners)$/.test(wordsOf(typed));
}

function dayOf(date: string): DateTime {
  return DateTime.fromISO(date, { zone: "UTC", locale: "en" });
}

/** A span as its buttons carry it, which `readSpan` reads. */
export function writeSpan({ period, from }: Span): string {
  return from === undefined ? period : periodOf(period, from);
}

/** The first day of the month before the one that holds a date. */
export function monthBefore(date: string): string {
  return dayOf(date).minus({ months: 1 }).toFormat("yyyy-MM-01");
}

/** For a message's `{month, date}`, which reads it in the machine's zone: mid-month is safe in all. */
export function midMonth(date: string): number {
  return Date.parse(`${date.slice(0, 7)}-15`);
}

export function monthText(date: string): Text {
  return WORDS.month({ month: midMonth(date) });
}

/** "This week", "January 2027", "Week from 25 January 2027". */
export function spanText({ period, from }: Span): Text {
  if (from === undefined) return WORDS.period({ period });
  if (period === "month") return monthText(from);
  const date: Text = ({ tag }) => dayOf(from).setLocale(tag).toLocaleString(DateTime.DATE_FULL);
  return WORDS.weekFrom({ date });
}

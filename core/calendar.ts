import { DateTime } from "luxon";

const DAY_MS = 86_400_000;

export interface DailyClock {
  readonly timeZone: string;
  readonly dailyHour: number;
}

/** A day, counted from 1970, as a date such as 2027-03-28. */
export function dateOf(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

export function utcDay(at: number): number {
  return Math.floor(at / DAY_MS);
}

export function utcDayEnds(at: number): number {
  return (utcDay(at) + 1) * DAY_MS;
}

/** When a day's daily begins. An hour that the clocks skip comes an hour late; a repeated one, once. */
export function dailyBegins(day: number, { timeZone, dailyHour }: DailyClock): number {
  const midnight = DateTime.fromISO(dateOf(day), { zone: timeZone });
  return midnight.set({ hour: dailyHour }).toMillis();
}

/** The day whose daily is on at a moment. */
export function dailyAt(at: number, clock: DailyClock): number {
  const local = DateTime.fromMillis(at, { zone: clock.timeZone });
  const day = utcDay(at + local.offset * 60_000);
  return at >= dailyBegins(day, clock) ? day : day - 1;
}

export const PERIODS = ["week", "month", "all"] as const;
export type Period = (typeof PERIODS)[number];

/** The name of the week (from Monday) or the month that holds a date: "2027-W12", "2027-03". */
export function periodOf(period: Period, date: string): string {
  if (period === "all") return "all";
  if (period === "month") return date.slice(0, 7);
  // A week is in the year of its Thursday, and day 0 was one.
  const thursday = Math.floor((utcDay(Date.parse(date)) + 3) / 7) * 7;
  const year = dateOf(thursday).slice(0, 4);
  const week = Math.floor((thursday - utcDay(Date.parse(year))) / 7) + 1;
  return `${year}-W${`${week}`.padStart(2, "0")}`;
}

export function periodAt(period: Period, at: number, timeZone: string): string {
  return periodOf(period, dateAt(at, timeZone));
}

/** The date in a time zone at a moment, such as 2027-03-28. */
export function dateAt(at: number, timeZone: string): string {
  return dateOf(dailyAt(at, { timeZone, dailyHour: 0 }));
}

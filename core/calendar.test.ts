import { expect, test } from "vitest";
import { dailyAt, dailyBegins, dateOf, periodAt, utcDay } from "./calendar.ts";

test.each([
  ["an ordinary day", "Europe/Berlin", 9, "2027-06-01", "2027-06-01T07:00Z"],
  ["an hour that the clocks skip", "Europe/Berlin", 2, "2027-03-28", "2027-03-28T01:00Z"],
  ["an hour that comes twice", "Europe/Berlin", 2, "2027-10-31", "2027-10-31T00:00Z"],
  ["a midnight that the clocks skip", "America/Santiago", 0, "2027-09-05", "2027-09-05T04:00Z"],
  ["the far side of the date line", "Pacific/Kiritimati", 0, "2027-01-01", "2026-12-31T10:00Z"],
  ["a zone of three quarters", "Asia/Kathmandu", 23, "2027-01-01", "2027-01-01T17:15Z"],
])("the daily begins once on %s", (_, timeZone, dailyHour, date, begins) => {
  const clock = { timeZone, dailyHour };
  const day = utcDay(Date.parse(date));
  const at = Date.parse(begins);
  expect(dailyBegins(day, clock)).toBe(at);
  expect(dateOf(dailyAt(at, clock))).toBe(date);
  expect(dailyAt(at - 1, clock)).toBe(day - 1);
  expect(dailyAt(at + 90 * 60_000, clock)).toBe(day);
});

test.each([
  ["month", "Asia/Tokyo", "2027-01-31T16:00Z", "2027-02"],
  ["month", "UTC", "2027-01-31T16:00Z", "2027-01"],
  ["week", "UTC", "2027-01-03T23:59Z", "2026-W53"],
  ["week", "UTC", "2027-01-04T00:00Z", "2027-W01"],
] as const)("the %s in %s at %s is %s", (period, zone, at, name) => {
  expect(periodAt(period, Date.parse(at), zone)).toBe(name);
});

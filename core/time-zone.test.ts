import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { SpaceSettings } from "./games/space-settings.ts";
import { zoneLabel, zonesCalled } from "./time-zone.ts";

test.each([
  ["CET", "+1", "+2"],
  ["cest", "+1", "+2"],
  ["EST", "-5", "-4"],
  ["Pacific Standard Time", "-8", "-7"],
  ["GMT", "+0", "+0"],
  ["UTC+2", "+2", "+2"],
  ["utc + 2", "+2", "+2"],
  ["(UTC+02:00)", "+2", "+2"],
  ["GMT-5", "-5", "-5"],
  ["UTC−5", "-5", "-5"],
  ["-0800", "-8", "-8"],
  ["UTC-0", "+0", "+0"],
  ["+14", "+14", "+14"],
  ["+05:30", "+5:30", "+5:30"],
  ["GMT+545", "+5:45", "+5:45"],
  ["UTC+9.30", "+9:30", "+9:30"],
  ["Etc/GMT-2", "+2", "+2"],
  ["kolkata", "+5:30", "+5:30"],
  ["Kyiv", "+2", "+3"],
  ["São Paulo", "-3", "-3"],
  ["us/eastern", "-5", "-4"],
])("%s is %s in January and %s in July", (typed, ...offsets) => {
  const [zone, ...others] = zonesCalled(typed);
  expect(others).toEqual([]);
  expect(SpaceSettings.parse({ timeZone: zone }).timeZone).toBe(zone);
  const inMonth = (month) => DateTime.fromObject({ year: 2026, month }, { zone }).toFormat("Z");
  expect([1, 7].map(inMonth)).toEqual(offsets);
});

test.each([
  ["IST", ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]],
  ["CST", ["America/Chicago", "Asia/Shanghai"]],
  ["UTC+15", []],
  ["+05:17", []],
  ["2", []],
  ["constructor", []],
])("%s may be any of %j", (typed, zones) => {
  expect(zonesCalled(typed)).toEqual(zones);
});

test.each(["UTC+2", "UTC-11", "UTC", "Europe/Paris"])("%s is shown as it was typed", (typed) => {
  expect(zonesCalled(typed).map(zoneLabel)).toEqual([typed]);
});

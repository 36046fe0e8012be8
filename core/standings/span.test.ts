import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { dateOf, periodOf } from "../calendar.ts";
import { readSpan, writeSpan } from "./span.ts";

const TODAY = "2027-02-03";

test.each([
  ["month", ["", " Season ", "this month", "February", "feb", "2027-02"]],
  ["week", ["Week", "this-week", "2027-W05"]],
  ["all", ["all", "All-time", "“all time”"]],
  ["2027-W04", ["last week", "Last_Week", "previous week", "2027-w4"]],
  ["2026-W53", ["2026-W53"]],
  [
    "2027-01",
    ["last month", "last-month", "last season", "January", "JAN.", "januar", "last January"],
  ],
  [
    "2027-01",
    ["2027-01", "2027/1", "01/2027", "1.2027", "Jan 2027", "January, 2027", "2027 January"],
  ],
  ["2026-09", ["September", "sept", "sep 2026"]],
  ["2026-03", ["March", "März", "marz"]],
  ["2026-02", ["last February"]],
  ["2028-01", ["2028-01"]],
])("reads %s", (table, spellings) => {
  const read = spellings.map((typed) => writeSpan(readSpan(typed, TODAY, "de")));
  expect(read).toEqual(spellings.map(() => table));
  expect(writeSpan(readSpan(table, TODAY, "en"))).toBe(table);
});

test.each([
  "Smarch",
  "2027",
  "2027-13",
  "2027-00",
  "ju",
  "1",
  "2027-01-05",
  "2027-W54",
  "next month",
])("“%s” is no period", (typed) => expect(readSpan(typed, TODAY, "en")).toBeUndefined());

test("weeks are named as ISO 8601 names them", () => {
  const dates = Array.from({ length: 4000 }, (_, i) => dateOf(19_000 + i));
  expect(dates.map((date) => periodOf("week", date))).toEqual(
    dates.map((date) => DateTime.fromISO(date).toFormat("kkkk-'W'WW")),
  );
});

test.each([
  ["es", "enero de 2026"],
  ["pt-BR", "Janeiro de 2026"],
  ["fr", "janv. 2026"],
  ["ja", "2026年1月"],
])("in %s, “%s” is a month", (language, typed) => {
  expect(writeSpan(readSpan(typed, TODAY, language))).toBe("2026-01");
});

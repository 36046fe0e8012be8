import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { nearestLocale } from "../../core/words/locales.ts";
import { ENGLISH, english } from "../../core/words/text.ts";
import { LOCALES } from "../../test/support/locales.ts";
import { readTime } from "./time.ts";

const timeZone = "Europe/Berlin";

/** Berlin's clocks go forward on Sunday the 28th, at two. */
const TUESDAY = "2027-03-23T10:00";

function read(typed, { from = TUESDAY, tag = ENGLISH.tag } = {}) {
  const now = DateTime.fromISO(from, { zone: timeZone }).toMillis();
  const time = readTime(typed, { now, timeZone, locale: nearestLocale(LOCALES, tag) });
  if ("problem" in time) return english(time.problem);
  const face = DateTime.fromMillis(time.at, { zone: timeZone }).toFormat("MM-dd HH:mm");
  return time.everyWeek ? `${face} weekly` : face;
}

test.each([
  ...[
    "Friday 20:00",
    " “friday  8pm” ",
    "FRI 8 p.m.",
    "on Friday, at 20.00",
    "20:00 Friday",
    "this friday 20h",
    "Ｆｒｉｄａｙ ２０：００",
    "26 March 20:00",
    "March 26th at 8pm",
    "Friday 26 March 20:00",
    "26/3 20:00",
    "3/26 20:00",
    "26.03.2027 20:00",
    "2027-03-26 20:00",
    "2027-03-26T19:00Z",
    "Friday 19:00 UTC",
    "<t:1806087600:f>",
    "in 3 days at 20:00",
  ].map((typed) => [typed, "03-26 20:00"]),
  ["tonight at 8", "03-23 20:00"],
  ["20h30", "03-23 20:30"],
  ["08:00", "03-24 08:00"],
  ["tomorrow noon", "03-24 12:00"],
  ["Tuesday 9am", "03-30 09:00"],
  ["in 5 minutes", "03-23 10:05"],
  ["in 2h", "03-23 12:00"],
  ["Monday 20:00", "03-29 20:00"],
  ["next Monday 20:00", "03-29 20:00"],
  ["22 May 09:00", "05-22 09:00"],
  ["every Friday 20:00", "03-26 20:00 weekly"],
  ["Friday 20:00 weekly", "03-26 20:00 weekly"],
  ["tonight 8", "03-23 20:00"],
  ["Fridays at 8pm", "03-26 20:00 weekly"],
])("%j is %s", (typed, face) => {
  expect(read(typed)).toBe(face);
});

test.each([
  ["", /can’t read/],
  ["soon", /can’t read/],
  ["Friday 25:00", /can’t read/],
  ["30 Feb 20:00", /can’t read/],
  ["Friday or Saturday 20:00", /can’t read/],
  ["Friday 20:00-22:00", /can’t read/],
  ["the 9th at 20:00", /can’t read/],
  ["Friday 20:00 Asia/Tokyo", /can’t read/],
  ["every day at 20:00", /can’t read/],
  ["Friday ".repeat(200), /can’t read/],
  ["Friday", /needs a time of day/],
  ["tomorrow evening", /needs a time of day/],
  ["Friday at 8", /morning or evening. Write 8:00am or 20:00/],
  ["Friday 8", /morning or evening/],
  ["Friday 10:30", /morning or evening/],
  ["4/5 20:00", /could be Mon, 5 Apr.* or Tue, 4 May/],
  ["next Friday 20:00", /could be Fri, 26 Mar.* or Fri, 2 Apr/],
  ["Friday midnight", /could be Fri, 26 Mar.* or Sat, 27 Mar/],
  ["Friday 27 March 20:00", /could be Fri, 26 Mar.* or Sat, 27 Mar/],
  ["today 9am", /is past: it is now Tue, 23 Mar 2027, 10:00/],
  ["yesterday 20:00", /is past/],
  ["last Friday 20:00", /is past/],
  ["2027-01-01 20:00", /is past/],
  ["23 May 20:00", /Sun, 23 May 2027.*only 60 days ahead/],
  ["Sunday 02:30", /no such time in Europe\/Berlin/],
])("%j is refused", (typed, why) => {
  expect(read(typed)).toMatch(why);
});

test("an hour that comes twice is refused, unless its offset is given", () => {
  const from = "2027-10-26T10:00";
  expect(read("Sunday 02:30", { from })).toMatch(/comes twice/);
  expect(read("Sunday 02:30 UTC+1", { from })).toBe("10-31 02:30");
});

test.each([
  ["de", "Freitag um 20 Uhr"],
  ["fr", "vendredi à 20h"],
  ["es", "viernes a las 20:00"],
  ["pt-BR", "sexta às 20:00"],
  ["ja", "金曜日 20時"],
])("in %s, %j and English are both read", (tag, typed) => {
  expect([typed, "Friday 8pm"].map((one) => read(one, { tag }))).toEqual([
    "03-26 20:00",
    "03-26 20:00",
  ]);
});

test.each([
  ["de", "jeden Freitag um 20 Uhr"],
  ["de", "freitags 20 Uhr"],
  ["es", "todos los viernes a las 20:00"],
  ["fr", "tous les vendredis à 20h"],
  ["pt-BR", "toda sexta às 20h"],
  ["ja", "毎週金曜20時"],
])("in %s, %j is weekly", (tag, typed) => {
  expect(read(typed, { tag })).toBe("03-26 20:00 weekly");
});

import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { readLocales } from "../../core/words/locales.ts";
import { ENGLISH, english, type Locale } from "../../core/words/text.ts";
import { readTime } from "./time.ts";

const locales = await readLocales();
const timeZone = "Europe/Berlin";

/** Berlin's clocks go forward on Sunday the 28th, at two. */
const TUESDAY = "2027-03-23T10:00";

function read(typed, { from = TUESDAY, tag = ENGLISH.tag } = {}) {
  const now = DateTime.fromISO(from, { zone: timeZone }).toMillis();
  const time = readTime(typed, { now, timeZone, locale: locales.find((one) => one.tag === tag) as Locale });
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

const FRIDAY = "03-26 20:00";
const WHICH_HALF = "morning or evening";
const WHICH_FRIDAY = "could be Fri, 26 Mar";

test.each(
  Object.entries({
    de: {
      [FRIDAY]: ["Freitag 20 Uhr", "Freitag 20.00 Uhr", "Freitagabend 20 Uhr", "Freitag 8 Uhr abends"],
      "03-26 08:00": ["Freitag 8:00 Uhr morgens", "Freitag 08:00 Uhr"],
      "03-24 20:00": ["morgen 20:00"],
      "03-23 12:00": ["in 2 Stunden"],
      [`${FRIDAY} weekly`]: ["jeden Freitag um 20 Uhr", "freitags 20 Uhr"],
      [WHICH_HALF]: ["Freitag 8 Uhr"],
      [WHICH_FRIDAY]: ["nächsten Freitag 20 Uhr"],
    },
    es: {
      [FRIDAY]: ["viernes 20:00", "el viernes a las 20", "viernes 20 hs", "viernes a las 8 de la noche"],
      "03-26 08:00": ["viernes 8:00am", "viernes a las 8 de la mañana"],
      "03-24 20:00": ["mañana a las 20:00"],
      "03-23 12:00": ["en 2 horas", "hoy al mediodía"],
      [`${FRIDAY} weekly`]: ["todos los viernes a las 20:00"],
      [WHICH_HALF]: ["viernes a las 8"],
      [WHICH_FRIDAY]: ["el próximo viernes a las 20:00"],
    },
    fr: {
      [FRIDAY]: ["vendredi 20h", "vendredi 20 h 00", "vendredi à 20 heures", "vendredi 8h du soir"],
      "03-26 08:00": ["vendredi 8:00 du matin"],
      "03-24 20:00": ["demain 20:00"],
      "03-23 12:00": ["dans 2 heures", "aujourd'hui à midi"],
      [`${FRIDAY} weekly`]: ["tous les vendredis à 20h"],
      [WHICH_HALF]: ["vendredi 8h"],
      [WHICH_FRIDAY]: ["vendredi prochain à 20h"],
    },
    "pt-BR": {
      [FRIDAY]: ["sexta 20:00", "sexta 20h", "sexta-feira 20:00h", "sexta as 20 horas", "sexta às 8 da noite", "próxima sexta 20h"],
      "03-25 20:00": ["quinta 20:00"],
      "03-26 08:00": ["sexta 8:00 da manhã"],
      "03-24 20:00": ["amanhã às 20h", "quarta 20h"],
      "03-23 12:00": ["em 2 horas", "daqui a 2h", "hoje ao meio-dia"],
      [`${FRIDAY} weekly`]: ["toda sexta 20h"],
      [WHICH_HALF]: ["sexta 8h"],
    },
    ja: {
      [FRIDAY]: ["金曜20時", "金曜午後8時", "金曜の夜8時", "金曜夜20時", "3月26日 20時"],
      "03-26 08:00": ["金曜 午前8:00", "金曜朝8時", "金曜08時"],
      "03-24 20:00": ["明日の午後8時"],
      "03-23 20:00": ["今夜8時"],
      "03-23 12:00": ["2時間後", "今日の正午"],
      [`${FRIDAY} weekly`]: ["毎週金曜20時から"],
      [WHICH_HALF]: ["金曜8時", "金曜8時半", "金曜 8:00"],
      [WHICH_FRIDAY]: ["次の金曜20時"],
    },
  }).flatMap(([tag, answers]) =>
    Object.entries(answers).flatMap(([answer, all]) => all.map((typed) => [tag, typed, answer])),
  ),
)("in %s, %j gives %j", (tag, typed, answer) => {
  const isTime = /^\d/.test(answer);
  expect(read(typed, { tag })).toEqual(isTime ? answer : expect.stringContaining(answer));
});

import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { nearestLocale, readLocales } from "../../core/words/locales.ts";
import { english } from "../../core/words/text.ts";
import { readTime } from "./time.ts";

const locales = await readLocales();

/** A Tuesday. */
const now = Date.parse("2027-03-23T10:00Z");

const FRIDAY = "03-26 20:00";
const WHICH_HALF = "morning or evening";
const WHICH_FRIDAY = "could be Fri, 26 Mar";

test.each(
  Object.entries({
    de: {
      [FRIDAY]: [
        "Freitag 20 Uhr",
        "Freitag 20.00 Uhr",
        "Freitagabend 20 Uhr",
        "Freitag 8 Uhr abends",
        "26.3. 20:00",
        "26. März 20 Uhr",
      ],
      "03-26 08:00": ["Freitag 8:00 Uhr morgens", "Freitag 8 Uhr"],
      "03-24 20:00": ["morgen 20:00"],
      "03-25 20:00": ["übermorgen 20 Uhr"],
      "03-27 20:30": ["Sonnabend 20 Uhr 30"],
      "03-23 12:00": ["in 2 Stunden"],
      [`${FRIDAY} weekly`]: ["jeden Freitag um 20 Uhr", "freitags 20 Uhr"],
      [WHICH_HALF]: ["Freitag 8:00"],
      [WHICH_FRIDAY]: ["nächsten Freitag 20 Uhr"],
    },
    es: {
      [FRIDAY]: [
        "viernes 20:00",
        "el viernes a las 20",
        "viernes 20 hs",
        "viernes a las 8 de la noche",
      ],
      "03-26 08:00": ["viernes 8:00am", "viernes a las 8 de la mañana"],
      "03-24 20:00": ["mañana a las 20:00"],
      "03-25 20:00": ["pasado mañana a las 20", "pasado mañana a las 8 de la noche"],
      "03-23 12:00": ["en 2 horas", "hoy al mediodía"],
      [`${FRIDAY} weekly`]: ["todos los viernes a las 20:00"],
      [WHICH_HALF]: ["viernes a las 8"],
      [WHICH_FRIDAY]: ["el próximo viernes a las 20:00"],
    },
    fr: {
      [FRIDAY]: ["vendredi 20h", "vendredi 20 h 00", "vendredi à 20 heures", "vendredi 8h du soir"],
      "03-26 08:00": ["vendredi 8:00 du matin", "vendredi 8h"],
      "03-24 20:00": ["demain 20:00"],
      "03-25 20:00": ["après-demain à 20h"],
      "03-23 12:00": ["dans 2 heures", "aujourd'hui à midi"],
      [`${FRIDAY} weekly`]: ["tous les vendredis à 20h"],
      [WHICH_HALF]: ["vendredi 8:00"],
      [WHICH_FRIDAY]: ["vendredi prochain à 20h"],
    },
    "pt-BR": {
      [FRIDAY]: [
        "sexta 20:00",
        "sexta 20h",
        "sexta-feira 20:00h",
        "sexta as 20 horas",
        "sexta às 8 da noite",
        "próxima sexta 20h",
      ],
      "03-25 20:00": ["quinta 20:00", "depois de amanhã às 20h"],
      "03-23 20:00": ["terca 20h"],
      "03-26 08:00": ["sexta 8:00 da manhã", "sexta 8h"],
      "03-24 20:00": ["amanhã às 20h", "quarta 20h"],
      "03-23 12:00": ["em 2 horas", "daqui a 2h", "hoje ao meio-dia"],
      [`${FRIDAY} weekly`]: ["toda sexta 20h"],
      [WHICH_HALF]: ["sexta 8:00"],
    },
    ja: {
      [FRIDAY]: ["金曜20時", "金曜午後8時", "金曜の夜8時", "金曜夜20時", "3月26日 20時"],
      "03-26 08:00": ["金曜 午前8:00", "金曜朝8時", "金曜08時"],
      "03-24 20:00": ["明日の午後8時"],
      "03-25 20:00": ["明後日20時", "あさっての20:00", "今週の木曜20時"],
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
  const time = readTime(typed, { now, timeZone: "UTC", locale: nearestLocale(locales, tag) });
  if ("problem" in time) return expect(english(time.problem)).toContain(answer);
  const face = DateTime.fromMillis(time.at, { zone: "UTC" }).toFormat("MM-dd HH:mm");
  expect(time.everyWeek ? `${face} weekly` : face).toBe(answer);
});

const TAGS = ["en", "de", "es", "fr", "pt-BR", "ja"];

test.each(TAGS)("in %s, every weekday and month is read as Intl writes it", (tag) => {
  const locale = nearestLocale(locales, tag);
  const days = Array.from({ length: 84 }, (_, i) => now + i * 5 * 86_400_000);
  for (const today of days) {
    const night = DateTime.fromMillis(today, { zone: "UTC", locale: tag }).plus({
      days: 3,
      hours: 10,
    });
    for (const day of [
      night.weekdayLong,
      night.toLocaleString({ day: "numeric", month: "long" }),
    ]) {
      const typed = `${day?.replace("-feira", "")} 20:00`;
      const time = readTime(typed, { now: today, timeZone: "UTC", locale });
      expect(time, typed).toEqual({ at: Number(night), everyWeek: false });
    }
  }
});

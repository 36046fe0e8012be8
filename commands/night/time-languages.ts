import { type Chrono, de, es, fr, ja, pt } from "chrono-node";

/** How one language's times are read. */
export interface TimeLanguage {
  readonly parser: Chrono;
  /** What people type and the parser misses, and in its place what that parser or English's reads. */
  readonly rewordings: readonly (readonly [typed: RegExp, read: string])[];
  /** The "next" of "next Friday". */
  readonly next: RegExp;
  /** Marks an hour of a clock of 24 hours: "9h" is in the morning. */
  readonly of24?: RegExp;
}

/** "20:30 hs" and "20 horas", but not "en 2 horas". */
const HORAS = [
  [/(?<=\d:\d\d) ?(?:horas?|hr?s?)\b/i, ""],
  [/(?<!\b(?:in|en|de) )\b(\d\d?) ?(?:horas?|hr?s?)\b/i, "$1:00"],
] as const;

/** Of these parsers, only German's knows the day after tomorrow. */
const IN_TWO_DAYS = "in 2 days at ";

/** By language. English is read too, whatever the language. */
export const TIME_LANGUAGES: Readonly<Record<string, TimeLanguage>> = {
  de: {
    parser: de.casual,
    rewordings: [
      [/(?<=tag|woch)(?=abend|nachmittag)/i, " "],
      [/\b(\d\d?)\.(\d\d)(?= ?Uhr)/i, "$1:$2"],
      [/\b(\d\d?) ?Uhr (\d\d)$/i, "$1:$2 Uhr"],
      // The parser takes the hour of "26. März 20 Uhr" for a year.
      [/(?<![\d:]|um )(\d\d?)(?= ?Uhr)/i, "$1:00"],
      [/(?<![\d.])(\d\d?)\.(\d\d?)\.(?!\d)/, "$1/$2"],
      [/Sonnabend/i, "Samstag"],
    ],
    next: /\bn(ä|ae)chste[nr]? (?!Woche|Monat)/i,
    of24: /Uhr/i,
  },
  es: {
    parser: es.casual,
    rewordings: [
      ...HORAS,
      [/\b(las? \d\d?)(?![\d:.]| ?[ap]\.?m)/i, "$1:00"],
      [/(?<![\d:])((?:[5-9]|1[01])(?::\d\d)?) de la noche/i, "$1pm"],
      [/(?<![\d:])([1-9](?::\d\d)?) de la tarde/i, "$1pm"],
      [/(?<![\d:])((?:[1-9]|1[01])(?::\d\d)?) de la mañana/i, "$1am"],
      [/\b(?:al? )?mediod[ií]a/i, "12:00"],
      [/^pasado ma[ñn]ana,? (?:a las? )?/i, IN_TWO_DAYS],
    ],
    next: /\bpr[oó]ximo (?!mes)/i,
  },
  fr: {
    parser: fr.casual,
    rewordings: [
      [/(?<!\b(?:in|dans) )\b(\d\d?) ?(?:h|heures?) (\d\d)\b/i, "$1:$2"],
      [/(?<!\b(?:in|dans) )\b(\d\d?) ?(?:h|heures?)\b/i, "$1:00"],
      [/\b((?:[1-9]|1[01]):\d\d) (?:du soir|de l['’]après-midi)/i, "$1pm"],
      [/\b((?:[1-9]|1[01]):\d\d) du matin/i, "$1am"],
      [/(?<!après[- ])\bmidi\b/i, "12:00"],
      [/^apr[èe]s[- ]demain,? (?:[àa] )?/i, IN_TWO_DAYS],
    ],
    next: /(?<=di|dimanche) prochain\b/i,
    of24: /\d ?h/i,
  },
  ja: {
    parser: ja.casual,
    rewordings: [
      [/(?<![今深])(?:夜|晩|夕方)の? ?(?=(?:[4-9]|1[01])[時:])/, "午後"],
      [/(?<!今)朝の? ?(?=\d\d?[時:])/, "午前"],
      [/(?<![今深])(?:夜|晩)の? ?(?=(?:1[7-9]|2[0-3])[時:])/, ""],
      [/正午/, "12時"],
      [/^(\d+)時間後$/, "in $1 hours"],
      [/^(\d+)分後$/, "in $1 minutes"],
      [/^今週の/, "今週"],
      [/^(?:明後日|あさって)の? ?/, IN_TWO_DAYS],
      [/(?<= at \d\d?)時$/, ":00"],
    ],
    next: /次の|今度の/,
    of24: /\b0\d時/,
  },
  pt: {
    parser: pt.casual,
    rewordings: [
      [/^(?:em|daqui a) (\d+) ?(?:h|horas?)$/i, "in $1 hours"],
      [/^(?:em|daqui a) (\d+) ?(?:min|minutos?)$/i, "in $1 minutes"],
      ...HORAS,
      [/(?<![\d:])((?:[5-9]|1[01])(?::\d\d)?) da noite/i, "$1pm"],
      [/(?<![\d:])([1-9](?::\d\d)?) da tarde/i, "$1pm"],
      [/(?<![\d:])((?:[1-9]|1[01])(?::\d\d)?) da manh[ãa]/i, "$1am"],
      [/\b(?:ao )?meio[- ]dia/i, "12:00"],
      [/ as (?=\d)/i, " às "],
      [/\bterca\b/i, "terça"],
      [/^depois de amanh[ãa],? (?:às )?/i, IN_TWO_DAYS],
      // The parser takes the end of "sexta 20:00" or "terça 20:00" for the word "a".
      [/(?<=[tç]a) (?=\d)/i, ", "],
    ],
    next: /\bpr[oó]xim[oa] (?!semana|m[eê]s)/i,
    of24: /\dh/i,
  },
};

import { inWords, type Phrase, type Text } from "./text.ts";
import { QUANTITY_WORDS as WORDS } from "./words.ts";

/** "Ann, Bob and Cyd", or in the narrow style "Ann, Bob, Cyd". */
export function listOf(items: readonly Text[], style: Intl.ListFormatStyle = "long"): Phrase {
  return (locale) => {
    // The words matter: Spanish has "Ana y Eva", but "Ana e Isabel". An empty one would be dropped.
    const words = items.map((item) => inWords(item, locale) || " ");
    const unsaid = [...items];
    return new Intl.ListFormat(locale.tag, { style })
      .formatToParts(words)
      .map(({ type, value }) => (type === "element" ? (unsaid.shift() ?? "") : value));
  };
}

/** The first few of many: "Ann, Bob and 10 more". */
export function someOf(items: readonly Text[], most: number): Phrase {
  const count = items.length - most;
  return listOf(count > 1 ? [...items.slice(0, most), WORDS.more({ count })] : items);
}

export function durationText(ms: number): Phrase {
  if (ms < 999.5) return WORDS.milliseconds({ ms: Math.round(ms) });
  if (ms < 59_950) return WORDS.seconds({ seconds: Number((ms / 1000).toFixed(1)) });
  const whole = Math.round(ms / 1000);
  const [hours, minutes, seconds] = [
    Math.floor(whole / 3600),
    Math.floor(whole / 60) % 60,
    whole % 60,
  ];
  if (hours > 0)
    return minutes > 0 ? WORDS.hoursAndMinutes({ hours, minutes }) : WORDS.hours({ hours });
  return seconds > 0 ? WORDS.minutesAndSeconds({ minutes, seconds }) : WORDS.minutes({ minutes });
}

/** A duration for people at play, who have no use for milliseconds. */
export function roughDurationText(ms: number): Phrase {
  if (ms >= 1000) return durationText(ms);
  return WORDS.seconds({ seconds: Math.max(1, Math.floor(ms / 100)) / 10 });
}

/** Making a format costs far more than using it, and every hop card has six numbers. */
const numberFormats = new Map<string, Intl.NumberFormat>();

export function numberText(value: number, options?: Intl.NumberFormatOptions): Phrase {
  return ({ tag }) => {
    const key = JSON.stringify([tag, options]);
    const format = numberFormats.get(key) ?? new Intl.NumberFormat(tag, options);
    numberFormats.set(key, format);
    return format.format(value);
  };
}

export function percentText(share: number): Phrase {
  return numberText(Math.round(share * 100) / 100, { style: "percent" });
}

/** A hop costs about $0.0001, so small sums keep two significant digits. */
export function dollarsText(usd: number): Phrase {
  const digits = usd < 0.1 && { maximumSignificantDigits: 2 };
  return numberText(usd, {
    style: "currency",
    currency: "USD",
    currencyDisplay: "narrowSymbol",
    ...digits,
  });
}

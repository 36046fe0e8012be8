import { createContext, type JSX } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Text } from "../../../../core/words/text.ts";
import type { Lane } from "../../wire.ts";
import { serverNow } from "./api.ts";
import { LOCALE, say } from "./locale.ts";
import { PAGE_WORDS as WORDS } from "./words.ts";

/** What stands between titles and names: an arrow, a dot, a colon, or a rank at the start. */
const SEPARATOR = /(^\d+\. | ?[→·] |: )/;

const DATE = new Intl.DateTimeFormat(LOCALE.tag, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** Beside an article, a link that is no move would be taken for one. */
export const Unlinked = createContext(false);

/** A title or a name, kept apart from its neighbours' direction, and linked if it has an address. */
export function Isolate({ words, url }: { words: string; url?: string }): JSX.Element {
  const isUnlinked = useContext(Unlinked);
  return !isUnlinked && url !== undefined && /^(https?:\/\/|#)/.test(url) ? (
    <a href={url} target={url.startsWith("#") ? undefined : "_blank"} rel="noreferrer" dir="auto">
      {words}
    </a>
  ) : (
    <bdi dir={directionOf(words)}>{words}</bdi>
  );
}

/** Words in which each title keeps its own direction, so that ranks and arrows stay in place. */
export function Words({ children }: { children: string }): JSX.Element {
  const parts = children.split(SEPARATOR).map((part, i) => {
    if (i % 2 === 0) return part !== "" && <Isolate words={part} />;
    return part.includes("→") ? <span class="arrow">{part}</span> : part;
  });
  return <>{parts}</>;
}

/** By most of the letters, not the first: an English sentence may begin with an Arabic name. */
export function directionOf(words: string): "ltr" | "rtl" {
  const letters = words.match(/\p{L}/gu)?.length ?? 0;
  const backwards = words.match(/[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}]/gu);
  return (backwards?.length ?? 0) > letters * 0.7 ? "rtl" : "ltr";
}

/** A time in the reader's own zone. */
export function LocalTime({ at }: { at: number }): JSX.Element {
  return <time dateTime={new Date(at).toISOString()}>{DATE.format(at)}</time>;
}

export function useSecondsUntil(at: number): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return Math.ceil((at - serverNow()) / 1000);
}

export function Countdown({ at }: { at: number }): JSX.Element {
  return (
    <span role="timer" aria-live="off">
      {say(timeLeft(useSecondsUntil(at)))}
    </span>
  );
}

export function clockFace(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function timeLeft(seconds: number): Text {
  if (seconds <= 0) return WORDS.now;
  if (seconds < 60) return WORDS.inSeconds({ seconds });
  if (seconds >= 3600) return WORDS.inHours({ hours: Math.round(seconds / 3600) });
  return WORDS.inMinutesAndSeconds({ clock: clockFace(seconds) });
}

/** Says beside a name that it is a racer's, or the reader's own. */
export function WhoTag({ who }: Pick<Lane, "who">): JSX.Element | null {
  return who === "player" || who === "crowd" ? null : (
    <small>{say(who === "you" ? WORDS.youTag : WORDS.racerTag)}</small>
  );
}

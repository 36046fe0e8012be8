import { duration } from "../core/format.ts";
import { RETRY_POLICY, type RetryPolicy } from "../core/retry.ts";
import { SERVICE_TEXT } from "../core/service-error.ts";
import { english } from "../core/words/text.ts";

export const EXIT = {
  done: 0,
  notReached: 1,
  badInput: 2,
  serviceFailed: 3,
  interrupted: 130,
} as const;

/** Control characters but the newline, and the marks that reorder text. A terminal obeys them. */
const UNPRINTABLE = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu;

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, "\ufffd");
}

/** Prints a result, on stdout. */
export function print(...lines: readonly string[]): void {
  process.stdout.write(`${printable(lines.join("\n"))}\n`);
}

export function printJson(result: object): void {
  print(printableJson(result));
}

/** One line of JSON, which loses nothing and still cannot steer a terminal. */
export function printableJson(result: object): string {
  const escaped = (mark: string): string =>
    `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(result).replace(UNPRINTABLE, escaped);
}

/** Prints progress or trouble, on stderr. */
export function tell(...lines: readonly string[]): void {
  // A progress bar may be on this line. It draws itself again below.
  if (process.stderr.isTTY) process.stderr.write("\r\u001b[K");
  process.stderr.write(`${printable(lines.join("\n"))}\n`);
}

/** Retries as the bot does, and says what it is waiting for. */
export const SPOKEN_RETRY: RetryPolicy = {
  ...RETRY_POLICY,
  onWait({ service, status }, waitMs) {
    const cause = status === undefined ? "" : ` (HTTP ${status})`;
    tell(
      `Waiting for ${english(SERVICE_TEXT[service])}${cause}. Trying again in ${duration(waitMs)}.`,
    );
  },
};

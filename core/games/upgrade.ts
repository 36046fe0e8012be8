import type { Cause } from "./cause.ts";
import { KINDS, Kind, type RaceRules } from "./race/kinds.ts";

/** The stored format. Each event carries its own as `v`, since a log outlives releases. */
export const FORMAT = 3;

/** An event as it was stored, which no schema has checked yet. */
export type StoredEvent = Readonly<Record<string, unknown>>;

export class NewerFormat extends Error {
  override readonly name = "NewerFormat";

  constructor(what: string, format: number | string) {
    super(`${what} is in format ${format}, and this wikirace knows format ${FORMAT}. Upgrade it.`);
  }
}

/** `STEPS[n - 1]` takes an event from format n to n + 1. */
const STEPS: readonly ((event: StoredEvent) => StoredEvent)[] = [toFormat2, toFormat3];

/** A stored event in today's format. Logs are never rewritten, so every reader comes through here. */
export function upgradeEvent(stored: StoredEvent): StoredEvent {
  const { v } = stored;
  if (v === FORMAT) return stored;
  if (typeof v !== "number" || !STEPS[v - 1]) throw new Error(`Its format, ${v}, is unknown.`);
  return STEPS.slice(v - 1).reduce((event, step) => step(event), stored);
}

/** Format 3 changed the scoring. A race or a match that was opened before it keeps the former. */
function toFormat3(event: StoredEvent): StoredEvent {
  const { type } = event;
  if (type === "planned") return { ...event, formerScoring: true };
  if (type !== "opened") return event;
  // It is played by today's rules, since it may still be open.
  const rules: RaceRules = { ...KINDS[Kind.parse(event.kind)], ties: "thinking-time" };
  return { ...event, formerScoring: true, rules };
}

/** Format 1 stored sentences where format 2 has codes. */
function toFormat2(event: StoredEvent): StoredEvent {
  const { type, why, warning, readings } = event;
  if (type === "closed" && typeof why === "string") return { ...event, cause: causeIn(why) };
  if (type === "opened" && typeof warning === "string") {
    return { ...event, warning: warningIn(warning) };
  }
  if (type === "read" && Array.isArray(readings)) {
    return { ...event, readings: readings.map(withValues) };
  }
  return event;
}

const CAUSES: ReadonlyMap<string, Cause> = new Map([
  ["An admin cancelled it.", { code: "admin-cancelled" }],
  ["The racer could not finish in time.", { code: "racer-too-slow" }],
  ["The hunt could not finish in time.", { code: "hunt-too-slow" }],
  ["The bot was away for too long.", { code: "long-outage" }],
  ["The bot can no longer post in the race’s channel.", { code: "cannot-post" }],
]);

function causeIn(words: string): Cause {
  return CAUSES.get(words) ?? { code: "worded", words };
}

function warningIn(words: string): string {
  if (words.endsWith("so nobody may be able to arrive.")) return "unlinked-target";
  return words.endsWith("so nobody can leave it.") ? "dead-end-start" : "no-route";
}

const LIMITS: ReadonlyMap<string, number> = new Map([
  ["is larger than 10 MB", 10_000_000],
  ["took more than 10 s", 10_000],
  ["redirects more than 5 times", 5],
]);

/** An unread page's `reason` held the values that its obstacle is worded with. */
function withValues(reading: StoredEvent): StoredEvent {
  const { reason } = reading;
  if (typeof reason !== "string") return reading;
  const found = (pattern: RegExp): string | undefined => pattern.exec(reason)?.[1];
  const values = {
    httpStatus: Number(found(/\(HTTP (\d+)\)$/)) || undefined,
    mediaType: found(/^is not text \((.+\/.+)\)$/),
    host: found(/^redirects off the site, to (.+)$/),
    errorCode: found(/^could not be reached \((.+)\)$/),
    wiki: found(/^has no text on (.+)$/),
    limit: LIMITS.get(reason),
  };
  return { ...reading, values };
}

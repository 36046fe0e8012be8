import { type Block, say } from "../core/cards/card.ts";
import { duration } from "../core/format.ts";
import type { Refusal } from "../core/games/game-type.ts";
import { CALL_TIME_AFTER_MS } from "../core/games/race/deadlines.ts";
import { MAX_ROUND_PLAYERS } from "../core/games/race/kinds.ts";
import { english, type Text } from "../core/words/text.ts";
import type { Reply } from "./command.ts";

export const RULE_WORDS: Readonly<Record<Refusal, string>> = {
  "race-over": "That race is over.",
  "joins-closed": "That race has already begun. You can join the next one.",
  "race-full": "That race is full. You can join the next one.",
  "not-invited": "That challenge is for someone else. You can start your own.",
  "not-in-race": "You are not in that race.",
  "run-over": "Your run is over.",
  "stale-move": "That move was already made, or the page has changed. Nothing was lost.",
  "no-such-link": "That link is not on your page.",
  "no-way-back": "You are at the start, so there is no way back.",
  "not-starter": "Only the person who started it can do that.",
  "already-joined": "You have joined, so it is too late to decline. You can still give up.",
  "too-late-to-watch": "You have moved, so it is too late to just watch. You can still give up.",
  "not-finished": "Only someone whose run is over can do that.",
  "too-soon": `Time can be called after ${duration(CALL_TIME_AFTER_MS)}, once half of the players have finished.`,
  "match-over": "That match is over.",
  "match-full": `That match is full: ${MAX_ROUND_PLAYERS} players is the most.`,
  "not-host": "Only the match’s host, or an admin, can do that.",
  "not-in-match": "You are not in that match. Press Play to join it.",
  "round-begun": "That round has already begun. Press Play.",
  "already-moved":
    "Someone has moved, so it is too late to cancel or to invite. You can still give up.",
};

/** Thrown to end a command with a private reply. Nothing has been changed. */
export class Refused extends Error {
  override readonly name = "Refused";
  readonly reply: Reply;

  constructor(
    code: string,
    message: Text,
    more: { field?: string; offers?: readonly string[]; blocks?: readonly Block[] } = {},
  ) {
    super(english(message));
    this.reply = {
      card: say(message, ...(more.blocks ?? [])),
      refusal: { code, field: more.field, offers: more.offers },
    };
  }
}

export function byRule(refusal: Refusal): Refused {
  return new Refused(refusal, RULE_WORDS[refusal]);
}

/** A wait as a refusal gives it: never shorter than it is, and no finer than it need be. */
export function tryAgainIn(ms: number): string {
  const minutes = Math.ceil(ms / 60_000);
  if (ms < 60_000) return `Try again in ${Math.max(1, Math.ceil(ms / 1000))} s.`;
  return `Try again in ${minutes < 120 ? `${minutes} min` : `${Math.ceil(minutes / 60)} h`}.`;
}

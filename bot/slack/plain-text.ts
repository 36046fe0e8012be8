import type { types } from "@slack/bolt";
import { clip } from "../../core/format.ts";

/** The limit on a button's label, an option's, and an option group's. */
export const LABEL_LENGTH = 75;

/** Socket Mode drops an acknowledgement of 20,480 bytes. The rest is room for its envelope. */
const ACKNOWLEDGEMENT_BYTES = 20_000;

/** Slack rejects a text object with nothing in it. */
const BLANK = "–";

function entities(words: string): string {
  return words.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Escapes text, shortened so that it is within `max` once escaped. */
export function escaped(words: string, max: number, shorten = clip): string {
  const whole = words.trim().toWellFormed() || BLANK;
  for (let room = max; ; ) {
    const text = entities(shorten(whole, room));
    if (text.length <= max) return text;
    // A character is at most five once escaped, so a step never cuts more than it must.
    room -= Math.ceil((text.length - max) / 5);
  }
}

export function plainText(words: string, max: number, shorten = clip): types.PlainTextElement {
  return { type: "plain_text", text: escaped(words, max, shorten), emoji: false };
}

export function fitsAcknowledgement(payload: object): boolean {
  return Buffer.byteLength(JSON.stringify(payload)) <= ACKNOWLEDGEMENT_BYTES;
}

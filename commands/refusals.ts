import { type Block, say } from "../core/cards/card.ts";
import type { Refusal } from "../core/games/game-type.ts";
import { durationText } from "../core/words/quantities.ts";
import { english, type Text } from "../core/words/text.ts";
import type { Reply } from "./command.ts";
import { REPLY_WORDS, RULE_WORDS } from "./words.ts";

/** Thrown to end a command with a private reply. Nothing has been changed. */
export class Refused extends Error {
  override readonly name = "Refused";
  readonly reply: Reply;

  constructor(
    code: string,
    message: Text,
    {
      blocks = [],
      ...more
    }: Omit<NonNullable<Reply["refusal"]>, "code"> & { blocks?: readonly (Block | false)[] } = {},
  ) {
    super(english(message));
    this.reply = { card: say(message, ...blocks), refusal: { code, ...more } };
  }
}

export function byRule(refusal: Refusal, ...blocks: readonly (Block | false)[]): Refused {
  return new Refused(refusal, RULE_WORDS[refusal], { blocks });
}

/** A wait as a refusal gives it: never shorter than it is, and no finer than it need be. */
export function tryAgainIn(ms: number): Text {
  const unitMs = ms < 60_000 ? 1000 : ms <= 7_140_000 ? 60_000 : 3_600_000;
  return REPLY_WORDS.tryAgainIn({
    time: durationText(Math.max(1, Math.ceil(ms / unitMs)) * unitMs),
  });
}

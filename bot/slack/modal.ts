import type { types } from "@slack/bolt";
import { z } from "zod";
import type { Card, Choice } from "../../core/cards/card.ts";
import { type Click, hasVerb } from "../../core/cards/click.ts";
import { Place } from "../../core/place.ts";
import { ENGLISH, inWords, type Text } from "../../core/words/text.ts";
import { plainText } from "./plain-text.ts";
import { renderBlocks } from "./render.ts";
import { pickerIn, renderPickerAsInput } from "./render-picker.ts";
import { SLACK_WORDS as WORDS } from "./words.ts";

export const MODAL_ID = "panel";

const TITLE_LENGTH = 24;

/** What a modal carries for us, so that any process can answer it after any restart. */
export const Memo = z.object({
  place: Place,
  /** The click that draws the panel again. */
  search: z.string().optional(),
  /** What a submission with no link chosen does, if not that. */
  submit: z.string().optional(),
});
export type Memo = z.infer<typeof Memo>;

/**
 * Slack's answer to a submission is the one update with no rate. So the submit button is Refresh
 * and, in a crowded workspace, whatever everyone is about to do: pick a link, or play on.
 */
export function renderModal(
  card: Card<string>,
  before: Memo,
  crowded = false,
  locale = ENGLISH,
): types.ModalView {
  const titled = (words: Text): types.PlainTextElement =>
    plainText(inWords(words, locale), TITLE_LENGTH);
  const picker = pickerIn(card);
  const moved = crowded ? buttonThat(picker ? "win" : "play", card) : undefined;
  const memo: Memo = { ...memoAfter(card, before), submit: moved?.click };
  const submit = crowded && picker ? WORDS.pick : (moved?.label ?? (memo.search && WORDS.refresh));
  const hint = (crowded && picker ? WORDS.crowded : WORDS.ifStuck)({ button: submit ?? "" });
  const hints = refreshOf(card) ? [{ type: "note", text: inWords(hint, locale) } as const] : [];
  const blocks = card.blocks.map((block) =>
    block.type === "buttons"
      ? { ...block, buttons: block.buttons.filter((button) => button !== moved) }
      : block,
  );
  return {
    type: "modal",
    callback_id: MODAL_ID,
    title: titled(WORDS.title),
    close: titled(WORDS.close),
    ...(submit && { submit: titled(submit) }),
    notify_on_close: true,
    private_metadata: JSON.stringify(memo),
    blocks: renderBlocks(
      { ...card, blocks: [...blocks, ...hints] },
      locale,
      crowded ? (one) => renderPickerAsInput(one, locale, moved) : undefined,
    ),
  };
}

export function memoAfter(card: Card<string>, { place, search }: Memo): Memo {
  return { place, search: refreshOf(card) ?? search };
}

/** The click that gives a page, or the wait for a round, as it stands. Other cards have none. */
export function refreshOf(card: Card<string>): string | undefined {
  // A finished run has Play too, and is drawn again by the search of the page before it.
  const play = buttonThat("look", card) ? undefined : buttonThat("play", card);
  return pickerIn(card)?.search ?? play?.click;
}

function buttonThat(verb: Click["do"], { blocks }: Card<string>): Choice<string> | undefined {
  return blocks
    .flatMap((block) => (block.type === "buttons" ? block.buttons : []))
    .filter((button) => "click" in button)
    .find(({ click }) => hasVerb(click, verb));
}

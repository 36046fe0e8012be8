import type { types } from "@slack/bolt";
import { z } from "zod";
import type { Card, Choice } from "../../core/cards/card.ts";
import { type Click, hasVerb } from "../../core/cards/click.ts";
import { Place } from "../../core/place.ts";
import { plainText } from "./plain-text.ts";
import { renderBlocks } from "./render.ts";
import { pickerIn, renderPickerAsInput } from "./render-picker.ts";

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
export function renderModal(card: Card<string>, before: Memo, crowded = false): types.ModalView {
  const picker = pickerIn(card);
  const moved = crowded ? buttonThat(picker ? "win" : "play", card) : undefined;
  const memo: Memo = { ...memoAfter(card, before), submit: moved?.click };
  const submit = crowded && picker ? "Pick" : (moved?.label ?? (memo.search && "Refresh"));
  const hints = refreshOf(card)
    ? [{ type: "note", text: hintWords(submit, crowded && picker !== undefined) } as const]
    : [];
  const blocks = card.blocks.map((block) =>
    block.type === "buttons"
      ? { ...block, buttons: block.buttons.filter((button) => button !== moved) }
      : block,
  );
  return {
    type: "modal",
    callback_id: MODAL_ID,
    title: plainText("Wiki race", TITLE_LENGTH),
    close: plainText("Close", TITLE_LENGTH),
    ...(submit && { submit: plainText(submit, TITLE_LENGTH) }),
    notify_on_close: true,
    private_metadata: JSON.stringify(memo),
    blocks: renderBlocks(
      { ...card, blocks: [...blocks, ...hints] },
      crowded ? (one) => renderPickerAsInput(one, moved) : undefined,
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

function hintWords(submit: string | undefined, choosing: boolean): string {
  return choosing
    ? `Many are playing, so choose a link and then press ${submit}. With none chosen, it refreshes.`
    : `If the page does not change, press ${submit}.`;
}

function buttonThat(verb: Click["do"], { blocks }: Card<string>): Choice<string> | undefined {
  return blocks
    .flatMap((block) => (block.type === "buttons" ? block.buttons : []))
    .filter((button) => "click" in button)
    .find(({ click }) => hasVerb(click, verb));
}

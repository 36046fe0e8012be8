import { type Button, buttons, type Card, card, heading, text } from "../../../cards/card.ts";
import { writeClick } from "../../../cards/click.ts";
import { bold, dotted, type Text } from "../../../words/text.ts";
import { ModeName } from "../kinds.ts";
import { MODES } from "../modes/index.ts";
import { RACE_BUTTON_WORDS as LABELS } from "../words.ts";

/** Leads to `modesCard` from a result, the help or the welcome. */
export const MODES_BUTTON: Button = { label: LABELS.moreModes, click: writeClick({ do: "modes" }) };

/** Each mode in a line, with what to type for it and a button that starts it. */
export function modesCard(typed: (mode: ModeName) => Text): Card {
  const names = ModeName.options;
  const start = (mode: ModeName): Button => ({
    label: MODES[mode].name,
    click: writeClick({ do: "mode", mode }),
  });
  return card(
    LABELS.moreModes,
    heading(LABELS.moreModes),
    text(...names.map((mode) => dotted(bold(typed(mode)), MODES[mode].pitch))),
    buttons(...names.map(start)),
  );
}

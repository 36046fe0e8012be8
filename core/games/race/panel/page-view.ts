import type { Block, Button, Picker } from "../../../cards/card.ts";
import { licenceName, sourceName } from "../../../wiki/credit.ts";
import type { Source } from "../../../wiki/wiki.ts";
import type { Text } from "../../../words/text.ts";
import { PANEL_WORDS } from "./words.ts";

/** The part of a panel that differs between reading a page and listing its links. */
export interface PageView {
  /** What there is to read. */
  readonly prose: readonly Block[];
  /** Which links the picker holds, where that is not simply all. */
  readonly caption: Text | undefined;
  readonly picker: Picker;
  /** The ways to another passage, or to the other view. */
  readonly turns: readonly Button[];
}

export function creditText(source: Source): Text {
  return PANEL_WORDS.credit({ source: sourceName(source), licence: licenceName(source) });
}

import type {
  APIActionRowComponent,
  APIButtonComponent,
  APIComponentInMessageActionRow,
  APIContainerComponent,
  APITextDisplayComponent,
} from "discord.js";
import { type Block, type Button, type Card, text } from "../../core/view/card.ts";
import { safeUrl } from "./markdown.ts";
import { fitLabel, selectsOf } from "./picker.ts";
import { fitProse, type Prose } from "./prose.ts";

// Discord's numbers are spelt out, because workers render cards without loading discord.js.
const ACTION_ROW = 1;
const BUTTON = 2;
const TEXT_DISPLAY = 10;
const CONTAINER = 17;
const STYLES = { primary: 1, secondary: 2, danger: 4, link: 5 } as const;
const IS_COMPONENTS_V2 = 32_768;

const MESSAGE_COMPONENTS = 40;
const ROW_BUTTONS = 5;
const LABEL_CHARACTERS = 80;
const URL_CHARACTERS = 512;

/** Starts the id of the Search button and of its modal. The picker's `search` click follows. */
export const SEARCH_MARK = "?";

export interface Payload {
  readonly flags: typeof IS_COMPONENTS_V2;
  readonly components: readonly [APIContainerComponent];
  /** Sent with edits too, which would otherwise ping. */
  readonly allowed_mentions: { readonly parse: readonly [] };
}

type Row = APIActionRowComponent<APIComponentInMessageActionRow>;
type Part = Row | APITextDisplayComponent;

/** A card as a components V2 message, within Discord's limits whatever the card holds. */
export function render(card: Card): Payload {
  const parts = partsOf(withSearchButton(card.blocks.slice(0, MESSAGE_COMPONENTS)));
  const shown = parts.length > 0 ? parts : partsOf([text(fitLabel(card.summary, 1000))]);
  let room = MESSAGE_COMPONENTS - 1;
  const components = shown.filter((part) => {
    room -= 1 + (part.type === ACTION_ROW ? part.components.length : 0);
    return room >= 0;
  });
  return {
    flags: IS_COMPONENTS_V2,
    components: [{ type: CONTAINER, components }],
    allowed_mentions: { parse: [] },
  };
}

/** Search shares the row of buttons under the picker where it can, to keep the panel short. */
function withSearchButton(blocks: readonly Block[]): readonly Block[] {
  const at = blocks.findIndex((block) => block.type === "picker");
  const [picker, below] = [blocks[at], blocks[at + 1]];
  if (picker?.type !== "picker") return blocks;
  const search = { label: "Search", click: SEARCH_MARK + picker.search };
  const beside = below?.type === "buttons" && below.buttons.length < ROW_BUTTONS;
  const buttons = beside ? [search, ...below.buttons] : [search];
  return blocks.toSpliced(at + 1, beside ? 1 : 0, { type: "buttons", buttons });
}

function partsOf(blocks: readonly Block[]): readonly Part[] {
  const written = [...fitProse(blocks.filter(isProse))];
  const picker = blocks.find((block) => block.type === "picker");
  return blocks.flatMap((block): Part[] => {
    if (block.type === "buttons") return row(block.buttons.slice(0, ROW_BUTTONS).flatMap(button));
    if (block.type === "picker") {
      return block === picker ? selectsOf(block).flatMap((select) => row([select])) : [];
    }
    const content = written.shift();
    return content ? [{ type: TEXT_DISPLAY, content }] : [];
  });
}

function isProse(block: Block): block is Prose {
  return block.type !== "buttons" && block.type !== "picker";
}

function row(components: APIComponentInMessageActionRow[]): Row[] {
  return components.length > 0 ? [{ type: ACTION_ROW, components }] : [];
}

function button(shown: Button): APIButtonComponent[] {
  const label = fitLabel(shown.label, LABEL_CHARACTERS);
  if ("click" in shown) {
    const style = STYLES[shown.style ?? "secondary"];
    return [{ type: BUTTON, style, label, custom_id: shown.click }];
  }
  const url = safeUrl(shown.url);
  if (!url || url.length > URL_CHARACTERS) return [];
  return [{ type: BUTTON, style: STYLES.link, label, url }];
}

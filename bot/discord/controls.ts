import type {
  APIActionRowComponent,
  APIButtonComponent,
  APIComponentInMessageActionRow,
} from "discord.js";
import type { Block, Button } from "../../core/cards/card.ts";
import { inWords, type Locale } from "../../core/words/text.ts";
import { safeUrl } from "./markdown.ts";
import { fitLabel, type PickerDetail, selectsOf } from "./picker.ts";
import { bytesOf } from "./size.ts";
import { DISCORD_WORDS as WORDS } from "./words.ts";

const ACTION_ROW = 1;
const BUTTON = 2;
const STYLES = { primary: 1, secondary: 2, danger: 4, link: 5 } as const;

const ROW_BUTTONS = 5;
const LABEL_CHARACTERS = 80;
const URL_CHARACTERS = 512;

/** Starts the id of the Search button and of its modal. The picker's `search` click follows. */
export const SEARCH_MARK = "?";

/** What a picker gives up before any of the card's text is touched. Its titles stay whole. */
const DETAILS: readonly PickerDetail[] = [
  { sections: "each", screenCharacters: 80, linkCharacters: 100 },
  { sections: "first", screenCharacters: 80, linkCharacters: 100 },
  { sections: "none", screenCharacters: 30, linkCharacters: 100 },
];

/** What it gives up once the text is down to its least. */
const LAST_RESORTS: readonly PickerDetail[] = [
  { sections: "none", screenCharacters: 30, linkCharacters: 100 },
  { sections: "none", screenCharacters: 12, linkCharacters: 100 },
  ...[60, 40, 25, 16, 10].map(
    (linkCharacters): PickerDetail => ({ sections: "none", screenCharacters: 8, linkCharacters }),
  ),
];

export type ActionRow = APIActionRowComponent<APIComponentInMessageActionRow>;

/** Search shares the row of buttons under the picker where it can, to keep the panel short. */
export function withSearchButton(
  blocks: readonly Block<string>[],
  locale: Locale,
): readonly Block<string>[] {
  const at = blocks.findIndex((block) => block.type === "picker");
  const [picker, below] = [blocks[at], blocks[at + 1]];
  if (picker?.type !== "picker") return blocks;
  const search = { label: inWords(WORDS.search, locale), click: SEARCH_MARK + picker.search };
  const beside = below?.type === "buttons" && below.buttons.length < ROW_BUTTONS;
  const buttons = beside ? [search, ...below.buttons] : [search];
  return blocks.toSpliced(at + 1, beside ? 1 : 0, { type: "buttons", buttons });
}

/** Discord refuses a whole message for one link button that it dislikes, but takes any text. */
export function withLinksAsText(
  blocks: readonly Block<string>[],
  isRefused: (url: string) => boolean,
): Block<string>[] {
  return blocks.flatMap((block): Block<string>[] => {
    if (block.type !== "buttons") return [block];
    const links = block.buttons.filter((one) => "url" in one).filter(({ url }) => isRefused(url));
    if (links.length === 0) return [block];
    const buttons = block.buttons.filter((one) => !links.some((link) => link === one));
    const lines = links.flatMap(({ label, url }) => {
      const address = safeUrl(url);
      return address ? [[`${label} · `, { text: address, url: address }]] : [];
    });
    return [
      { ...block, buttons },
      { type: "text", lines },
    ];
  });
}

/** Such as `http://nas:3001`, which works on the operator's own network. */
export function hasDotlessHost(url: string): boolean {
  return !URL.parse(url)?.hostname.includes(".");
}

/**
 * Each block's rows of buttons and selects, in as much detail as fits. They may take `spare` bytes
 * without harm to the text, and `most` at its expense.
 */
export function fitControls(
  blocks: readonly Block<string>[],
  bytes: { readonly spare: number; readonly most: number },
  locale: Locale,
): readonly (readonly ActionRow[])[] {
  const picker = blocks.find((block) => block.type === "picker");
  let rows: ActionRow[][] = [];
  for (const detail of [...DETAILS, ...LAST_RESORTS]) {
    rows = blocks.map((block) => {
      if (block === picker)
        return selectsOf(block, detail, locale).flatMap((select) => row([select]));
      if (block.type !== "buttons") return [];
      return row(block.buttons.slice(0, ROW_BUTTONS).flatMap(button));
    });
    if (bytesOf(rows.flat()) <= (DETAILS.includes(detail) ? bytes.spare : bytes.most)) break;
  }
  return rows;
}

function row(components: APIComponentInMessageActionRow[]): ActionRow[] {
  return components.length > 0 ? [{ type: ACTION_ROW, components }] : [];
}

function button(shown: Button<string>): APIButtonComponent[] {
  const label = fitLabel(shown.label, LABEL_CHARACTERS);
  if ("click" in shown) {
    const style = STYLES[shown.style ?? "secondary"];
    return [{ type: BUTTON, style, label, custom_id: shown.click }];
  }
  const url = safeUrl(shown.url);
  if (!url || url.length > URL_CHARACTERS) return [];
  return [{ type: BUTTON, style: STYLES.link, label, url }];
}

import { randomUUID } from "node:crypto";
import type { types } from "@slack/bolt";
import { type Card, type Choice, type Picker, SCREEN_SIZE } from "../../core/cards/card.ts";
import { clip } from "../../core/format.ts";
import { LABEL_LENGTH, plainText } from "./plain-text.ts";

const PLACEHOLDER_LENGTH = 150;

export interface OptionGroup {
  readonly label: types.PlainTextElement;
  readonly options: types.PlainTextOption[];
}

export function pickerIn(card: Card<string>): Picker<string> | undefined {
  return card.blocks.find((block) => block.type === "picker");
}

/** A choice in either select is a click. */
export function renderPicker(picker: Picker<string>): types.KnownBlock[] {
  const elements = [linkSelect(picker), ...screenSelects(picker)];
  // Slack keeps a select's value for as long as its block keeps its id.
  return [{ type: "actions", block_id: randomUUID(), elements }];
}

/** A link that is chosen is sent only when the modal is submitted. */
export function renderPickerAsInput(
  picker: Picker<string>,
  chosen?: Choice<string>,
): types.KnownBlock[] {
  const [initial_option] = optionsOf(chosen ? [chosen] : []);
  const links: types.InputBlock = {
    type: "input",
    block_id: randomUUID(),
    label: plainText("Link", LABEL_LENGTH),
    optional: true,
    element: { ...linkSelect(picker), ...(initial_option && { initial_option }) },
  };
  const elements = screenSelects(picker);
  return elements.length > 0
    ? [{ type: "actions", block_id: randomUUID(), elements }, links]
    : [links];
}

function linkSelect({ search }: Picker<string>): types.ExternalSelect {
  return {
    type: "external_select",
    action_id: search,
    min_query_length: 0,
    placeholder: plainText("Pick a link, or type to search", PLACEHOLDER_LENGTH),
  };
}

function screenSelects({ screens }: Picker<string>): types.StaticSelect[] {
  const options = optionsOf(screens);
  const current = options[screens.findIndex((screen) => screen.current)];
  const select: types.StaticSelect = {
    type: "static_select",
    action_id: "screens",
    placeholder: plainText("Jump to a section", PLACEHOLDER_LENGTH),
    options,
    ...(current && { initial_option: current }),
  };
  return options.length > 0 ? [select] : [];
}

/** What the link select lists: the picker's links, under their sections. */
export function renderLinks({
  links,
}: Picker<string>): { option_groups: OptionGroup[] } | { options: [] } {
  const groups: OptionGroup[] = [];
  optionsOf(links).forEach((option, index) => {
    const section = links[index]?.section ?? "";
    if (section === links[index - 1]?.section) groups.at(-1)?.options.push(option);
    else groups.push({ label: plainText(section, LABEL_LENGTH), options: [option] });
  });
  return groups.length > 0 ? { option_groups: groups } : { options: [] };
}

function optionsOf(choices: readonly Choice<string>[]): types.PlainTextOption[] {
  const taken = new Set<string>();
  return choices.slice(0, SCREEN_SIZE).map(({ label, click }) => {
    let text = plainText(label, LABEL_LENGTH, clipMiddle);
    for (let n = 2; taken.has(text.text); n++) {
      text = plainText(`${label} (${n})`, LABEL_LENGTH, clipMiddle);
    }
    taken.add(text.text);
    return { text, value: click };
  });
}

/** Long titles that begin alike mostly differ at the end, so the end is kept. */
function clipMiddle(words: string, max: number): string {
  if (words.length <= max) return words;
  const end = words.slice(-Math.ceil(max / 3)).replace(/^[\uDC00-\uDFFF]/, "");
  return clip(words.slice(0, max), max - end.length) + end;
}

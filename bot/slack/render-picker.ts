import { randomUUID } from "node:crypto";
import type { types } from "@slack/bolt";
import { type Card, type Choice, type Picker, SCREEN_SIZE } from "../../core/cards/card.ts";
import { clip } from "../../core/format.ts";
import { ENGLISH, inWords, type Locale } from "../../core/words/text.ts";
import { escaped, fitsAcknowledgement, LABEL_LENGTH, plainText } from "./plain-text.ts";
import { SLACK_WORDS as WORDS } from "./words.ts";

const PLACEHOLDER_LENGTH = 150;

/** A screen of labels this short fits an acknowledgement in any script. */
const SHORTEST_LABEL = 15;

interface OptionGroup {
  readonly label: types.PlainTextElement;
  readonly options: types.PlainTextOption[];
}

export function pickerIn(card: Card<string>): Picker<string> | undefined {
  return card.blocks.find((block) => block.type === "picker");
}

/** A choice in either select is a click. */
export function renderPicker(picker: Picker<string>, locale = ENGLISH): types.KnownBlock[] {
  const elements = [linkSelect(picker, locale), ...screenSelects(picker, locale)];
  // Slack keeps a select's value for as long as its block keeps its id.
  return [{ type: "actions", block_id: randomUUID(), elements }];
}

/** A link that is chosen is sent only when the modal is submitted. */
export function renderPickerAsInput(
  picker: Picker<string>,
  locale: Locale,
  chosen?: Choice<string>,
): types.KnownBlock[] {
  const [initial_option] = optionsOf(chosen ? [chosen] : []);
  const links: types.InputBlock = {
    type: "input",
    block_id: randomUUID(),
    label: plainText(inWords(WORDS.link, locale), LABEL_LENGTH),
    optional: true,
    element: { ...linkSelect(picker, locale), ...(initial_option && { initial_option }) },
  };
  const elements = screenSelects(picker, locale);
  return elements.length > 0
    ? [{ type: "actions", block_id: randomUUID(), elements }, links]
    : [links];
}

function linkSelect({ search }: Picker<string>, locale: Locale): types.ExternalSelect {
  return {
    type: "external_select",
    action_id: search,
    min_query_length: 0,
    placeholder: plainText(inWords(WORDS.pickLink, locale), PLACEHOLDER_LENGTH),
  };
}

function screenSelects({ screens }: Picker<string>, locale: Locale): types.StaticSelect[] {
  const options = optionsOf(screens);
  const current = options[screens.findIndex((screen) => screen.current)];
  const select: types.StaticSelect = {
    type: "static_select",
    action_id: "screens",
    placeholder: plainText(inWords(WORDS.jump, locale), PLACEHOLDER_LENGTH),
    options,
    ...(current && { initial_option: current }),
  };
  return options.length > 0 ? [select] : [];
}

type LinkList = { option_groups: OptionGroup[] } | { options: types.PlainTextOption[] };

/**
 * What the link select lists: the picker's links, under their sections. A list that is too large
 * for an acknowledgement loses its sections first, and then the middles of its long titles.
 */
export function renderLinks({ links }: Picker<string>): LinkList {
  let list: LinkList = links.length > 0 ? { option_groups: groupsOf(links) } : { options: [] };
  for (let length = LABEL_LENGTH; length >= SHORTEST_LABEL; length -= 5) {
    if (fitsAcknowledgement(list)) break;
    list = { options: optionsOf(links, length) };
  }
  return list;
}

function groupsOf(links: Picker<string>["links"]): OptionGroup[] {
  const groups: OptionGroup[] = [];
  optionsOf(links).forEach((option, index) => {
    const section = links[index]?.section ?? "";
    if (section === links[index - 1]?.section) groups.at(-1)?.options.push(option);
    else groups.push({ label: plainText(section, LABEL_LENGTH), options: [option] });
  });
  return groups;
}

function optionsOf(
  choices: readonly Choice<string>[],
  length = LABEL_LENGTH,
): types.PlainTextOption[] {
  const taken = new Set<string>();
  return choices.slice(0, SCREEN_SIZE).map(({ label, click }) => {
    let text = plainText(label, length, clipMiddle);
    for (let n = 2; taken.has(text.text); n++) {
      const number = ` (${n})`;
      text = { ...text, text: escaped(label, length - number.length, clipMiddle) + number };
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

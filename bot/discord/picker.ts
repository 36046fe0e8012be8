import type { APIStringSelectComponent } from "discord.js";
import { type Choice, type Picker, SCREEN_SIZE } from "../../core/cards/card.ts";
import { clip } from "../../core/format.ts";
import { listOf } from "../../core/words/quantities.ts";
import { inWords, type Locale, type Text } from "../../core/words/text.ts";
import { oneLine } from "./markdown.ts";
import { DISCORD_WORDS as WORDS } from "./words.ts";

const STRING_SELECT = 3;
export const SELECT_OPTIONS = 25;
const OPTION_CHARACTERS = 100;

/** A phone shows about this much of a placeholder. */
const PLACEHOLDER_CHARACTERS = 48;

/** Room for a range of links, such as "(1001–1100)". */
const SCREEN_END_CHARACTERS = 11;

/** How much a picker spells out. Each field can be turned down to save bytes. */
export interface PickerDetail {
  /** Which links have their section's name under them. */
  readonly sections: "each" | "first" | "none";
  readonly screenCharacters: number;
  readonly linkCharacters: number;
}

interface DescribedChoice extends Choice<string> {
  readonly description: string | undefined;
}

/** A picker's link selects, then the one that jumps to another screen. */
export function selectsOf(
  picker: Picker<string>,
  detail: PickerDetail,
  locale: Locale,
): readonly APIStringSelectComponent[] {
  const links = picker.links.slice(0, SCREEN_SIZE);
  const labels = distinctLabels(links, detail.linkCharacters);
  const selects: APIStringSelectComponent[] = [];
  for (let first = 0; first < links.length; first += SELECT_OPTIONS) {
    const shown = links.slice(first, first + SELECT_OPTIONS);
    let name: string | undefined;
    const options = shown.map(({ click, section }, i) => {
      const begins = section !== shown[i - 1]?.section;
      if (begins) name = clip(oneLine(section).trim(), OPTION_CHARACTERS) || undefined;
      const named = detail.sections === "each" || (detail.sections === "first" && begins);
      return { label: labels[first + i] ?? "", click, description: named ? name : undefined };
    });
    selects.push(
      select(
        `#links${first}`,
        fitLabel(inWords(placeholder(picker, first), locale), PLACEHOLDER_CHARACTERS),
        options,
      ),
    );
  }
  return picker.screens.length > 0
    ? [...selects, jumpSelect(picker.screens, detail, locale)]
    : selects;
}

/** What the options' clicks have in common is said once, after a colon in the select's own id. */
function select(
  name: string,
  placeholder: string,
  options: readonly DescribedChoice[],
): APIStringSelectComponent {
  const first = options[0]?.click ?? "";
  // No value may be left empty.
  const shared = Math.min(...options.map(({ click }) => sharedStart(first, click.slice(0, -1))));
  return {
    type: STRING_SELECT,
    custom_id: `${name}:${first.slice(0, shared)}`,
    placeholder,
    options: options.map(({ label, click, description }) => ({
      label,
      value: click.slice(shared),
      description,
    })),
  };
}

/** The click of a chosen option. */
export function chosenClick(selectId: string, value: string): string {
  return selectId.replace(/^[^:]*:/, "") + value;
}

/** A label as Discord takes it: one line, not blank, and not too long. */
export function fitLabel(words: string, characters: number): string {
  return clip(oneLine(words).trim(), characters) || "…";
}

function jumpSelect(
  screens: Picker<string>["screens"],
  detail: PickerDetail,
  locale: Locale,
): APIStringSelectComponent {
  const at = screens.findIndex((screen) => screen.current);
  const shortened = screens
    .slice(0, SELECT_OPTIONS)
    .map((screen) => ({ ...screen, label: screenLabel(screen.label, detail.screenCharacters) }));
  const labels = distinctLabels(shortened, OPTION_CHARACTERS);
  return select(
    "#screens",
    inWords(
      at < 0 ? WORDS.jump : WORDS.jumpFrom({ screen: at + 1, screens: screens.length }),
      locale,
    ),
    shortened.map(({ click, current }, i) => ({
      label: labels[i] ?? "",
      click,
      description: current ? inWords(WORDS.shownNow, locale) : undefined,
    })),
  );
}

/** Screens of one long section differ only at the end of their labels, so the end is kept. */
function screenLabel(label: string, characters: number): string {
  if (label.length <= characters + SCREEN_END_CHARACTERS) return label;
  return fitLabel(label, characters) + label.slice(-SCREEN_END_CHARACTERS);
}

/** "Pick a link: Lead, Infobox". A section that began in the select above is marked as going on. */
function placeholder({ links, screens }: Picker<string>, first: number): Text {
  const isAllAlike =
    screens.length === 0 && links.every(({ section }) => section === links[0]?.section);
  if (isAllAlike && links.length <= SELECT_OPTIONS) return WORDS.pickAnyLink;
  const shown = links.slice(first, first + SELECT_OPTIONS);
  const sections = [...new Set(shown.map((link) => link.section))];
  const goesOn = links[first - 1]?.section === sections[0];
  return (goesOn ? WORDS.pickLinkFurtherOn : WORDS.pickLink)({
    sections: listOf(sections, "narrow"),
  });
}

/** Gives each choice a label that fits, and that no other has. */
function distinctLabels(choices: readonly Choice<string>[], characters: number): string[] {
  const labels = choices.map((choice) => choice.label);
  const taken = new Set<string>();
  return labels.map((whole) => {
    const telling = showingDifference(whole, labels, characters);
    let label = fitLabel(telling, characters);
    for (let n = 2; taken.has(label); n++) label = `${fitLabel(telling, characters - 6)} (${n})`;
    taken.add(label);
    return label;
  });
}

/** Where clipping would make two titles alike, cuts the middle out and keeps where they part. */
function showingDifference(label: string, all: readonly string[], characters: number): string {
  if (label.length <= characters) return label;
  const shared = Math.max(...all.map((other) => (other === label ? 0 : sharedStart(label, other))));
  if (shared < characters - 1) return label;
  const fifth = Math.floor(characters / 5);
  return clip(label, 2 * fifth) + label.slice(shared - fifth).replace(/^[\uDC00-\uDFFF]/, "");
}

function sharedStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

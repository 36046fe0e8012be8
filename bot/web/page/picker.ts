import { foldText } from "../../../core/fold-text.ts";
import type { Picker } from "../../../core/view/card.ts";
import { el } from "./dom.ts";
import { listboxFor } from "./listbox.ts";

/** A page's links by section, filtered as the player types. */
export function drawPicker(picker: Picker, press: (click: string) => void): HTMLElement {
  const input = el("input", {
    type: "search",
    dir: "auto",
    placeholder: "Type to filter the links",
    "aria-label": "Filter the links",
    "aria-expanded": "true",
  });
  const box = listboxFor(input, "Links");
  const tally = el("p", { class: "note", role: "status" });
  const groups = new Map<string, HTMLElement>();
  const links = picker.links.map(({ label, section, click }) => {
    const group =
      groups.get(section) ??
      el(
        "div",
        { role: "group", "aria-label": section, dir: "auto" },
        el("h3", { "aria-hidden": "true" }, section),
      );
    const option = box.option(label, () => press(click));
    groups.set(section, group);
    group.append(option);
    return { folded: foldText(label), option, group };
  });
  box.list.append(...groups.values());

  input.addEventListener("input", () => {
    const typed = foldText(input.value);
    const words = typed.split(" ");
    for (const { folded, option } of links) {
      option.hidden = !words.every((word) => folded.includes(word));
    }
    const matches = links.filter(({ option }) => !option.hidden);
    const used = new Set(matches.map(({ group }) => group));
    for (const group of groups.values()) group.hidden = !used.has(group);
    const likeliest =
      matches.find(({ folded }) => folded === typed) ??
      matches.find(({ folded }) => folded.startsWith(typed)) ??
      matches[0];
    box.point(typed === "" ? undefined : likeliest?.option);
    tally.textContent =
      typed === ""
        ? ""
        : likeliest
          ? `Links that match: ${matches.length}`
          : "No link matches that.";
  });

  const keys = el(
    "p",
    { class: "keys" },
    el("kbd", {}, "↑"),
    el("kbd", {}, "↓"),
    " choose ",
    el("kbd", {}, "Enter"),
    " follow",
  );
  return el(
    "div",
    { class: "picker" },
    el("div", { class: "filter" }, input, keys),
    box.list,
    tally,
  );
}

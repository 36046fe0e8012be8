import { el } from "./dom.ts";

/** The keys and the ARIA of an input that chooses from a list. Focus stays in the input. */
export interface Listbox {
  readonly list: HTMLElement;
  option(words: string, choose: () => void): HTMLElement;
  /** Marks the option that Enter takes. */
  point(option: Element | undefined): void;
}

let lastId = 0;

export function newId(): string {
  return `n${++lastId}`;
}

export function listboxFor(input: HTMLInputElement, label: string): Listbox {
  const list = el("div", { role: "listbox", id: newId(), "aria-label": label, tabindex: -1 });
  let pointed: Element | undefined;
  input.role = "combobox";
  input.ariaAutoComplete = "list";
  input.autocomplete = "off";
  input.spellcheck = false;
  input.setAttribute("aria-controls", list.id);

  function point(option: Element | undefined): void {
    pointed?.removeAttribute("aria-selected");
    pointed = option;
    pointed?.setAttribute("aria-selected", "true");
    pointed?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", pointed?.id ?? "");
  }

  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const options = [...list.querySelectorAll("[role=option]:not([hidden])")];
    const at = pointed ? options.indexOf(pointed) : -1;
    if (event.key === "ArrowDown") point(options[(at + 1) % options.length]);
    else if (event.key === "ArrowUp") point(options.at(Math.max(at, 0) - 1));
    else if (event.key === "Enter" && at >= 0 && pointed instanceof HTMLElement) pointed.click();
    else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault());

  return {
    list,
    point,
    option(words, choose) {
      const option = el("div", { role: "option", id: newId() }, el("bdi", {}, words));
      option.addEventListener("click", choose);
      return option;
    },
  };
}

export type Child = Node | string | false | undefined;
type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

/** A string child is always text: the page never parses markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  show(element, ...children);
  return element;
}

export function show(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function button(label: string, press: () => void, style = ""): HTMLButtonElement {
  const made = el("button", { type: "button", class: `button ${style}` }, label);
  made.addEventListener("click", press);
  return made;
}

/** A title, kept apart from its neighbours' direction, and linked if it has a web address. */
export function title(words: string, url?: string): HTMLElement {
  return url !== undefined && /^https?:\/\//.test(url)
    ? el("a", { href: url, target: "_blank", rel: "noreferrer", dir: "auto" }, words)
    : el("bdi", {}, words);
}

/** Words in which each title keeps its own direction, so that arrows still lead left to right. */
export function isolated(words: string): Child[] {
  return words.split(/( ?[→·] |: )/).map((part, i) => (i % 2 ? part : part !== "" && title(part)));
}

const drawnFrom = new WeakMap<Element, string>();

/** Redraws only the children whose items changed, so that the rest keep focus and animation. */
export function sync<Item>(
  parent: Element,
  items: readonly Item[],
  draw: (item: Item, index: number) => HTMLElement,
): void {
  let added = 0;
  items.forEach((item, i) => {
    const old = parent.children[i];
    const json = JSON.stringify(item);
    if (old && drawnFrom.get(old) === json) return;
    const fresh = draw(item, i);
    drawnFrom.set(fresh, json);
    if (old) {
      old.replaceWith(fresh);
    } else {
      fresh.classList.add("arriving");
      fresh.style.setProperty("--turn", String(added++));
      parent.append(fresh);
    }
  });
  for (const extra of [...parent.children].slice(items.length)) extra.remove();
}

export function waiting(words: string): HTMLElement {
  return el("p", { class: "waiting", role: "status" }, words);
}

export function deadEnd(heading: string, words: string, ...more: Child[]): HTMLElement {
  return el(
    "section",
    { class: "narrow" },
    el("h1", {}, heading),
    el("p", { class: "lede" }, words),
    ...more,
  );
}

const TOAST_MS = 7000;

/** Says something that belongs to no field. */
export function toast(words: string): void {
  const said = el("p", {}, words);
  document.getElementById("toast")?.replaceChildren(said);
  setTimeout(() => said.remove(), TOAST_MS);
}

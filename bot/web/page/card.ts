import type { Bar, Block, Button, Card, Line } from "../../../core/view/card.ts";
import { button, type Child, el, isolated, title } from "./dom.ts";
import { drawPicker } from "./picker.ts";

export type Press = (click: string) => void;

/** Draws any neutral card. */
export function drawCard(card: Card, press: Press = () => {}, style = "card"): HTMLElement {
  const blocks = card.blocks.map((block) => drawBlock(block, press));
  return el("article", { class: `blocks ${style}`, "aria-label": card.summary }, ...blocks);
}

export function drawButton(one: Button, press: Press): HTMLElement {
  return "url" in one
    ? el("a", { class: "button", href: one.url }, one.label)
    : button(one.label, () => press(one.click), one.style);
}

function drawBlock(block: Block, press: Press): HTMLElement {
  switch (block.type) {
    case "heading":
      return el("h2", { dir: "auto" }, block.text);
    case "text":
      return el("div", { class: "text" }, ...block.lines.map(drawLine));
    case "note":
      return el("p", { class: "note" }, ...isolated(block.text));
    case "bars":
      return el("ol", { class: "bars" }, ...block.bars.map(drawBar));
    case "buttons":
      return el("div", { class: "row" }, ...block.buttons.map((one) => drawButton(one, press)));
    case "picker":
      return drawPicker(block, press);
  }
}

function drawLine(line: Line): HTMLElement {
  const [only] = line;
  const prose = line.length === 1 && typeof only === "string" && !only.includes("→");
  if (prose) return el("p", { dir: "auto" }, only);
  const spans = line.flatMap((span): Child[] => {
    if (typeof span === "string") return isolated(span);
    const words = span.url === undefined ? isolated(span.text) : [title(span.text, span.url)];
    return span.bold ? [el("strong", {}, ...words)] : words;
  });
  return el("p", {}, ...spans);
}

function drawBar(bar: Bar): HTMLElement {
  const drawn = el(
    "li",
    { class: bar.picked && "picked" },
    title(bar.title, bar.url),
    el("span", { class: "figure" }, bar.label),
    bar.picked && el("span", { class: "unseen" }, "picked"),
  );
  drawn.style.setProperty("--value", String(bar.value));
  return drawn;
}

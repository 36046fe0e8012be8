import { type Field, tidy } from "./content.ts";
import type { Element } from "./html-tree.ts";

const MARKING_TAGS = new Set(
  "a abbr b cite code dfn em i kbd li mark q samp strong time tt var".split(" "),
);

export function fieldOf(nodes: Element["children"], label = ""): Field {
  const marked: string[] = [];
  return { label, text: tidy(gather(nodes, marked)), marked };
}

export function textOf(element: Element): string {
  return tidy(gather(element.children, []));
}

function gather(nodes: Element["children"], marked: string[]): string {
  let text = "";
  for (const node of nodes) {
    if (typeof node === "string") {
      text += node;
      continue;
    }
    const inner = gather(node.children, marked);
    if (MARKING_TAGS.has(node.tag)) marked.push(inner);
    // Run together, 10 to the 3rd would read as 103.
    if (node.tag === "sup" && /\d/.test(text.slice(-1)) && /^[−-]?\d/.test(inner)) text += "^";
    text += node.inline && node.tag !== "br" ? inner : ` ${inner} `;
  }
  return text;
}

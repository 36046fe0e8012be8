import { type Field, tidy } from "./content.ts";
import type { Element } from "./html-tree.ts";

const MARKING = "a abbr b cite code dfn em i kbd mark q samp strong time tt var";
const INLINE = `${MARKING} acronym bdi big br data del font img ins label link meta s small span sub sup u wbr`;
const MARKING_TAGS = new Set([...MARKING.split(" "), "li"]);
const INLINE_TAGS = new Set(INLINE.split(" "));

export function isInline({ tag }: Element): boolean {
  return INLINE_TAGS.has(tag);
}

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
    text += isInline(node) && node.tag !== "br" ? inner : ` ${inner} `;
  }
  return text;
}

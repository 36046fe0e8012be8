import type { Seen } from "../../support/platform.ts";
import type { Block } from "./block-rules.ts";
import type { Content, Surface } from "./world.ts";

export interface Source {
  readonly surface: Surface;
  readonly content: Content;
  /** What was typed into the link select. */
  readonly typed: string;
}

const sources = new WeakMap<Seen, Source>();

export function sourceOf(seen: Seen): Source {
  const source = sources.get(seen);
  if (!source) throw new Error("That was not seen in Slack.");
  return source;
}

/** A surface as it stands. It does not change when the surface does. */
export function see(surface: Surface, version = surface.versions.at(-1), typed = ""): Seen {
  const content: Content = version ?? { blocks: [] };
  let text: string | undefined;
  const seen: Seen = {
    id: surface.id,
    inThread: surface.thread !== undefined,
    payload: content,
    get text() {
      text ??= textOf(content.blocks);
      return text;
    },
    get notification() {
      return unescaped(content.text ?? "").replaceAll("\u2060", "");
    },
    get urls() {
      const parts = content.blocks.flatMap((block): object[] =>
        block.type === "rich_text" ? runsOf(block) : block.elements,
      );
      return parts.flatMap((part) => ("url" in part ? [String(part.url)] : []));
    },
    get buttons() {
      const pairs = controlsOf(content).flatMap((control) =>
        control.type === "button" && control.value
          ? [[unescaped(control.text.text), control.value]]
          : [],
      );
      return Object.fromEntries(pairs);
    },
    get history() {
      const earlier = surface.versions.slice(0, surface.versions.indexOf(content));
      return earlier.map(({ blocks }) => textOf(blocks));
    },
  };
  sources.set(seen, { surface, content, typed });
  return seen;
}

export function controlsOf({ blocks }: Content) {
  return blocks.flatMap((block, index) =>
    block.type === "actions"
      ? block.elements.map((control) => ({ ...control, block_id: block.block_id ?? `b${index}` }))
      : [],
  );
}

export function unescaped(text: string): string {
  const marks: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
  return text.replace(/&(lt|gt|amp);/g, (entity) => marks[entity] ?? entity);
}

function runsOf(block: Extract<Block, { type: "rich_text" }>) {
  return block.elements
    .flatMap(({ elements }) => elements)
    .map((run) => (run.type === "channel" ? { type: "text", text: `#${run.channel_id}` } : run));
}

function textOf(blocks: Block[]): string {
  const paragraphs = blocks.flatMap((block) => {
    if (block.type === "actions") return [];
    if (block.type === "context") return block.elements.map(({ text }) => unescaped(text));
    return runsOf(block).reduce((line, { text }) => line + text, "");
  });
  return paragraphs.join("\n").replaceAll("\u2007", " ");
}

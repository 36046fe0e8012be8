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
    pinged: surface.pinged ?? [],
    files: surface.files ?? [],
    get text() {
      text ??= textOf(content.blocks, surface);
      return text;
    },
    get notification() {
      return unescaped(content.text ?? "").replaceAll("\u2060", "");
    },
    get urls() {
      const parts = content.blocks.flatMap((block): object[] =>
        block.type === "rich_text" ? runsOf(block) : elementsOf(block),
      );
      return parts.flatMap((part) => ("url" in part ? [String(part.url)] : []));
    },
    get buttons() {
      const pairs = controlsOf(content).flatMap((control) =>
        control.type === "button" && control.value
          ? [[unescaped(control.text.text), control.value]]
          : [],
      );
      // Of two with one label, as when a question stands above a panel, a person takes the first.
      return Object.fromEntries(
        pairs.filter(([label], at) => pairs.findIndex(([one]) => one === label) === at),
      );
    },
    get history() {
      const earlier = surface.versions.slice(0, surface.versions.indexOf(content));
      return earlier.map(({ blocks }) => textOf(blocks, surface));
    },
  };
  sources.set(seen, { surface, content, typed });
  return seen;
}

/** A control in an input block sends nothing until its modal is submitted. */
export function controlsOf({ blocks }: Content) {
  return blocks.flatMap((block, index) => {
    const where = { block_id: block.block_id ?? `b${index}`, isInput: block.type === "input" };
    return elementsOf(block).map((control) => ({ ...control, ...where }));
  });
}

function elementsOf(block: Block) {
  return block.type === "actions" ? block.elements : block.type === "input" ? [block.element] : [];
}

export function unescaped(text: string): string {
  const marks: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
  return text.replace(/&(lt|gt|amp);/g, (entity) => marks[entity] ?? entity);
}

/** The users and groups that a message mentions. Slack notifies them of a post, and not of an edit. */
export function mentionedIn({ blocks }: Content): string[] {
  const runs = blocks.flatMap((block) => (block.type === "rich_text" ? runsOf(block) : []));
  const ids = runs.flatMap((run) => {
    if (run.type === "broadcast") return run.range;
    if (run.type === "usergroup") return run.usergroup_id;
    return run.type === "user" ? run.user_id : [];
  });
  return [...new Set(ids)];
}

function runsOf(block: Extract<Block, { type: "rich_text" }>) {
  return block.elements.flatMap(({ elements }) => elements);
}

/** The formats that the bot uses, as a reader in UTC sees them. */
const DATE_TOKENS: Record<string, Intl.DateTimeFormatOptions> = {
  date_long: { dateStyle: "full" },
  date_short_pretty: { dateStyle: "medium" },
  time: { timeStyle: "short", hourCycle: "h23" },
  time_secs: { timeStyle: "medium", hourCycle: "h23" },
};

function wordsOf(run: ReturnType<typeof runsOf>[number], { room }: Surface): string {
  switch (run.type) {
    case "channel":
      return `#${run.channel_id}`;
    case "user":
      return `@${room.workspace.members.get(run.user_id)?.name ?? run.user_id}`;
    case "usergroup":
      return `@${room.workspace.groups.get(run.usergroup_id)?.name ?? run.usergroup_id}`;
    case "broadcast":
      return `@${run.range}`;
    case "date":
      return run.format.replace(/\{(\w+)\}/g, (_, token) =>
        new Date(run.timestamp * 1000).toLocaleString("en-US", {
          ...DATE_TOKENS[token],
          timeZone: "UTC",
        }),
      );
    default:
      return run.text;
  }
}

function textOf(blocks: Block[], surface: Surface): string {
  const paragraphs = blocks.flatMap((block) => {
    if (block.type === "actions" || block.type === "input") return [];
    if (block.type === "context") return block.elements.map(({ text }) => unescaped(text));
    return runsOf(block).reduce((line, run) => line + wordsOf(run, surface), "");
  });
  return paragraphs.join("\n").replaceAll("\u2007", " ");
}

import type { APIContainerComponent, APITextDisplayComponent } from "discord.js";
import type { Block, Card } from "../../core/cards/card.ts";
import { type ActionRow, fitControls, withSearchButton } from "./controls.ts";
import { isSnowflake } from "./markdown.ts";
import { fitLabel, SELECT_OPTIONS } from "./picker.ts";
import { fitProse, isProse, proseBytes } from "./prose.ts";
import { bytesOf, MESSAGE_BYTES, type Sized, sized, totalBytes } from "./size.ts";

// Discord's numbers are spelt out, because workers render cards without loading discord.js.
const TEXT_DISPLAY = 10;
const CONTAINER = 17;
const IS_COMPONENTS_V2 = 32_768;

const MESSAGE_COMPONENTS = 40;
const MESSAGE_MENTIONS = 100;

/** For the container, and a post's nonce. */
const ENVELOPE_BYTES = 50;

/** The share of a message that its text keeps, however much its selects need. */
const TEXT_SHARE = 0.2;

/** The sizes to try when Discord refuses a reply. Under the first, 100 links cannot stay legible. */
const FULL_LIST_BYTES = 5000;
const SMALLEST_BYTES = 4000;

export interface MessageBody {
  readonly flags: typeof IS_COMPONENTS_V2;
  readonly components: readonly [APIContainerComponent];
  /** Sent with edits too, which would otherwise ping. */
  readonly allowed_mentions: { readonly parse: readonly []; readonly users?: readonly string[] };
}

type Part = Sized<ActionRow | APITextDisplayComponent>;

/** A card as a components V2 message that pings nobody, within Discord's limits whatever it holds. */
export function render(card: Card<string>, maxBytes = MESSAGE_BYTES): MessageBody {
  let bytesLeft = maxBytes - ENVELOPE_BYTES;
  let componentsLeft = MESSAGE_COMPONENTS - 1;
  const parts = partsOf(withSearchButton(card.blocks.slice(0, MESSAGE_COMPONENTS)), bytesLeft);
  const shown =
    parts.length > 0
      ? parts
      : partsOf([{ type: "text", lines: [[fitLabel(card.summary, 1000)]] }], bytesLeft);
  const components = shown.flatMap(({ component, bytes }) => {
    bytesLeft -= bytes;
    componentsLeft -= 1 + ("components" in component ? component.components.length : 0);
    return bytesLeft >= 0 && componentsLeft >= 0 ? [component] : [];
  });
  return {
    flags: IS_COMPONENTS_V2,
    components: [{ type: CONTAINER, components }],
    allowed_mentions: { parse: [] },
  };
}

/** A card as a new message in a channel, which pings the people whom its spans mention. */
export function renderPost(card: Card<string>): MessageBody {
  const spans = card.blocks.flatMap((block) => (block.type === "text" ? block.lines.flat() : []));
  const mentioned = spans.map((span) => (typeof span === "string" ? undefined : span.mention));
  const users = [...new Set(mentioned.filter(isSnowflake))].slice(0, MESSAGE_MENTIONS);
  const body = render(card, MESSAGE_BYTES - bytesOf(users));
  return users.length > 0 ? { ...body, allowed_mentions: { parse: [], users } } : body;
}

/** Ever smaller messages to try in place of a refused one. The last lists one select of links. */
export function smallerRenderings(card: Card<string>, refused: MessageBody): MessageBody[] {
  const bytes = bytesOf(refused.components);
  const shortList = { ...card, blocks: card.blocks.flatMap(withOneSelect) };
  const trimmed = Math.max(FULL_LIST_BYTES, bytes * 0.75);
  return [
    ...(bytes > trimmed ? [render(card, trimmed)] : []),
    ...(bytes > SMALLEST_BYTES ? [render(shortList, SMALLEST_BYTES)] : []),
  ];
}

function withOneSelect(block: Block<string>): Block<string>[] {
  if (block.type !== "picker" || block.links.length <= SELECT_OPTIONS) return [block];
  return [
    {
      type: "note",
      text: `Discord would take only ${SELECT_OPTIONS} of these links. Search finds the others.`,
    } as const,
    { ...block, links: block.links.slice(0, SELECT_OPTIONS) },
  ];
}

function partsOf(blocks: readonly Block<string>[], bytes: number): readonly Part[] {
  const prose = blocks.filter(isProse);
  const whole = fitProse(prose, bytes);
  const wanted = proseBytes(whole);
  const least = Math.min(wanted, bytes * TEXT_SHARE);
  const rows = fitControls(blocks, { spare: bytes - wanted, most: bytes - least });
  const left = Math.max(least, bytes - totalBytes(rows.flat()));
  const written = [...(wanted <= left ? whole : fitProse(prose, left))];
  return blocks.flatMap((block, at): readonly Part[] => {
    if (!isProse(block)) return rows[at] ?? [];
    const content = written.shift();
    return content ? [sized({ type: TEXT_DISPLAY, content })] : [];
  });
}

import type { APIContainerComponent, APITextDisplayComponent } from "discord.js";
import type { Block, Card } from "../../core/cards/card.ts";
import { ENGLISH, inWords, type Locale } from "../../core/words/text.ts";
import {
  type ActionRow,
  fitControls,
  hasDotlessHost,
  withLinksAsText,
  withSearchButton,
} from "./controls.ts";
import { isSnowflake } from "./markdown.ts";
import { fitLabel, SELECT_OPTIONS } from "./picker.ts";
import { fitProse, isProse, proseBytes } from "./prose.ts";
import { bytesOf, MESSAGE_BYTES } from "./size.ts";
import { DISCORD_WORDS as WORDS } from "./words.ts";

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
  readonly allowed_mentions: {
    readonly parse: readonly [];
    readonly users?: readonly string[];
    readonly roles?: readonly string[];
  };
}

type Part = ActionRow | APITextDisplayComponent;

/** A card as a components V2 message that pings nobody, within Discord's limits whatever it holds. */
export function render(
  card: Card<string>,
  locale = ENGLISH,
  maxBytes = MESSAGE_BYTES,
): MessageBody {
  let bytesLeft = maxBytes - ENVELOPE_BYTES;
  let componentsLeft = MESSAGE_COMPONENTS - 1;
  const blocks = withSearchButton(card.blocks.slice(0, MESSAGE_COMPONENTS), locale);
  const parts = partsOf(withLinksAsText(blocks, hasDotlessHost), bytesLeft, locale);
  const shown =
    parts.length > 0
      ? parts
      : partsOf([{ type: "text", lines: [[fitLabel(card.summary, 1000)]] }], bytesLeft, locale);
  const components = shown.flatMap((component) => {
    bytesLeft -= bytesOf(component);
    componentsLeft -= 1 + ("components" in component ? component.components.length : 0);
    return bytesLeft >= 0 && componentsLeft >= 0 ? [component] : [];
  });
  return {
    flags: IS_COMPONENTS_V2,
    components: [{ type: CONTAINER, components }],
    allowed_mentions: { parse: [] },
  };
}

/** A card as a new message in a channel, which pings the people and roles that its spans mention. */
export function renderPost(card: Card<string>, locale = ENGLISH): MessageBody {
  const spans = card.blocks.flatMap((block) => (block.type === "text" ? block.lines.flat() : []));
  const marked = spans.filter((span) => typeof span !== "string");
  const idsOf = (mark: "mention" | "role"): string[] =>
    [...new Set(marked.map((span) => span[mark]).filter(isSnowflake))].slice(0, MESSAGE_MENTIONS);
  const [users, roles] = [idsOf("mention"), idsOf("role")];
  return {
    ...render(card, locale, MESSAGE_BYTES - bytesOf([...users, ...roles])),
    allowed_mentions: {
      parse: [],
      ...(users.length > 0 && { users }),
      ...(roles.length > 0 && { roles }),
    },
  };
}

/** Ever smaller messages to try in place of a refused one. The last lists one select of links. */
export function smallerRenderings(
  card: Card<string>,
  refused: MessageBody,
  locale = ENGLISH,
): MessageBody[] {
  const bytes = bytesOf(refused.components);
  const shortList = {
    ...card,
    blocks: card.blocks.flatMap((block) => withOneSelect(block, locale)),
  };
  const trimmed = Math.max(FULL_LIST_BYTES, bytes * 0.75);
  return [
    ...(bytes > trimmed ? [render(card, locale, trimmed)] : []),
    ...(bytes > SMALLEST_BYTES ? [render(shortList, locale, SMALLEST_BYTES)] : []),
  ];
}

/** The card to try when Discord calls this one a bad form. Undefined if it has no link button. */
export function withoutLinkButtons(card: Card<string>): Card<string> | undefined {
  const blocks = withLinksAsText(card.blocks, () => true);
  return blocks.length > card.blocks.length ? { ...card, blocks } : undefined;
}

function withOneSelect(block: Block<string>, locale: Locale): Block<string>[] {
  if (block.type !== "picker" || block.links.length <= SELECT_OPTIONS) return [block];
  return [
    {
      type: "note",
      text: inWords(WORDS.fewerLinks({ links: SELECT_OPTIONS }), locale),
    } as const,
    { ...block, links: block.links.slice(0, SELECT_OPTIONS) },
  ];
}

function partsOf(blocks: readonly Block<string>[], bytes: number, locale: Locale): readonly Part[] {
  const prose = blocks.filter(isProse);
  const whole = fitProse(prose, bytes);
  const wanted = proseBytes(whole);
  const least = Math.min(wanted, bytes * TEXT_SHARE);
  const rows = fitControls(blocks, { spare: bytes - wanted, most: bytes - least }, locale);
  const left = Math.max(least, bytes - bytesOf(rows.flat()));
  const written = [...(wanted <= left ? whole : fitProse(prose, left))];
  return blocks.flatMap((block, at): readonly Part[] => {
    if (!isProse(block)) return rows[at] ?? [];
    const content = written.shift();
    return content ? [{ type: TEXT_DISPLAY, content }] : [];
  });
}

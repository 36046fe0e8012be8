import type { types } from "@slack/bolt";
import type { Bar, Block, Button, Card, Line, Picker } from "../../core/cards/card.ts";
import { clip, squares } from "../../core/format.ts";
import { ENGLISH, inWords, type Locale, type Span } from "../../core/words/text.ts";
import { escaped, LABEL_LENGTH, plainText } from "./plain-text.ts";
import { renderPicker } from "./render-picker.ts";
import { SLACK_WORDS as WORDS } from "./words.ts";

const MAX_BLOCKS = 50;
const MAX_BUTTONS = 25;
const MAX_URL_LENGTH = 3000;
const NOTE_LENGTH = 2000;
const SUMMARY_LENGTH = 1000;

/** Slack's docs give no total, but it is reported to refuse messages of about 13,000 characters. */
const MAX_PROSE_LENGTH = 12_000;

/** As wide as a digit, so that the titles line up in a proportional font. */
const FIGURE_SPACE = "\u2007";
const WORD_JOINER = "\u2060";

/** Slack cannot count down, so it shows the moment at which a countdown ends. */
const TIME_FORMATS = {
  countdown: WORDS.endsAt({ time: "{time_secs}", day: "{date_short_pretty}" }),
  date: WORDS.dayAndTime({ day: "{date_long}", time: "{time}" }),
};

type MarkedSpan = Exclude<Span, string>;

interface RenderedMessage {
  readonly text: string;
  readonly blocks: types.KnownBlock[];
  readonly parse: "none";
  readonly mrkdwn: false;
  readonly unfurl_links: false;
  readonly unfurl_media: false;
}

export function renderMessage(card: Card<string>, locale = ENGLISH): RenderedMessage {
  // No switch turns emoji codes off in a notification, so an unseen character breaks them.
  const summary = card.summary.replace(/:(?=[\w+'-]+:)/g, `:${WORD_JOINER}`);
  return {
    text: escaped(summary, SUMMARY_LENGTH),
    blocks: renderBlocks(card, locale),
    parse: "none",
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
  };
}

/** A card that is too long for Slack loses its links first, and then the ends of its long blocks. */
export function renderBlocks(
  card: Card<string>,
  locale = ENGLISH,
  drawPicker: (picker: Picker<string>, locale: Locale) => types.KnownBlock[] = renderPicker,
): types.KnownBlock[] {
  const blocks = card.blocks.slice(0, MAX_BLOCKS);
  const spans = blocks.flatMap(spansIn);
  const textLength = sum(spans.map(({ text }) => text.length));
  const urlLength = sum(spans.map(({ url }) => url?.length ?? 0));
  const linked = textLength + urlLength <= MAX_PROSE_LENGTH;
  const room = Math.floor(MAX_PROSE_LENGTH / (textLength <= MAX_PROSE_LENGTH ? 1 : blocks.length));

  const rendered = blocks.flatMap((block): types.KnownBlock[] => {
    if (block.type === "picker") return drawPicker(block, locale);
    if (block.type === "buttons") return actions(block.buttons);
    if (block.type === "note") return context(block.text, Math.min(room, NOTE_LENGTH));
    return richText(shorten(spansIn(block), room), linked, locale);
  });
  return rendered.length > 0 ? rendered : context(card.summary.trim() || "…", NOTE_LENGTH);
}

function spansIn(block: Block<string>): readonly MarkedSpan[] {
  switch (block.type) {
    case "heading":
      return joinLines([[{ text: block.text, bold: true }]]);
    case "text":
      return joinLines(block.lines);
    case "bars":
      return joinLines(barLines(block.bars));
    case "note":
      return [{ text: escaped(block.text, NOTE_LENGTH) }];
    default:
      return [];
  }
}

function barLines(bars: readonly Bar<string>[]): Line<string>[] {
  const width = Math.max(...bars.map(({ label }) => label.length));
  return bars.map((bar) => [
    `${squares(bar)} ${bar.label.padStart(width, FIGURE_SPACE)}  `,
    { text: bar.title, url: bar.url, bold: bar.picked },
  ]);
}

function joinLines(lines: readonly Line<string>[]): MarkedSpan[] {
  return lines
    .flatMap((line, index) => (index === 0 ? line : ["\n", ...line]))
    .map((span) => (typeof span === "string" ? { text: span } : span))
    .filter(({ text }) => text !== "");
}

function shorten(spans: readonly MarkedSpan[], room: number): MarkedSpan[] {
  let left = room;
  return spans.flatMap((span) => {
    const kept = left > 0 ? [{ ...span, text: clip(span.text, left).toWellFormed() }] : [];
    left -= span.text.length;
    return kept;
  });
}

/** Rich text has no markup, so nothing in it needs escaping, and no text in it can ping. */
function richText(
  spans: readonly MarkedSpan[],
  linked: boolean,
  locale: Locale,
): types.RichTextBlock[] {
  const elements = spans.map(
    ({ text, url, bold, channel, mention, role, time }): types.RichTextElement => {
      if (channel) return { type: "channel", channel_id: channel };
      const style = bold ? { style: { bold } } : {};
      if (mention) return { type: "user", user_id: mention, ...style };
      if (role === "here") return { type: "broadcast", range: role };
      if (role) return { type: "usergroup", usergroup_id: role };
      if (time) {
        const timestamp = Math.floor(time.at / 1000);
        const format = inWords(TIME_FORMATS[time.as], locale);
        return { type: "date", timestamp, format, fallback: text, ...style };
      }
      return linked && url && isLinkable(url)
        ? { type: "link", text, url, ...style }
        : { type: "text", text, ...style };
    },
  );
  if (elements.length === 0) return [];
  return [{ type: "rich_text", elements: [{ type: "rich_text_section", elements }] }];
}

function context(words: string, max: number): types.ContextBlock[] {
  return words.trim() ? [{ type: "context", elements: [plainText(words, max)] }] : [];
}

function actions(buttons: readonly Button<string>[]): types.ActionsBlock[] {
  const elements = buttons
    .filter((button) => "click" in button || isLinkable(button.url))
    .slice(0, MAX_BUTTONS)
    .map((button, index): types.Button => {
      const text = plainText(button.label, LABEL_LENGTH);
      const does =
        "url" in button
          ? { url: button.url }
          : { value: button.click, ...(button.style && { style: button.style }) };
      return { type: "button", action_id: `button-${index}`, text, ...does };
    });
  return elements.length > 0 ? [{ type: "actions", elements }] : [];
}

function isLinkable(url: string): boolean {
  return url.length <= MAX_URL_LENGTH && /^https?:\/\/\S+$/.test(url);
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, n) => total + n, 0);
}

import type { Line } from "../../core/cards/card.ts";
import type { Span } from "../../core/words/text.ts";

/**
 * What Discord could read as markup, a mention, an emoji's name or an address. discord.js's
 * `escapeMarkdown` misses mentions, brackets and most of what starts a line.
 */
const MARKUP = /[\\*_~`|[\]<>#@]|:(?! )|(?<=^|\])\(|(?<=^\s*)[-+]|(?<=^\s*\d*)\.(?= |$)/g;

/** Inside a link's text a backslash shows and an emoji undoes the link, so these stay outside. */
const UNLINKABLE = new RegExp(
  `((?:${MARKUP.source}|[\\p{Extended_Pictographic}\\p{RI}\\p{EMod}\\u200d\\ufe0f]|\\d\\ufe0f?\\u20e3)+)`,
  "u",
);

/** One line of well-formed text, without the bidi controls that could reorder the text around it. */
export function oneLine(words: string): string {
  return words.toWellFormed().replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]+/gu, " ");
}

/** An http(s) address that neither markdown nor a URI check can trip over. */
export function safeUrl(url: string): string | undefined {
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:$/.test(parsed.protocol)) return undefined;
  if (!/^([\w.-]+|\[[\da-f:]+\])$/.test(parsed.hostname)) return undefined;
  const encode = (part: string): string =>
    part.replace(
      /[^\w.~!$&+,;=:@/?%-]|%(?![\da-f]{2})/gi,
      (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
    );
  const fragment = parsed.hash && `#${encode(parsed.hash.slice(1))}`;
  return parsed.origin + encode(parsed.pathname + parsed.search) + fragment;
}

/** Markdown that shows a line exactly as it is typed. */
export function markdown(line: Line<string>): string {
  let written = "";
  let inBold = false;
  for (const span of line) {
    const rich = typeof span === "string" ? { text: span } : span;
    const { text, url, bold = false } = rich;
    const tag = tagOf(rich);
    if (text === "" && !tag) continue;
    if (bold !== inBold) written += "**";
    inBold = bold;
    const address = url && safeUrl(url);
    written += tag ?? (address ? linked(oneLine(text), address) : escaped(oneLine(text)));
  }
  return inBold ? `${written}**` : written;
}

/** What Discord shows in place of a span's text: a user, a role, a channel, or a time for each reader. */
function tagOf({ mention, role, channel, time }: Exclude<Span, string>): string | undefined {
  if (isSnowflake(mention)) return `<@${mention}>`;
  if (isSnowflake(role)) return `<@&${role}>`;
  if (isSnowflake(channel)) return `<#${channel}>`;
  return time && `<t:${Math.floor(time.at / 1000)}:${time.as === "countdown" ? "R" : "f"}>`;
}

export function isSnowflake(id: string | undefined): id is string {
  return id !== undefined && /^\d{1,20}$/.test(id);
}

function escaped(words: string): string {
  return words.replace(MARKUP, "\\$&");
}

/** Links each stretch that a link can hold: `M*A*S*H` is four links with stars between them. */
function linked(words: string, url: string): string {
  if (words === url) return `<${url}>`;
  const parts = words.split(UNLINKABLE);
  return parts
    .map((part, index) => {
      if (index % 2 === 1) return part.replace(/[!-/:-@[-`{-~]/g, "\\$&");
      if (part.trim() === "") return part;
      return part === words ? `[${part}](<${url}>)` : linked(part, url);
    })
    .join("");
}

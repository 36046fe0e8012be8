import { parse } from "discord-markdown-parser";
import { read } from "../stand-ins/discord/seen.ts";
import type { Component, Payload, ReaderContext } from "../stand-ins/discord/state.ts";

// Draws what the bot sent to Discord's stand-in as a chat, in a look that is no platform's own.

export interface ChatMessage {
  /** Where it is shown, or to whom. */
  readonly caption: string;
  readonly payload: Payload;
}

interface Markup {
  type: string;
  content?: string | Markup[];
  name?: string;
  id?: string;
  timestamp?: string;
  format?: string;
}

const [ROW, BUTTON, SELECT] = [1, 2, 3];
const PRIMARY = 1;

const TAGS: Record<string, string> = { strong: "b", em: "i", link: "u", inlineCode: "code" };

const STYLE = `
  * { box-sizing: border-box }
  body { margin: 0; background: #f7f6f1; color: #1c1b19; font: 15px/1.45 "Noto Sans", sans-serif }
  main { display: grid; gap: 14px; padding: 16px; align-content: start }
  header { margin-bottom: 4px; color: #66625a; font-size: 13px }
  header b { margin-right: 6px; color: #c2410c; font: bold 15px "Noto Serif", serif }
  section { display: grid; gap: 6px; padding: 12px 14px; background: #fff;
    border: 1px solid #e2ded3; border-radius: 12px }
  h3 { margin: 0; font-size: 17px }
  p { margin: 0; white-space: pre-wrap }
  small { color: #66625a; font-size: 12px }
  nav { display: flex; flex-wrap: wrap; gap: 6px }
  nav span { padding: 4px 12px; border: 1px solid #b5b0a3; border-radius: 8px; font-size: 14px }
  nav .primary { background: #c2410c; border-color: #c2410c; color: #fff }
  nav .select { flex: 1; display: flex; justify-content: space-between; color: #66625a }
  nav .select::after { content: "▾" }`;

/** A whole page, as wide as the window that shows it. */
export function drawChat(messages: readonly ChatMessage[], reader: ReaderContext): string {
  const drawn = messages.map(({ caption, payload }) => {
    const parts = (payload.components ?? []).map((part) => drawComponent(part, reader));
    return `<article><header><b>wikirace</b>${escaped(caption)}</header>
      <section>${parts.join("")}</section></article>`;
  });
  return `<!doctype html><meta charset="utf-8"><style>${STYLE}</style><main>${drawn.join("")}</main>`;
}

function drawComponent(component: Component, reader: ReaderContext): string {
  const { type, content, label = "", placeholder = "", style, components = [] } = component;
  if (content !== undefined) {
    const lines = content.split("\n").map((line) => drawLine(line, reader));
    return `<div>${lines.join("")}</div>`;
  }
  if (type === SELECT) return `<span class="select">${escaped(placeholder)}</span>`;
  if (type === BUTTON)
    return `<span class="${style === PRIMARY ? "primary" : ""}">${escaped(label)}</span>`;
  const inner = components.map((part) => drawComponent(part, reader)).join("");
  return type === ROW ? `<nav>${inner}</nav>` : inner;
}

function drawLine(line: string, reader: ReaderContext): string {
  const [, mark, rest = ""] = /^(### |-# )?(.*)$/.exec(line) ?? [];
  const html = drawMarkup(parse(rest, "extended"), reader);
  if (mark === "### ") return `<h3>${html}</h3>`;
  return mark ? `<p><small>${html}</small></p>` : `<p>${html}</p>`;
}

function drawMarkup(nodes: readonly Markup[], reader: ReaderContext): string {
  const drawn = nodes.map(({ type, content, name, id, timestamp, format = "f" }) => {
    const asRead = (markup: string): string => escaped(read({ content: markup }, reader).text);
    if (type === "timestamp") return asRead(`<t:${timestamp}:${format}>`);
    if (type === "user") return `<b>${asRead(`<@${id}>`)}</b>`;
    const inner = Array.isArray(content)
      ? drawMarkup(content, reader)
      : escaped(content ?? name ?? "");
    return TAGS[type] ? `<${TAGS[type]}>${inner}</${TAGS[type]}>` : inner;
  });
  return drawn.join("");
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

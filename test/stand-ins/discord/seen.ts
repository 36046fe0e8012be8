import { parse } from "discord-markdown-parser";
import type { Seen } from "../../support/platform.ts";
import { type DiscordMessage, flatten, type Payload, type ReaderContext } from "./state.ts";

interface Node {
  type: string;
  content?: string | Node[];
  target?: string;
  name?: string;
  id?: string;
  timestamp?: string;
  format?: string;
}

export interface ShownText {
  readonly text: string;
  readonly urls: string[];
  /** The kinds of markup that Discord finds, such as "strong", "link" and "everyone". */
  readonly markup: Set<string>;
  /** The ids of the users who show as mentions. */
  readonly mentions: string[];
  readonly roles: string[];
  /** What each masked link's text is made of. */
  readonly linkTexts: { raw: string; plain: boolean }[];
}

const NO_CONTEXT: ReaderContext = { names: new Map(), now: Date.now };
const DATE = new Intl.DateTimeFormat("en-GB", {
  dateStyle: "long",
  timeStyle: "short",
  timeZone: "UTC",
});
const RELATIVE = new Intl.RelativeTimeFormat("en");
const UNIT_SECONDS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

const readings = new WeakMap<Payload, ShownText>();

export function markdownOf(payload: Payload): string[] {
  const displays = flatten(payload.components).map((component) => component.content);
  return [payload.content, ...displays].filter((content): content is string => Boolean(content));
}

/** A payload as a person reads it. */
export function read(payload: Payload, reader = NO_CONTEXT): ShownText {
  const known = readings.get(payload);
  if (known) return known;
  const urls = new Set<string>();
  const markup = new Set<string>();
  const mentions: string[] = [];
  const roles: string[] = [];
  const plain: boolean[] = [];
  const shown = (nodes: Node[]): string =>
    nodes
      .map(({ type, content, target, name, id = "", timestamp, format }) => {
        markup.add(type);
        if (target) urls.add(target);
        if (type === "link") plain.push([content].flat().every((node) => isText(node)));
        if (type === "br") return "\n";
        if (type === "channel") return `#${id}`;
        if (type === "timestamp") return timeOf(Number(timestamp) * 1000, format, reader);
        if (type === "user" || type === "role") {
          (type === "user" ? mentions : roles).push(id);
          return `@${reader.names.get(id) ?? id}`;
        }
        return Array.isArray(content) ? shown(content) : (content ?? name ?? `@${id || type}`);
      })
      .join("");
  const lines = markdownOf(payload).flatMap((content) => content.split("\n"));
  const text = lines.map((line) => shown(parse(line, "extended"))).join("\n");
  for (const { url } of flatten(payload.components)) if (url) urls.add(url);
  const masked = lines.flatMap((line) => [...line.matchAll(/\\.|\[((?:\\.|[^\]])*)\]\(/g)]);
  const linkTexts = masked
    .flatMap((match) => match[1] ?? [])
    .map((raw, index) => ({ raw, plain: plain[index] ?? true }));
  const reading = { text, urls: [...urls], markup, mentions, roles, linkTexts };
  // Mentions and times depend on who reads them, and when.
  if (!["user", "role", "timestamp"].some((kind) => markup.has(kind)))
    readings.set(payload, reading);
  return reading;
}

function timeOf(at: number, format: string | undefined, reader: ReaderContext) {
  if (format !== "R") return DATE.format(at);
  const seconds = (at - reader.now()) / 1000;
  const [unit, size] = UNIT_SECONDS.find(([, one]) => Math.abs(seconds) >= one) ?? ["second", 1];
  return RELATIVE.format(Math.round(seconds / size), unit);
}

/** Whom a message asks to notify. With no `allowed_mentions`, that is every user and role in it. */
export function pingedBy(payload: Payload): string[] {
  const {
    parse = [],
    users = [],
    roles = [],
  } = payload.allowed_mentions ?? { parse: ["users", "roles"] };
  if (parse.length + users.length + roles.length === 0) return [];
  const shown = read(payload);
  const pinged = [
    ...shown.mentions.filter((id) => parse.includes("users") || users.includes(id)),
    ...shown.roles.filter((id) => parse.includes("roles") || roles.includes(id)),
  ];
  return [...new Set(pinged)];
}

function isText(node: string | Node | undefined) {
  return typeof node === "object" && node.type === "text";
}

/** A message as it stands now. It stays so, which lets a scenario press a stale button. */
export function seenOf(message: DiscordMessage): Seen {
  const earlier = message.versions.length - 1;
  const payload = message.versions[earlier] ?? {};
  return {
    id: message.id,
    inThread: Boolean(message.room.parent),
    payload,
    pinged: [...message.pinged],
    files: payload.uploads ?? [],
    get text() {
      return read(payload, message.reader).text;
    },
    // A V2 message has no text of its own for notifications, so any of it may show in one.
    get notification() {
      return read(payload, message.reader).text;
    },
    get urls() {
      return read(payload).urls;
    },
    get buttons() {
      const buttons = flatten(payload.components).filter((one) => one.type === 2 && one.custom_id);
      return Object.fromEntries(buttons.map((button) => [button.label, button.custom_id]));
    },
    get history() {
      return message.versions
        .slice(0, earlier)
        .map((version) => read(version, message.reader).text);
    },
  };
}

import type { Person } from "../../commands/command.ts";
import { type Declaration, optionsOfKind } from "../../commands/table/declaration.ts";

/** One piece of a command's text. */
export interface Token {
  readonly kind: "plain" | "quoted" | "arrow" | "option";
  /** As typed, with the space before it. */
  readonly typed: string;
  /** Without quotes, and without an option's name. */
  readonly text: string;
  /** An option's name. */
  readonly name?: string | undefined;
}

const MENTION = /<@([A-Z0-9]+)(?:\|([^>]*))?>/g;

/** A bare > needs a space before it, since it also ends a mention. ー after kana is a long vowel. */
const ARROW =
  "(?:[-–—=－＝]+[>＞]|(?<= )(?:- )?>|(?:(?<![\\p{sc=Kana}\\p{sc=Hira}])ー)?＞|[→⟶➔➜➡⇒⇨]\\uFE0F?|:arrow_right:)";
const END = `(?=\\s|$|${ARROW})`;

/** A quote's own partner is tried first, so that a title in quotes can hold another kind. */
const PAIRS = ['".*?"', "“.*?”", "«.*?»", "「.*?」", "『.*?』", '["“”„].*?["“”]', "['‘].+?['’]"];
export const QUOTED = `(?:${PAIRS.join("|")})${END}`;

/** `titles` are the names that take no space after their colon, since "Target: Earth" is a title. */
function tokenPattern(names: readonly string[], titles: readonly string[]): RegExp {
  const name = names.join("|") || "(?!)";
  // A space may follow the colon only where no more words do: "Fritz Lang: A Life" is a title.
  const space = `(?<!(?:${titles.join("|") || "(?!)"}) ?[:=：])\\s+(?=\\S+(?:$| (?:${name}) ?[:=：]))`;
  const option = `(?<name>${name})(?:[:=：](?:${space})?| :${space})(?<value>${QUOTED}|(?:[^\\s,]|,\\s*)+)`;
  return new RegExp(
    `\\s*(?:(?<arrow>${ARROW})|${option}|(?<quoted>${QUOTED})|(?<plain>\\S+?)${END})`,
    "giu",
  );
}

const ALL_QUOTED = new RegExp(`^${QUOTED}$`, "u");

export function mentionsIn(text: string): Person[] {
  return [...text.matchAll(MENTION)].map(([, user = "", name]) => ({
    user,
    name: unescaped(name || user),
  }));
}

export function withoutMentions(text: string): string {
  return text.replace(MENTION, " ");
}

/** Writes people and roles as options of those kinds hold them, and as text that stays as it is. */
export function withMentionsKept(text: string): string {
  return text
    .replace(MENTION, "&lt;@$1&gt;")
    .replace(/<!(?:subteam\^)?(\w+)(?:\|[^>]*)?>/g, "&lt;@&amp;$1&gt;");
}

/**
 * Splits Slack's text as the person typed it. Channels stay as `<#id|name>`. The options that it
 * knows are those with a `shared` name, and the command's own.
 */
export function tokensOf(
  text: string,
  shared: readonly string[] = [],
  command?: Declaration,
): Token[] {
  const own = Object.entries(command?.options ?? {}).filter(([, { kind }]) => kind !== "person");
  const names = [...shared, ...own.map(([name]) => name)];
  const pattern = tokenPattern(names, command ? optionsOfKind(command, "title") : []);
  const typed = unescaped(text.replace(/<([^<>|#][^<>|]*)(?:\|([^<>]*))?>/g, unlinked));
  const spaced = typed.replace(/\s+/g, " ").trim();
  return [...spaced.matchAll(pattern)].map(({ 0: typed, groups = {} }): Token => {
    const { arrow, name, value = "", quoted, plain = "" } = groups;
    if (arrow) return { kind: "arrow", typed, text: arrow };
    if (name) return { kind: "option", typed, text: unquoted(value), name: name.toLowerCase() };
    if (quoted) return { kind: "quoted", typed, text: unquoted(quoted) };
    // An address is a whole title, as if it were in quotes.
    return { kind: /^https?:\/\//i.test(plain) ? "quoted" : "plain", typed, text: plain };
  });
}

export function hasArrow(tokens: readonly Token[]): boolean {
  return tokens.some(({ kind }) => kind === "arrow");
}

export function asTyped(tokens: readonly Token[]): string {
  return tokens
    .map(({ typed }) => typed)
    .join("")
    .trim();
}

/** The words as one value: quotes around all of it are dropped, and any others kept. */
export function phrase(tokens: readonly Token[]): string {
  return tokens.length === 1 && tokens[0]?.kind === "quoted" ? tokens[0].text : asTyped(tokens);
}

export function unquoted(text: string): string {
  return ALL_QUOTED.test(text) ? text.slice(1, -1).trim() : text;
}

function unlinked(_whole: string, address: string, label = ""): string {
  if (/^[@!]/.test(address)) return `@${(label || address.slice(1)).replace(/^@/, "")}`;
  // Slack makes a link of anything like Amazon.com, with the typed text as its label.
  const bare = address.replace(/^(https?:\/\/|mailto:|tel:)/, "");
  return bare.toLowerCase() === label.toLowerCase() ? label : address;
}

function unescaped(text: string): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

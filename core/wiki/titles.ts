import { MAX_TITLE_LENGTH } from "./wiki.ts";

/** What follows the host in an address. */
const ADDRESS = /^<?(?:https?:\/\/[^/\s]+|[\w.-]+\.wikipedia\.org)\/(.*)/i;
const IN_QUERY = /^\S*?[?&]title=([^&#>]+)/i;
const AFTER_WIKI = /^(?:\S*?\/)??(?:wiki|index\.php)\/([^?#>]+)/i;
/** Only languages that are written in several scripts have variants, so /AC/DC and /km/h name none. */
const AFTER_VARIANT =
  /^(?:ban|crh|gan|iu|ike|kk|ku|mni|sh|shi|sr|tg|tly|uz|wuu|zgh|zh)(?:-[a-zA-Z]+)*\/([^?#>]+)/;
const QUOTED =
  /^(?:["“”„«]([^"“”„«»]*)["“”»]|['‘`](.*)['’`]|\[\[(.*)\]\]|[「『»]([^「『»]*)[」』«])$/;
const FORBIDDEN = /[#<>[\]|{}\p{Cc}\p{Cs}\uFFFD]|%[\da-f]{2}|~~~|(^|\/)\.\.?(\/|$)/iu;
const SMALL_WORDS = /(?<= )(A|An|And|At|By|Da|De|For|From|In|Of|On|The|To|Van|Von|With)(?= )/g;

/** A title from a path or a pack. A `%` that starts no escape stays, as in "100% Pure". */
export function decodeTitle(encoded: string): string {
  return encoded
    .replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString())
    .replace(/[\s_\p{Cc}]+/gu, " ")
    .trim();
}

/** The title in what someone typed or pasted. Letter case is left for the wiki to settle. */
export function tidyTitle(typed: string): string {
  const bare = visible(typed).replace(QUOTED, "$1$2$3$4").trim();
  // "C#" keeps its mark, so that it is not taken for "C".
  return titleInAddress(bare) ?? decodeTitle(bare.replace(/(?<=.)#\S.*$/, "")).normalize();
}

/** Like `tidyTitle`, but it keeps quotes that could be the title's own, as in Bowie's "Heroes". */
export function exactTitle(typed: string): string {
  const tidy = tidyTitle(typed);
  const whole = decodeTitle(visible(typed)).normalize();
  return tidy !== "" && whole.slice(1, -1) === tidy && isLegalTitle(whole) ? whole : tidy;
}

/** The title in an article's address. */
export function titleInAddress(address: string): string | undefined {
  const path = ADDRESS.exec(address)?.[1] ?? "";
  const inQuery = IN_QUERY.exec(path)?.[1]?.replaceAll("+", " ");
  const encoded = inQuery ?? (AFTER_WIKI.exec(path) ?? AFTER_VARIANT.exec(path))?.[1];
  return encoded && decodeTitle(encoded).normalize();
}

/** Direction marks and zero-width spaces come along when a title is copied from a page. */
function visible(typed: string): string {
  return typed.replace(/[\u200B\u200E\u200F\u202A-\u202E\u2066-\u2069]/g, "").trim();
}

export function isTooLong(title: string): boolean {
  return Buffer.byteLength(title) > MAX_TITLE_LENGTH;
}

/** Whether MediaWiki could have a page of this name. Any other title is not worth a request. */
export function isLegalTitle(title: string): boolean {
  return title !== "" && !isTooLong(title) && !FORBIDDEN.test(title);
}

/** As MediaWiki stores it. Georgian and ß have capitals in Unicode, but not at the head of a title. */
export function capitalised(title: string): string {
  return title.replace(/^[^ß\p{Script=Georgian}]/u, (first) => first.toUpperCase());
}

/** The ways that a title is commonly cased: "Proxy server", "Statue of Liberty" and "USA". */
export function casings(title: string): readonly string[] {
  const lower = title.toLowerCase();
  const headline = lower
    .replace(/(?<=^|[ -])\p{L}(?![^(]*\))/gu, capitalised)
    .replace(SMALL_WORDS, (word) => word.toLowerCase());
  const acronym = /^[a-z]{2,6}$/.test(lower) ? [lower.toUpperCase()] : [];
  return [capitalised(lower), headline, ...acronym];
}

/** A title without what tells it from its namesakes: "Mercury" for "Mercury (planet)". */
export function withoutQualifier(title: string): string {
  return title.replace(/ \(.*\)$|, .*$/, "");
}

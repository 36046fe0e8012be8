import { parse as parseHost } from "tldts";
import { settleEnd, tooLong } from "../../course/course-end.ts";
import { tidy } from "../../reading/content.ts";
import { MAX_URL_LENGTH, siteOf, webAddress } from "../../reading/web-address.ts";
import { sourceName } from "../../wiki/credit.ts";
import { Language } from "../../wiki/language.ts";
import { decodeTitle, exactTitle, isTooLong, titleInAddress } from "../../wiki/titles.ts";
import type { Wiki, Wikis } from "../../wiki/wiki.ts";
import type { Text } from "../../words/text.ts";
import type { Hunter, Quest } from "./hunt.ts";
import { searchWords } from "./hunters/english.ts";
import { QUEST_WORDS as WORDS } from "./words.ts";

/** Scout cannot tell which search result answers, so it reads this many after the first. */
const OTHER_STARTS = 3;

/** Makes a title of what would pass for a domain: "wiki:Amazon.com". */
const TITLE_PREFIX = /^wiki: ?/i;

export interface QuestProblem {
  readonly problem:
    | "empty"
    | "too-long"
    | "out-of-range"
    | "bad-address"
    | "bad-rival"
    | "missing"
    | "ambiguous";
  readonly field: "question" | "site" | "pages" | "rival";
  readonly message: Text;
  /** Who would have hunted, where that was settled first. */
  readonly hunter?: Hunter;
}

/** The question was sound, and the wiki's search has no result for it. */
export function isUnanswered({ problem, field }: QuestProblem): boolean {
  return problem === "missing" && field === "question";
}

type Start = Pick<Quest, "on" | "start" | "siteName" | "lang" | "otherStarts">;

/** The language of an address on Wikipedia: "de" for de.m.wikipedia.org/wiki/Kaffee. */
export function wikipediaLanguage(site: string): string | undefined {
  const [, code] =
    /(?:^\W*|\/\/)(?!www\.)([\w-]+)\.(?:m\.)?wikipedia\.org(?![\w.-])/i.exec(site) ?? [];
  return Language.safeParse(code).data;
}

/** Where a hunt begins, from what was typed as its site. */
export async function findStart(
  question: string,
  typed: string,
  wiki: Wiki,
  wikis: Wikis,
): Promise<Start | QuestProblem> {
  const site = withoutQuotes(typed);
  if (site.length > MAX_URL_LENGTH) {
    const message = WORDS.longSite({ limit: MAX_URL_LENGTH });
    return { problem: "too-long", field: "site", message };
  }
  const href = TITLE_PREFIX.test(site) ? undefined : asHref(site);
  if (href === undefined) {
    // Quotes may be a title's own, as in "Heroes".
    const title = TITLE_PREFIX.test(site) ? site.replace(TITLE_PREFIX, "") : site && typed;
    return onWiki(question, exactTitle(title), wiki);
  }
  const url = webAddress(href);
  if (!url) return badAddress(WORDS.badAddress);

  const { host, pathname } = new URL(url);
  const isWikipedia = siteOf(url) === "wikipedia.org";
  // A snapshot of Wikipedia has its addresses, for one language.
  const isOwn = host.replace(".m.", ".") === URL.parse(wiki.source.articleBase ?? "")?.host;
  if (isWikipedia && !isOwn && wiki.source.kind !== "wikipedia") {
    return badAddress(WORDS.notWikipedia({ wiki: sourceName(wiki.source) }));
  }
  if (isWikipedia || isOwn) {
    const lang = wikipediaLanguage(host);
    // A wiki with short addresses has the title as its whole path. A folder names no article.
    const whole = decodeTitle(pathname.replace(/^.*\/$|^\//, ""));
    return onWiki(question, titleInAddress(url) ?? whole, lang ? wikis(lang) : wiki);
  }
  return { on: "site", start: url, siteName: siteOf(url), lang: wiki.lang };
}

/** The address in what was typed, or undefined for a title. Node.js is one: no domain ends in .js. */
function asHref(typed: string): string | undefined {
  // Chat apps put an address in angle brackets, and Slack adds a label.
  const site = typed.replace(/^<([^|>]+)(?:\|[^>]*)?>$/, "$1");
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(site)) return site;
  const [, host, port] =
    /^([\p{L}\p{N}.-]+|\[[\da-f:.]+\])(:\d+)?(?:[/?#]\S*)?$/iu.exec(site) ?? [];
  if (host === undefined) return undefined;
  if (/^(?:localhost|\d+(?:\.\d+){3}|\[.*)$/i.test(host)) return `http://${site}`;
  const { domain, isIcann } = parseHost(host);
  const isDomain = domain !== null && (isIcann || port !== undefined);
  return isDomain ? `https://${site}` : undefined;
}

async function onWiki(question: string, title: string, wiki: Wiki): Promise<Start | QuestProblem> {
  const at = (start: string): Start => ({
    on: "wiki",
    start,
    siteName: wiki.source.name,
    lang: wiki.lang,
  });
  if (title === "") {
    const [best, ...others] = await findStarts(question, wiki);
    const message = WORDS.noResults({ wiki: sourceName(wiki.source) });
    if (best === undefined) return { problem: "missing", field: "question", message };
    return { ...at(best), otherStarts: others.slice(0, OTHER_STARTS) };
  }
  if (isTooLong(title)) {
    return { problem: "too-long", field: "site", message: tooLong("start").message };
  }
  const [found] = await wiki.lookUp([title]);
  // A disambiguation page is no end for a race, but it is a fine place to start looking.
  const settled = found ?? (await settleEnd(wiki, "start", title, undefined));
  if (!("problem" in settled)) return at(settled.title);
  const problem = settled.problem === "ambiguous" ? "ambiguous" : "missing";
  return { problem, field: "site", message: settled.message };
}

export function findStarts(question: string, wiki: Wiki): Promise<readonly string[]> {
  return wiki.search(tidy(searchWords(question)) || question);
}

function badAddress(message: Text): QuestProblem {
  return { problem: "bad-address", field: "site", message };
}

export function withoutQuotes(typed: string): string {
  return typed.replace(/^["'“‘`]([^"“”]*)["'”’`]$/, "$1").trim();
}

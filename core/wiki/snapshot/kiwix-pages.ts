import { readStoredPage, readWithText } from "../page-reader.ts";
import { decodeTitle } from "../titles.ts";
import type { ArticleText, Page } from "../wiki.ts";
import type { Zim, ZimEntry, ZimItem } from "./zim.ts";

/** A page that only redirects is some 300 bytes. */
const LONGEST_REDIRECT_PAGE = 4096;
const REFRESH = /<meta\s(?=[^>]*http-equiv=["']?refresh)[^>]*?url=((?:[^"<>]|"(?=[^\s/>]))*)/i;
const HAS_SCHEME =
  /^(?:(?:https?|ftps?|mailto|tel|geo|irc|ircs|news|urn|javascript|data):(?!_)|\/)/;
/** Talk, user, project, file, template, help and category pages, which some files include. */
const NOT_AN_ARTICLE = /<body\s[^>]*\bns-(?:[1-9]|1[0-5])\b/;
const DISAMBIGUATION = ["mw:PageProp/disambiguation", 'id="disambigbox"'];

/** What an HTML entry turns out to be. Undefined when it is neither an article nor a redirect. */
type KiwixPage =
  | { readonly page: Page; readonly html: string; readonly isDisambiguation: boolean }
  | { readonly redirect: string }
  | undefined;

/** Reads a Kiwix file's entries as a wiki's pages. */
export interface KiwixPages {
  isPage(entry: ZimEntry): entry is ZimItem;
  titleOf(entry: ZimEntry): string;
  /** The page's links are all that the reader offers, though the file may lack some of them. */
  read(item: ZimItem): KiwixPage;
  /** An article with its text, which takes twice as long to read. */
  readText(item: ZimItem): ArticleText | undefined;
  /** The entry of the page that the file opens on. */
  readonly main: number | undefined;
}

export function kiwixPages(zim: Zim): KiwixPages {
  const main = mainEntryOf(zim);
  // Until 2018, and in files made from a folder, every page's path ends in ".html".
  const hasExtensions = main !== undefined && /\.html?$/.test(zim.entry(main).path);
  const bare = (path: string): string => (hasExtensions ? path.replace(/\.html?$/, "") : path);
  // A path is not percent-encoded, and its title is as a link to it would give it.
  const titleOf = ({ path }: ZimEntry): string =>
    decodeTitle(bare(path).replaceAll("%", "%25")).normalize();

  /** Links are relative to the page's own path: from "AC/DC", Sydney is "../Sydney". */
  function linkReader(from: ZimEntry): (href: string) => string | undefined {
    const folders = from.path.replaceAll("%", "%25").split("/").slice(0, -1);
    // Before version 6.1, the namespace is the first folder of every address.
    const root = zim.namespace === "C" ? [] : [zim.namespace];
    return (href) => {
      const path = href.slice(0, href.search(/[?#]|$/));
      if (path === "" || HAS_SCHEME.test(path)) return undefined;
      const steps = [...root, ...folders];
      for (const step of path.split("/")) {
        if (step === "..") steps.pop();
        else if (step !== ".") steps.push(step);
      }
      if (root.length > 0 && steps.shift() !== zim.namespace) return undefined;
      return decodeTitle(bare(steps.join("/"))).normalize() || undefined;
    };
  }

  function read(item: ZimItem): KiwixPage {
    const html = zim.content(item).toString();
    const linked = linkReader(item);
    const address = html.length < LONGEST_REDIRECT_PAGE ? refreshAddress(html) : undefined;
    if (address !== undefined) {
      const redirect = linked(address);
      return redirect === undefined ? undefined : { redirect };
    }
    if (NOT_AN_ARTICLE.test(html)) return undefined;
    const page = readStoredPage(html, { title: titleOf(item), titleOf: linked });
    if (!page) return undefined;
    return { page, html, isDisambiguation: DISAMBIGUATION.some((sign) => html.includes(sign)) };
  }

  return {
    isPage: (entry): entry is ZimItem =>
      entry.kind === "item" &&
      entry.namespace === zim.namespace &&
      entry.mime.startsWith("text/html"),
    titleOf,
    read,
    readText(item) {
      const html = zim.content(item).toString();
      const stored = { title: titleOf(item), titleOf: linkReader(item) };
      return readWithText(html, (tree) => readStoredPage(html, stored, tree));
    },
    main,
  };
}

/** Kiwix does not encode this address, so it may hold quotes and a `?`: URL='./Who's_There?#Plot'. */
function refreshAddress(html: string): string | undefined {
  const written = REFRESH.exec(html)?.[1]?.trim();
  return written
    ?.replace(/&(?:#0*39|#x27|apos);/g, "'")
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&")
    .replaceAll("?", "%3F")
    .replace(/^(['"])(.*)\1$/, "$2");
}

/** From version 6.1 the header names a redirect, and that may lead to another. */
function mainEntryOf(zim: Zim): number | undefined {
  const passed = new Set<number>();
  for (let number = zim.mainEntry; number < zim.entries && !passed.has(number); ) {
    const entry = zim.entry(number);
    if (entry.kind !== "redirect") return number;
    passed.add(number);
    number = entry.target;
  }
  return undefined;
}

// What an element's attributes say about its contents, on wikis in any language.

import { LRUCache } from "lru-cache";
import { z } from "zod";

/**
 * What an element makes of everything inside it. A "notice" is left out but for a hatnote that it
 * wraps. "screen-only" is how wikis mark hatnotes and navboxes alike, so its contents decide.
 */
export type Container = "body" | "hatnote" | "infobox" | "notice" | "screen-only" | "left-out";

/**
 * Patterns for a class or an id. The first that matches decides, since hatnotes are often marked
 * as metadata too, and navboxes borrow the infobox's look. Most wikis copy the English names.
 */
const NAMES: readonly (readonly [Container, string])[] = [
  [
    "hatnote",
    `hatnote dablink rellink hauptartikel sieheauch homonymie loupe nota-disambigua vedi-anche
    Vorlage_(?:Begriffsklärungshinweis|Dieser_Artikel|Weiterleitungshinweis)`,
  ],
  [
    "left-out",
    `\\S*navbox\\S* navbar succession-box sidebar side-box toc portal(?:box|-bar)? catlinks
    [a-z]?mbox(?:-small)? sister(?:sitebox|project) Inline-Template
    references?(?:-small)? reflist refbegin citation\\s(?:book|journal|news|web) mw-ref mw-references-wrap
    authority-control wd_identifiers normdaten coordinates mw-editsection mw-indicators siteNotice
    BoxenVerschmelzen navileiste folgenleiste Kalendernav bandeau-portail listaref navigatie
    error mw-ext-cite-error scribunto-error cs1-(?:maint|hidden-error|visible-error) zim-footer`,
  ],
  ["notice", "metadata"],
  ["screen-only", "noprint navigation-not-searchable"],
  ["infobox", "\\S*(?:[Ii]nfobox|[Tt]axobox)\\S* sinottico"],
  ["body", "mw-parser-output"],
];

const PATTERNS = NAMES.map(
  ([container, names]) =>
    [container, new RegExp(`(?:^|\\s)(?:${names.split(/\s+/).join("|")})(?:\\s|$)`)] as const,
);

/** A page repeats a few dozen lists of classes thousands of times. */
const named = new LRUCache<string, Container | "plain">({
  max: 2000,
  memoMethod: (names) => PATTERNS.find(([, pattern]) => pattern.test(names))?.[0] ?? "plain",
});

const TITLE_HEADING = /section-heading|article-header|firstHeading|titleHeading/;

/** Any other element's id may be a heading's words. */
const BOXES = new Set(["div", "table", "aside"]);

export function containerOf(
  tag: string,
  { class: classes = "", id, role }: Readonly<Record<string, string>>,
): Container | undefined {
  if (tag === "style" || tag === "script") return "left-out";
  // Kiwix repeats the article's title at the top of its body.
  if (tag === "h1" && TITLE_HEADING.test(`${classes} ${id}`)) return "left-out";
  // The class alone will not do: on the French Wikipedia it marks a quotation.
  if (tag === "cite" && classes.includes("citation")) return "left-out";
  // The classes of a whole web page's <body> include its title.
  if (tag === "body") return classes.includes("mw-parser-output") ? "body" : undefined;
  const names = id && (BOXES.has(tag) || id === "coordinates") ? `${classes} ${id}` : classes;
  const found = names === "" ? "plain" : named.memo(names);
  if (found === "hatnote" || found === "left-out" || found === "notice") return found;
  if (role === "note") return "hatnote";
  if (role === "navigation" || tag === "nav") return "screen-only";
  return found === "plain" ? undefined : found;
}

const Form = z.object({ t: z.string() });
const Variant = z.object({
  disabled: Form.optional(),
  filter: Form.optional(),
  twoway: z.array(Form).optional(),
  oneway: z.array(Form).optional(),
});

/**
 * The HTML in a `data-mw-variant` attribute. On a wiki with several scripts, such as the Chinese
 * or the Serbian, Parsoid leaves the element empty for the client to fill. The first form is taken.
 */
export function variantHtml(attribute: string): string {
  try {
    const { disabled, filter, twoway, oneway } = Variant.parse(JSON.parse(attribute));
    return (disabled ?? filter ?? twoway?.[0] ?? oneway?.[0])?.t ?? "";
  } catch {
    return "";
  }
}

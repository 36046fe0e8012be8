import { tooMuchMarkup } from "../reading/content.ts";
import { type DocumentSection, linksIn, type TextDocument } from "../reading/document.ts";
import { type Element, findAll, type TreeBuilder, treeBuilder } from "../reading/html-tree.ts";
import { markTitles } from "../reading/mark-titles.ts";
import { readDocument } from "../reading/read-document.ts";
import { readArticleBody } from "./article-body.ts";
import { isArticle, type Site, splitHref, titleAt } from "./site.ts";
import { type ArticleText, linksOf, type Page } from "./wiki.ts";

/** Raise this when the offered links or `foldText` change, so that caches and indexes are remade. */
export const LINK_RULES_VERSION = 4;

/** As JSON. Three times the longest recorded article's, and still quick to copy, store and send. */
const MAX_DOCUMENT_LENGTH = 1_000_000;

/** A place's coordinates over again, and the names that are pinned on a map. */
const NEEDS_NO_READING = /(^| )(geo-nondefault|geo-multi-punct|od)( |$)/;

export type PageOrRedirect = { readonly page: Page } | { readonly redirect: string };

/** Reads Parsoid's HTML or a whole web page. Undefined when it is neither. */
export function readPage(html: string, site: Site, tree?: TreeBuilder): PageOrRedirect | undefined {
  let own: { host: string | undefined; title: string | undefined } | undefined;
  let redirect: string | undefined;
  const {
    isWhole,
    isFound: _,
    ...body
  } = readArticleBody(
    html,
    {
      ownTitle: () => own?.title,
      titleOf(href) {
        const { host, path } = splitHref(href);
        const title = host === undefined || host === own?.host ? titleAt(site, path) : undefined;
        return title !== undefined && isArticle(site, title) ? title : undefined;
      },
      onHeadLink({ rel, href = "" }) {
        const { host, path } = splitHref(href);
        const title = titleAt(site, path);
        // <title> is no use: it may hold a display title, such as "iPod", or the site's name.
        if (rel === "dc:isVersionOf" || rel === "canonical") own = { host, title };
        if (rel === "mw:PageProp/redirect") redirect = title ?? "";
      },
    },
    tree,
  );
  if (!isWhole || own?.title === undefined) return undefined;
  return redirect === undefined ? { page: { title: own.title, ...body } } : { redirect };
}

/** A page in a Kiwix file, which alone knows its title and where its addresses lead. */
interface StoredPage {
  readonly title: string;
  /** Takes an href as it is written. Undefined for one that is not to be offered. */
  titleOf(href: string): string | undefined;
}

/** Undefined when the HTML has no article's body. */
export function readStoredPage(
  html: string,
  { title, titleOf }: StoredPage,
  tree?: TreeBuilder,
): Page | undefined {
  const origin = { ownTitle: () => title, titleOf, bodyId: "mw-content-text" };
  const { isFound, isWhole: _, ...body } = readArticleBody(html, origin, tree);
  return isFound ? { title, ...body } : undefined;
}

/** A page with its text. `read` is one of the readers above, which it must pass the tree to. */
export function readWithText(
  html: string,
  read: (tree: TreeBuilder) => Page | undefined,
): ArticleText | undefined {
  const tree = treeBuilder(html.length);
  const page = read(tree);
  return page && { page, document: withinLimit(articleDocument(tree.root, linksOf(page))) };
}

export function readFetchedPage(html: Uint8Array, site: Site): PageOrRedirect | undefined {
  return readPage(new TextDecoder().decode(html), site);
}

/** Undefined when the page is now a redirect, or no page at all. */
export function readFetchedText(bytes: Uint8Array, site: Site): ArticleText | undefined {
  const html = new TextDecoder().decode(bytes);
  return readWithText(html, (tree) => {
    const reading = readPage(html, site, tree);
    return reading && "page" in reading ? reading.page : undefined;
  });
}

/** A pack's article, which has paragraphs and no markup. */
export function readPlainText(page: Page, paragraphs: readonly string[]): TextDocument {
  return withinLimit(markTitles(paragraphs, linksOf(page), page.lead, page.title));
}

function withinLimit(document: TextDocument): TextDocument {
  if (JSON.stringify(document).length > MAX_DOCUMENT_LENGTH) throw tooMuchMarkup();
  return document;
}

/** An article's body as a document, without what only made sense beside its pictures and notes. */
function articleDocument(body: Element, links: readonly string[]): TextDocument {
  for (const element of findAll(body, isClutter)) element.part = "left-out";
  return { sections: withoutEmptySections(readDocument(body, links).sections), links };
}

function isClutter(element: Element): boolean {
  const { tag, attributes } = element;
  if (tag !== "small" && !NEEDS_NO_READING.test(attributes.class ?? "")) return false;
  const anchors = findAll(element, (inner) => inner.tag === "a");
  if (anchors.some(({ link }) => link !== undefined)) return false;
  // Small print that leads to a template is a box's own "view, talk, edit".
  return tag !== "small" || anchors.some((a) => a.attributes.href?.includes("/Template:"));
}

/** "References" and "Notes" are bare headings, since their lists are left out. */
function withoutEmptySections(sections: readonly DocumentSection[]): DocumentSection[] {
  const kept: DocumentSection[] = [];
  for (const section of sections.toReversed()) {
    const { heading, level, blocks } = section;
    const hasSubsection = level > 0 && (kept.at(-1)?.level ?? 0) > level;
    if (blocks.length > 0 || hasSubsection || linksIn(heading).length > 0) kept.push(section);
  }
  return kept.reverse();
}

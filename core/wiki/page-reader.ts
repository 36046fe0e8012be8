import { type TreeBuilder, treeBuilder } from "../reading/html-tree.ts";
import { readArticleBody } from "./article-body.ts";
import { articleDocument } from "./article-document.ts";
import { isArticle, type Site, splitHref, titleAt } from "./site.ts";
import { type ArticleText, linksOf, type Page } from "./wiki.ts";

/** Raise this when the offered links or `foldText` change, so that caches and indexes are remade. */
export const LINK_RULES_VERSION = 3;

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
export interface StoredPage {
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
  return page && { page, document: articleDocument(tree.root, linksOf(page)) };
}

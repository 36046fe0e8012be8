import { createHash } from "node:crypto";

export interface StandInArticle {
  /** The lead's links, or links by section. "Lead", "Infobox" and "Hatnotes" are marked up as such. */
  links: readonly string[] | Record<string, readonly string[]>;
  lead?: string;
  description?: string;
  disambiguation?: boolean;
  paragraphs?: readonly string[];
  /** Served instead: a whole document, or the inside of the body. */
  html?: string;
  /** Its titles in other languages. */
  langlinks?: Record<string, string>;
}

type Table<T> = Map<string, T> | Record<string, T>;

export interface Edition {
  articles: Table<StandInArticle>;
  /** From a redirect to its target, which may have a fragment. */
  redirects?: Table<string>;
}

export const NAMESPACES: Record<string, number> = {
  Special: -1,
  Talk: 1,
  Wikipedia: 4,
  File: 6,
  Template: 10,
  Help: 12,
  Category: 14,
};

export function normalise(title: string) {
  return title
    .replace(/#.*/, "")
    .replace(/[ _]+/g, " ")
    .trim()
    .replace(/^./u, (first) => first.toUpperCase());
}

export function isInvalid(title: string) {
  return title === "" || Buffer.byteLength(title) > 255 || /[<>[\]|{}]|%[\da-f]{2}/i.test(title);
}

export function namespaceOf(title: string) {
  const prefix = /^([^:]+):/.exec(title)?.[1] ?? "";
  return Object.hasOwn(NAMESPACES, prefix) ? NAMESPACES[prefix] : 0;
}

export const inPath = (title: string) => encodeURIComponent(title.replaceAll(" ", "_"));

const toMap = <T>(table: Table<T> = {}) =>
  new Map(table instanceof Map ? table : Object.entries(table));

const escaped = (text: string) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const sectionsOf = ({ links }: StandInArticle): [string, readonly string[]][] =>
  Array.isArray(links) ? [["Lead", links]] : Object.entries(links);

/** What a careless reader would offer: a category, a red link, another wiki, and wikitext. */
const NO_ARTICLE_LINKS = [
  '<link rel="mw:PageProp/Category" href="./Category:Only_a_category"/>',
  '<a rel="mw:WikiLink" href="./Only_a_red_link" class="new"></a>',
  '<a rel="mw:WikiLink/Interwiki" href="//wiki.test/wiki/wikt:Only_elsewhere"></a>',
  `<span data-mw='{"wt":"[[Only in wikitext]]"}'></span>`,
].join("");

export type Content = ReturnType<typeof contentOf>;

/** One language's pages. A link to a title that is not among them is blue, and leads to a 404. */
export function contentOf(edition: Edition) {
  const articles = toMap(edition.articles);
  const redirects = toMap(edition.redirects);
  const rendered = new Map<string, { html: string; etag: string }>();
  let linkers: Map<string, string[]> | undefined;

  function anchor(title: string) {
    const kinds = [
      redirects.has(title) && "mw-redirect",
      articles.get(title)?.disambiguation && "mw-disambig",
    ];
    // Parsoid escapes only what would change an address's meaning.
    const href = title.replaceAll(" ", "_").replace(/[%?]/g, encodeURIComponent);
    const classes = kinds.filter(Boolean).join(" ");
    return `<a rel="mw:WikiLink" href="./${escaped(href)}" class="${classes}">${escaped(title)}</a>`;
  }

  function bodyOf(title: string, article: StandInArticle) {
    const sections = new Map(sectionsOf(article));
    const list = (name: string) =>
      `<ul>${(sections.get(name) ?? []).map((link) => `<li>${anchor(link)}</li>`).join("")}</ul>`;
    const paragraphs = [leadOf(title, article), ...(article.paragraphs ?? [])];
    return [
      `<section><div role="note" class="hatnote">${list("Hatnotes")}</div>`,
      `<table class="infobox"><tbody><tr><td>${list("Infobox")}</td></tr></tbody></table>`,
      ...[...new Set(paragraphs)].map((text) => `<p>${escaped(text)}</p>`),
      `${list("Lead")}</section>`,
      ...[...sections.keys()]
        .filter((name) => !["Lead", "Infobox", "Hatnotes"].includes(name))
        .map((name) => `<section><h2>${escaped(name)}</h2>${list(name)}</section>`),
      `<div role="navigation" class="navbox">${anchor("Only in a navbox")}</div>`,
      NO_ARTICLE_LINKS,
    ].join("");
  }

  function render(title: string, article: StandInArticle) {
    const html = /^<!doctype/i.test(article.html ?? "")
      ? (article.html ?? "")
      : `<!DOCTYPE html><html><head><link rel="dc:isVersionOf" href="//wiki.test/wiki/${inPath(title)}"/>` +
        `<title>${escaped(title)}</title></head><body class="mw-body-content mw-parser-output">` +
        `${article.html ?? bodyOf(title, article)}</body></html>`;
    return { html, etag: `W/"${createHash("sha1").update(html).digest("hex")}"` };
  }

  return {
    articles,
    redirects,
    page(title: string) {
      const article = articles.get(title);
      if (article && !rendered.has(title)) rendered.set(title, render(title, article));
      return rendered.get(title);
    },
    aliasesOf: (title: string) =>
      [...redirects].filter(([, to]) => normalise(to) === title).map(([from]) => from),
    linkersOf(title: string) {
      if (!linkers) {
        linkers = new Map();
        for (const [from, article] of articles) {
          for (const link of sectionsOf(article).flatMap(([, links]) => links)) {
            if (!linkers.get(link)?.push(from)) linkers.set(link, [from]);
          }
        }
      }
      return linkers.get(title) ?? [];
    },
    edit(title: string, article: StandInArticle) {
      articles.set(title, article);
      rendered.delete(title);
      linkers = undefined;
    },
  };
}

export function redirectPage(title: string, to: string) {
  const target = `./${escaped(to.replaceAll(" ", "_").replace(/[%?]/g, encodeURIComponent))}`;
  return (
    `<!DOCTYPE html><html><head><link rel="dc:isVersionOf" href="//wiki.test/wiki/${inPath(title)}"/></head>` +
    `<body class="mw-parser-output"><link rel="mw:PageProp/redirect" href="${target}"/></body></html>`
  );
}

export function leadOf(title: string, article: StandInArticle) {
  return article.lead ?? article.paragraphs?.[0] ?? `${title} is an article.`;
}

import { z } from "zod";
import { decodeTitle } from "./titles.ts";

/** What it takes to tell a wiki's articles from its other pages. */
export interface Site {
  /** What goes before a title in an address, such as "/wiki/". */
  readonly articlePath: string;
  /** Every name and alias of a namespace, in lower case. They differ by language. */
  readonly namespaces: readonly string[];
}

export const SITE_QUERY = { meta: "siteinfo", siprop: "general|namespaces|namespacealiases" };

export const SiteAnswer = z
  .object({
    query: z.object({
      general: z.object({ articlepath: z.string() }),
      namespaces: z.record(
        z.string(),
        z.object({ name: z.string(), canonical: z.string().optional() }),
      ),
      namespacealiases: z.array(z.object({ alias: z.string() })),
    }),
  })
  .transform(
    ({ query }): Site => ({
      articlePath: query.general.articlepath.replace(/\$1.*/, ""),
      namespaces: [
        ...Object.values(query.namespaces).flatMap(({ name, canonical }) => [
          name,
          canonical ?? "",
        ]),
        ...query.namespacealiases.map(({ alias }) => alias),
      ]
        .filter((name) => name !== "")
        .map((name) => name.toLowerCase()),
    }),
  );

/** A colon alone makes no namespace: "Star Trek: Voyager" is an article. */
export function isArticle(site: Site, title: string): boolean {
  const colon = title.indexOf(":");
  return colon < 0 || !site.namespaces.includes(title.slice(0, colon).trim().toLowerCase());
}

/** An address as its host, if it names one, and the rest without the fragment. */
export function splitHref(href: string): { host: string | undefined; path: string } {
  const [, host, path = ""] = /^(?:(?:https?:)?\/\/([^/]*))?([^#]*)/.exec(href) ?? [];
  return { host, path };
}

/** The title of the page that a path views. An edit link, and so a red link, has none. */
export function titleAt(site: Site, path: string): string | undefined {
  const prefix = [site.articlePath, "./"].find((start) => path.startsWith(start));
  if (prefix === undefined || path.includes("?", prefix.length)) return undefined;
  return decodeTitle(path.slice(prefix.length)) || undefined;
}

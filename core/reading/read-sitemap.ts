import { Parser } from "htmlparser2";
import { decode, type Encoded } from "./decode.ts";

export interface SitemapEntry {
  readonly href: string;
  readonly isSitemap: boolean;
}

/** The protocol allows its own XML, an RSS or Atom feed, or a text file with an address a line. */
export function readSitemap(
  file: Encoded,
  most: number,
): { readonly entries: readonly SitemapEntry[] } {
  const text = decode(file);
  if (/^\s*</.test(text)) return { entries: readXmlSitemap(text, most) };
  const lines = text.match(/^[ \t]*https?:\/\/.+/gim) ?? [];
  return { entries: lines.slice(0, most).map((href) => ({ href, isSitemap: false })) };
}

function readXmlSitemap(xml: string, most: number): readonly SitemapEntry[] {
  const entries: SitemapEntry[] = [];
  const open: string[] = [];
  let text = "";
  const parser = new Parser(
    {
      onopentag(tag, { href = "", rel = "alternate" }): void {
        // Atom puts the address in an attribute.
        text = rel === "alternate" ? href : "";
        // No sitemap nests this deep, and the parser slows with depth.
        if (open.push(tag.replace(/^.*:/, "")) > 10) parser.pause();
      },
      ontext(more): void {
        text += more;
      },
      onclosetag(): void {
        const path = open.slice(-2).join(">");
        open.pop();
        if (!/^((url|sitemap)>loc|(item|entry)>link)$/.test(path) || !text.trim()) return;
        const entry = { href: text.trim(), isSitemap: path === "sitemap>loc" };
        if (entries.push(entry) >= most) parser.pause();
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return entries;
}

import { execFile, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { crc32, deflateSync } from "node:zlib";
import { have, sharedData } from "./needs.ts";

export const RAY_CHARLES = sharedData("zim/wikipedia_en_ray_charles_maxi_2023-09.zim");
export const BELARUSIAN = sharedData("zim/wikibooks_be_all_nopic_2017-02.zim");

const isInstalled = (program: string) => !spawnSync(program, ["--version"]).error;
export const haveZimTools = () => have("zim-tools", isInstalled("zimwriterfs"));
export const haveKiwixTools = () => have("kiwix-tools", isInstalled("kiwix-serve"));

export const pathOf = (title: string) => title.replaceAll(" ", "_");

/** Relative to the page, percent-encoded, with slashes kept. */
export function kiwixHref(from: string, to: string) {
  const up = "../".repeat(from.split("/").length - 1) || "./";
  return up + pathOf(to).split("/").map(encodeURIComponent).join("/");
}

export function kiwixLinks(from: string, titles: readonly string[]) {
  const anchor = (to: string) => `<a rel="mw:WikiLink" href="${kiwixHref(from, to)}">${to}</a>`;
  return titles.map(anchor).join(", ");
}

/** A page as Kiwix lays it out today, in Vector 2022's frame. */
export function kiwixPage(title: string, body: string, { lang = "en", namespace = 0 } = {}) {
  return `<!doctype html>
<html lang="${lang}"><head><meta charset="UTF-8"><title>${title}</title>
<link rel="canonical" href="https://${lang}.wikipedia.org/wiki/${encodeURIComponent(pathOf(title))}">
</head><body class="skin-vector-2022 mediawiki ns-${namespace}"><main id="content" class="mw-body">
<header class="mw-body-header"><h1 id="firstHeading">${title}</h1></header>
<div id="bodyContent" class="vector-body"><div id="mw-content-text" class="mw-body-content">
<div class="mw-content-ltr mw-parser-output">${body}</div>
<div class="zim-footer">From <a class="external text" href="https://${lang}.wikipedia.org/">Wikipedia</a>.</div>
</div></div></main></body></html>`;
}

export function kiwixArticle(title: string, links: readonly string[], lang = "en") {
  const body = `<p><b>${title}</b> is an article. See ${kiwixLinks(title, links)}.</p>`;
  return kiwixPage(title, body, { lang });
}

export function kiwixRedirect(title: string, to: string, section: string) {
  // Kiwix encodes its links, but not this address.
  const address = `${decodeURIComponent(kiwixHref(title, to))}#${section}`;
  return `<html><head><title>${title}</title><meta http-equiv="refresh" content="0;URL='${address}'" /></head><body><a href="${address}">${title}</a></body></html>`;
}

/** Builds a real file with `zimwriterfs`. Its pages' paths end in ".html", as their links must. */
export async function zimFromPages(
  file: string,
  pages: Iterable<readonly [title: string, html: string]>,
) {
  const folder = `${file}.pages`;
  const write = (path: string, content: string | Buffer) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  };
  for (const [title, html] of pages) {
    write(`${pathOf(title)}.html`, html.replace(/href="\.[^"#]*/g, "$&.html"));
  }
  write("index.html", "<html><head><title>Contents</title></head><body></body></html>");
  write("icon.png", blankIcon());
  const about = ["-l", "eng", "-t", "Generated", "-d", "Generated", "-c", "Tests", "-p", "Tests"];
  const flags = [
    ...about,
    "-n",
    "generated",
    "-w",
    "index.html",
    "-I",
    "icon.png",
    "-j",
    "-J",
    "2",
  ];
  await promisify(execFile)("zimwriterfs", [...flags, folder, file], { maxBuffer: 1e9 });
  rmSync(folder, { recursive: true });
}

/** The 48 by 48 PNG that `zimwriterfs` asks for. */
function blankIcon() {
  const bigEndian = (n: number) => Buffer.from(Uint32Array.of(n).buffer).reverse();
  const chunk = (type: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([bigEndian(data.length), body, bigEndian(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([bigEndian(48), bigEndian(48), Buffer.of(8, 0, 0, 0, 0)])),
    chunk("IDAT", deflateSync(Buffer.alloc(49 * 48))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { WikiFileError } from "../disk/byte-source.ts";
import { decodeTitle } from "../titles.ts";
import { badLine, forEachLine, forEachRow } from "./pack-lines.ts";

/** A small wiki in memory. Every title that is not a redirect is an article. */
export interface Pack {
  /** Each article's links, in reading order. */
  readonly links: ReadonlyMap<string, readonly string[]>;
  /** From each redirect to the article at the end of its chain. */
  readonly redirects: ReadonlyMap<string, string>;
  readonly texts: ReadonlyMap<string, readonly string[]>;
}

interface PackFiles {
  readonly links: string;
  readonly redirects: string | undefined;
  readonly texts: string | undefined;
}

/** Takes a pack's rows: all of its links, then its redirects, then its texts. */
export interface PackSink {
  link(source: string, target: string): void;
  hasLinks(title: string): boolean;
  redirect(source: string, end: string): void;
  text(title: string, paragraphs: readonly string[]): void;
}

const Text = z.object({ title: z.string().trim().min(1), paragraphs: z.array(z.string()) });

export function packFilesIn(folder: string): PackFiles {
  const present = (...names: string[]): string | undefined =>
    names.map((name) => join(folder, name)).find(existsSync);
  const links = present("links.tsv");
  if (!links) {
    const fix = /\.zim$/i.test(folder) ? " For a Kiwix file, set WIKI_SNAPSHOT." : "";
    throw new WikiFileError(`There is no links.tsv in ${folder}, so it is not a pack.${fix}`);
  }
  const texts = present("texts.jsonl", "texts.jsonl.gz");
  return { links, redirects: present("redirects.tsv"), texts };
}

/** Reads a pack of any size. A bad row is refused by file and line. */
export async function streamPack(
  { links, redirects, texts }: PackFiles,
  sink: PackSink,
  onBytes: (bytes: number) => void = () => {},
): Promise<void> {
  let isEmpty = true;
  function readLink(source: string, target: string): void {
    isEmpty = false;
    sink.link(source, target);
  }
  await forEachRow(links, readLink, onBytes);
  if (isEmpty) throw new WikiFileError(`${links} has no links.`);
  if (redirects) await readRedirects(redirects, sink, onBytes);
  if (texts) await forEachLine(texts, (json, line) => readText(texts, json, line, sink), onBytes);
}

export async function readPack(folder: string): Promise<Pack> {
  const links = new Map<string, string[]>();
  const redirects = new Map<string, string>();
  const texts = new Map<string, readonly string[]>();
  await streamPack(packFilesIn(folder), {
    link: (source, target) => links.get(source)?.push(target) ?? links.set(source, [target]),
    hasLinks: (title) => links.has(title),
    redirect: (source, end) => redirects.set(source, end),
    text: (title, paragraphs) => texts.set(title, paragraphs),
  });
  return { links, redirects, texts };
}

async function readRedirects(
  file: string,
  sink: PackSink,
  onBytes: (bytes: number) => void,
): Promise<void> {
  const rows = new Map<string, { readonly target: string; readonly line: number }>();
  function readRow(source: string, target: string, line: number): void {
    if (sink.hasLinks(source)) throw badLine(file, line, `“${source}” also has links of its own`);
    const first = rows.get(source) ?? { target, line };
    if (first.target !== target) throw badLine(file, first.line, `“${source}” redirects twice`);
    rows.set(source, first);
  }
  await forEachRow(file, readRow, onBytes);
  for (const [source, { target, line }] of rows) {
    const passed = new Set([source]);
    let end = target;
    for (let further = rows.get(end); further !== undefined; further = rows.get(end)) {
      if (passed.has(end)) throw badLine(file, line, `“${source}” redirects in a circle`);
      passed.add(end);
      end = further.target;
    }
    sink.redirect(source, end);
  }
}

function readText(file: string, json: string, line: number, sink: PackSink): void {
  if (json.trim() === "") return;
  let text: z.infer<typeof Text>;
  try {
    text = Text.parse(JSON.parse(json));
  } catch {
    throw badLine(file, line, 'expected {"title": "…", "paragraphs": ["…"]}');
  }
  sink.text(decodeTitle(text.title).normalize(), text.paragraphs);
}

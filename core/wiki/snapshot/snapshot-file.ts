import { closeSync, fstatSync, openSync } from "node:fs";
import { fileBytes, WikiFileError } from "../disk/byte-source.ts";
import { Language } from "../language.ts";
import type { Source } from "../wiki.ts";
import { kiwixPages } from "./kiwix-pages.ts";
import { openZim, type Zim } from "./zim.ts";
import { HEADER_BYTES, MD5_BYTES } from "./zim-header.ts";

/** How many entries are looked at, spread over the file, to tell what it holds. */
const SAMPLES = 200;
/** With this many pages and no article among them, the file is taken not to be a wiki. */
const ENOUGH_PAGES = 20;
const LONGEST_NAME = 60;
const CANONICAL =
  /<link\s(?=[^>]*rel="canonical")[^>]*href="(https?:\/\/[^/"]+\/(?:[\w-]+\/)*?wiki\/)/;

/** What a Kiwix file says of itself. */
interface SnapshotFacts {
  readonly source: Source;
  /** Undefined when the file does not say. */
  readonly lang: string | undefined;
  /** When it was made, as 2023-09-04. */
  readonly date: string;
}

/** A Kiwix file that is open, and looks like a wiki. */
export interface SnapshotFile extends SnapshotFacts {
  readonly path: string;
  readonly zim: Zim;
  /** Threads share it, so that a new file under the old name changes nothing for this process. */
  readonly descriptor: number;
  /** What to tell the operator, if the file no longer holds what it did when it was opened. */
  overwritten(): string | undefined;
  close(): void;
}

/** Refuses at once a file that cannot be raced on. It reads only a little of it. */
export async function openSnapshotFile(path: string): Promise<SnapshotFile> {
  const descriptor = openFile(path);
  const close = (): void => closeSync(descriptor);
  try {
    if (!fstatSync(descriptor).isFile()) {
      throw new WikiFileError(`${path} is a folder. Name the .zim file itself.`);
    }
    const zim = await openZim(fileBytes(descriptor), path);
    const opened = fingerprint(descriptor);
    const overwritten = (): string | undefined =>
      fingerprint(descriptor).equals(opened)
        ? undefined
        : `${path} was overwritten while it was in use. Restart once the new file is whole.`;
    return { ...factsOf(zim), path, zim, descriptor, overwritten, close };
  } catch (error) {
    close();
    throw error;
  }
}

export function factsOf(zim: Zim): SnapshotFacts {
  if (zim.metadata("Flavour").replace(/^_/, "") === "mini") throw tooFewLinks(zim.name);
  const articleBase = CANONICAL.exec(someArticle(zim))?.[1];
  const title = zim.metadata("Title").replace(/[\s\p{Cc}]+/gu, " ") || "Kiwix";
  const name = `the ${[...title.replace(/^the /i, "")].slice(0, LONGEST_NAME).join("")} snapshot`;
  return {
    source: { kind: "pack", name, snapshot: zim.uuid, ...(articleBase && { articleBase }) },
    lang: languageOf(zim, articleBase),
    date: zim.metadata("Date"),
  };
}

export function notAWiki(name: string): WikiFileError {
  return new WikiFileError(
    `${name} is a ZIM file, but not of a wiki: no page has MediaWiki's #mw-content-text. Use one whose name starts with wikipedia_.`,
  );
}

export function tooFewLinks(name: string): WikiFileError {
  return new WikiFileError(
    `${name} is a mini file. It has only the lead of each article, and so too few links to race on. Get the nopic flavour.`,
  );
}

/** A ZIM's header holds its UUID, and its end a checksum of all the rest. */
function fingerprint(descriptor: number): Buffer {
  const { size, read } = fileBytes(descriptor);
  return Buffer.concat([read(0, HEADER_BYTES), read(Math.max(0, size - MD5_BYTES), MD5_BYTES)]);
}

function openFile(path: string): number {
  try {
    return openSync(path, "r");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException; // What openSync throws.
    throw new WikiFileError(
      code === "ENOENT" ? `There is no file ${path}.` : `${path} cannot be read: ${message}.`,
    );
  }
}

/** The HTML of an article. Empty when too few pages were seen to tell whether there are any. */
function someArticle(zim: Zim): string {
  const pages = kiwixPages(zim);
  const first = zim.firstFrom(zim.namespace, "");
  const count = zim.firstFrom(zim.namespace, "\u{10ffff}") - first;
  let others = 0;
  for (let at = 0; at < count; at += Math.ceil(count / SAMPLES)) {
    const entry = zim.entry(first + at);
    if (!pages.isPage(entry)) continue;
    const read = pages.read(entry);
    if (read && "page" in read) return read.html;
    if (!read && ++others === ENOUGH_PAGES) throw notAWiki(zim.name);
  }
  return "";
}

/** Wikipedia's own code, where the file shows it: "simple" and "no" are not ISO 639-3's. */
function languageOf(zim: Zim, articleBase = ""): string | undefined {
  const [declared = ""] = zim.metadata("Language").split(",");
  const codes = [
    /^https?:\/\/([\w-]+)\.wik(?:ipedia|ibooks|ivoyage|iquote|tionary)\.org/.exec(articleBase)?.[1],
    /^[a-z]{2,3}$/.test(declared) ? new Intl.Locale(declared).language : undefined,
  ];
  return codes.find((code) => Language.safeParse(code).success);
}

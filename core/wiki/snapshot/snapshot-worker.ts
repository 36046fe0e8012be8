import { workerData } from "piscina";
import { Unreadable } from "../../reading/unreadable.ts";
import { fileBytes, WikiFileError } from "../disk/byte-source.ts";
import { checkedBytes, damagedIndex } from "../disk/checked-bytes.ts";
import { readIndexFile } from "../disk/index-file.ts";
import { type WikiIndex, wikiIndex } from "../disk/wiki-index.ts";
import type { Page } from "../wiki.ts";
import { type KiwixPages, kiwixPages } from "./kiwix-pages.ts";
import { type PageBatch, readOffered, readOfferedText, readPageBatch } from "./read-articles.ts";
import type { TaskResult, ThreadFiles } from "./snapshot-threads.ts";
import { openZim, type Zim } from "./zim.ts";

const files: ThreadFiles = workerData;
let index: WikiIndex | undefined;
let opened: { readonly zim: Zim; readonly pages: KiwixPages } | undefined;

/** An error loses its class between threads, so a damaged file's message goes back as a value. */
async function resultOf<T>(work: (zim: Zim, pages: KiwixPages) => T): Promise<TaskResult<T>> {
  try {
    const zim = opened?.zim ?? (await openZim(fileBytes(files.zim), files.name));
    opened ??= { zim, pages: kiwixPages(zim) };
    return { value: work(zim, opened.pages) };
  } catch (error) {
    if (error instanceof WikiFileError) return { fault: error.message };
    if (error instanceof Unreadable) return { obstacle: error.obstacle };
    throw error;
  }
}

export function batchTask(entries: Uint32Array): Promise<TaskResult<PageBatch>> {
  const { titles } = files;
  if (!titles) throw new Error("This thread was given no titles.");
  return resultOf((zim, pages) => readPageBatch(zim, pages, titles, entries));
}

export function pageTask(article: number): Promise<TaskResult<Page>> {
  return resultOf((zim, pages) => readOffered(zim, pages, givenIndex(), article));
}

export function textTask(article: number): Promise<TaskResult<string>> {
  return resultOf((zim, pages) =>
    JSON.stringify(readOfferedText(zim, pages, givenIndex(), article)),
  );
}

function givenIndex(): WikiIndex {
  if (index) return index;
  if (!files.index) throw new Error("This thread was given no index.");
  const { descriptor, path } = files.index;
  const file = readIndexFile(checkedBytes(fileBytes(descriptor), path));
  if (!file) throw damagedIndex(path);
  index = wikiIndex(file);
  return index;
}

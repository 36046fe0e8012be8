import { LRUCache } from "lru-cache";
import { failWiki, WikiFileError } from "../disk/byte-source.ts";
import { ensureIndex, type IndexSetting } from "../disk/index-store.ts";
import { type DiskSetting, type DiskWiki, indexedWiki } from "../disk/indexed-wiki.ts";
import { searchTitles } from "../disk/title-search.ts";
import { wikiIndex } from "../disk/wiki-index.ts";
import { firstSentence } from "../first-sentence.ts";
import { linksOf, type Page } from "../wiki.ts";
import { indexableSnapshot } from "./index-snapshot.ts";
import type { SnapshotFile } from "./snapshot-file.ts";
import { snapshotThreads } from "./snapshot-threads.ts";

/** A second lets short pages pass a long one. Each costs some 60 MB. */
const PAGE_THREADS = 2;
/** About 40 MB. */
const CACHED_LINKS = 600_000;
/** What a page's lead and title take, counted in links. */
const PAGE_OVERHEAD = 30;

/** Opens a Kiwix file as a wiki, and indexes it first if need be. Closing leaves the file open. */
export async function openSnapshot(
  snapshot: SnapshotFile,
  setting: Omit<DiskSetting, "source"> & IndexSetting,
): Promise<DiskWiki> {
  const stored = await ensureIndex(indexableSnapshot(snapshot), setting);
  const index = wikiIndex(stored.file);
  const { source } = snapshot;
  const threads = snapshotThreads(
    {
      name: snapshot.path,
      zim: snapshot.descriptor,
      index: { descriptor: stored.descriptor, path: stored.path },
    },
    PAGE_THREADS,
  );

  /** What is read from a file that was overwritten may look sound, and be another page. */
  async function checked<T>(reading: Promise<T>): Promise<T> {
    await Promise.allSettled([reading]);
    const change = snapshot.overwritten();
    if (change) failWiki(new WikiFileError(change), undefined);
    return reading.catch((error: unknown) => failWiki(error, setting.onFault));
  }

  const pages = new LRUCache<number, Page>({
    maxSize: CACHED_LINKS,
    sizeCalculation: (page) => linksOf(page).length + PAGE_OVERHEAD,
    fetchMethod: (article) => checked(threads.run("pageTask", article)),
    ignoreFetchAbort: true,
  });

  const wiki = indexedWiki(
    index,
    { ...setting, source },
    {
      page: (article) => pages.forceFetch(article),
      text: async (article) => JSON.parse(await checked(threads.run("textTask", article))),
      description: async (article) => firstSentence((await pages.forceFetch(article)).lead),
      search: (words) => searchTitles(index, words),
    },
  );
  return { wiki, index, close: () => threads.close().finally(stored.close) };
}

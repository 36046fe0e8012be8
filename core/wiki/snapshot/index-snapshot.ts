import { availableParallelism } from "node:os";
import { timeSlicer } from "../../graph/time-slice.ts";
import { WikiFileError } from "../disk/byte-source.ts";
import { Draft } from "../disk/draft.ts";
import type { OnProgress } from "../disk/file-lock.ts";
import type { IndexWriter } from "../disk/index-file.ts";
import type { Indexable } from "../disk/index-store.ts";
import { groupByKey, NIL, NumberList } from "../disk/lists.ts";
import type { SharedTitles } from "../disk/title-table.ts";
import { writeIndex } from "../disk/write-index.ts";
import { linksOf } from "../wiki.ts";
import { type KiwixPages, kiwixPages } from "./kiwix-pages.ts";
import type { PageBatch } from "./read-articles.ts";
import { notAWiki, type SnapshotFile } from "./snapshot-file.ts";
import { snapshotThreads } from "./snapshot-threads.ts";
import type { Zim } from "./zim.ts";
import { damaged, verifyZim } from "./zim-header.ts";

/** All of the English Wikipedia should come to about 180. */
const INDEX_BYTES_PER_ENTRY = 250;
/** Past this, the one thread that gathers their work cannot keep up. */
const MOST_THREADS = 16;
const ENTRIES_PER_REPORT = 4096;
/** What Kiwix and MediaWiki call a front page. */
const FRONT_PAGE = /^(?:index|main page|user:.*)$/i;
/** A main page that links to this share of the file's pages, and to many, is a list of them. */
const LIST_SHARE = 0.9;
const SHORTEST_LIST = 20;

/** Reads the pages of each cluster, in any order, and hands over what they hold. */
type ReadClusters = (
  titles: SharedTitles,
  clusters: readonly Uint32Array[],
  take: (batch: PageBatch) => void,
) => Promise<void>;

export function indexableSnapshot(
  { path, zim, descriptor }: SnapshotFile,
  threads = Math.min(MOST_THREADS, availableParallelism()),
): Indexable {
  const inThreads: ReadClusters = async (titles, clusters, take) => {
    const pool = snapshotThreads({ name: path, zim: descriptor, titles }, threads);
    const waiting = clusters.values();
    // Two for each thread, so that none waits for its next.
    const feeders = Array.from({ length: 2 * threads }, async () => {
      for (const entries of waiting) take(await pool.run("batchTask", entries.slice()));
    });
    await Promise.all(feeders).finally(pool.close);
  };
  return {
    path,
    identity: zim.uuid,
    indexBytes: INDEX_BYTES_PER_ENTRY * zim.entries,
    write: (out, onProgress) => indexZim(zim, inThreads, out, onProgress),
  };
}

export async function indexZim(
  zim: Zim,
  readClusters: ReadClusters,
  out: IndexWriter,
  onProgress: OnProgress,
): Promise<void> {
  await verifyZim(zim.source, zim.name, (done, all) => onProgress("Checking the file", done, all));
  const draft = new Draft();
  const clusters = await listEntries(zim, draft, onProgress);
  const seen = { clusters: 0, articles: 0, links: 0 };
  onProgress("Reading pages", 0, clusters.length);
  await readClusters(draft.titles.shared(), clusters, ({ articles, redirects, ambiguous }) => {
    for (const { title, entry, links } of articles) {
      draft.addArticle(title, entry, links);
      seen.articles++;
      seen.links += links.length;
    }
    for (const { title, to } of redirects) draft.addRedirect(title, to);
    for (const title of ambiguous) draft.ambiguous.add(title);
    onProgress("Reading pages", ++seen.clusters, clusters.length);
  });
  if (seen.articles === 0) throw notAWiki(zim.name);
  if (seen.links === 0) throw new WikiFileError(`${zim.name} has no links between its articles.`);
  onProgress("Writing the index");
  writeIndex(draft, out);
}

/** Puts titles and redirects in the draft. Gives the pages' entries, cluster by cluster. */
async function listEntries(zim: Zim, draft: Draft, onProgress: OnProgress): Promise<Uint32Array[]> {
  const pages = kiwixPages(zim);
  const titleOfEntry = new Uint32Array(zim.entries).fill(NIL);
  const clusterOfEntry = new Uint32Array(zim.entries).fill(NIL);
  // Two paths can make one title, as "A_b" and "A b" do. The first page has it.
  const [pageOfTitle, targetOfTitle] = [new NumberList(), new NumberList()];
  const pause = timeSlicer();
  for (let number = 0; number < zim.entries; number++) {
    if (number % ENTRIES_PER_REPORT === 0) {
      onProgress("Listing titles", number, zim.entries);
      await pause();
    }
    const entry = zim.entry(number);
    const isRedirect = entry.kind === "redirect" && entry.namespace === zim.namespace;
    const text = isRedirect || pages.isPage(entry) ? pages.titleOf(entry) : "";
    if (text === "") continue;
    const title = draft.titles.add(text);
    titleOfEntry[number] = title;
    if (entry.kind === "redirect") targetOfTitle.set(title, entry.target);
    if (entry.kind !== "item" || pageOfTitle.at(title) !== NIL) continue;
    if (entry.cluster >= zim.clusters) throw damaged(zim.name, `entry ${number} has no cluster`);
    pageOfTitle.set(title, number);
    clusterOfEntry[number] = entry.cluster;
  }
  targetOfTitle.all().forEach((target, title) => {
    if (target === NIL || pageOfTitle.at(title) !== NIL) return;
    draft.addRedirect(title, titleOfEntry[target] ?? NIL);
  });
  const pageCount = clusterOfEntry.reduce((sum, cluster) => sum + Number(cluster !== NIL), 0);
  if (pages.main !== undefined && isFrontPage(zim, pages, pages.main, pageCount)) {
    clusterOfEntry[pages.main] = NIL;
  }
  const { starts, members } = groupByKey(clusterOfEntry, zim.clusters);
  return Array.from({ length: zim.clusters }, (_, cluster) =>
    members.subarray(starts[cluster], starts[cluster + 1]),
  ).filter((entries) => entries.length > 0);
}

/** A file may open on one of its articles, or on a page of contents, which is none. */
function isFrontPage(zim: Zim, pages: KiwixPages, main: number, pageCount: number): boolean {
  const entry = zim.entry(main);
  const read = pages.isPage(entry) ? pages.read(entry) : undefined;
  if (!read || !("page" in read)) return false;
  const { title, lead } = read.page;
  const isList = linksOf(read.page).length >= Math.max(SHORTEST_LIST, LIST_SHARE * pageCount);
  return FRONT_PAGE.test(title) || (isList && lead === "");
}

import { statSync } from "node:fs";
import type { IndexFile } from "../disk/index-file.ts";
import {
  ensureIndex,
  type Indexable,
  type IndexSetting,
  indexInMemory,
} from "../disk/index-store.ts";
import { type DiskSetting, type DiskWiki, indexedWiki } from "../disk/indexed-wiki.ts";
import { searchTitles } from "../disk/title-search.ts";
import { type WikiIndex, wikiIndex } from "../disk/wiki-index.ts";
import { plainText } from "../page-threads.ts";
import { ownSection, type Page, type Wiki } from "../wiki.ts";
import { packIndexer, paragraphsIn } from "./index-pack.ts";
import { type Pack, packFilesIn, readPack, streamPack } from "./pack-files.ts";
import { openingOf } from "./pack-lead.ts";
import { indexTexts, type Search } from "./pack-search.ts";

/** A pack with smaller files is indexed in a second or two, so its index is not kept. */
const SMALL_PACK_BYTES = 16_000_000;
/** The first question waits some 10 s for this many. A pack with more is searched by title. */
const MOST_TEXTS_SEARCHED = 15_000;
/** An index may be this many times the size of its pack, whose texts it holds unzipped. */
const INDEX_GROWTH = 4;

export async function openPack(
  folder: string,
  setting: DiskSetting & IndexSetting,
): Promise<DiskWiki> {
  const { bytes, ...pack } = indexablePack(folder);
  if (bytes < SMALL_PACK_BYTES) {
    const index = wikiIndex(indexOfPack(await readPack(folder)));
    return { wiki: wikiOfIndex(index, setting), index, close: async () => {} };
  }
  const { file, close } = await ensureIndex(pack, setting);
  const index = wikiIndex(file);
  return { wiki: wikiOfIndex(index, setting), index, close: async () => close() };
}

/** A pack that is already in memory, as a wiki. */
export function packWiki(pack: Pack, setting: DiskSetting): Wiki {
  return wikiOfIndex(wikiIndex(indexOfPack(pack)), setting);
}

function indexOfPack({ links, redirects, texts }: Pack): IndexFile {
  return indexInMemory((out) => {
    const indexer = packIndexer(out);
    for (const [source, targets] of links) for (const to of targets) indexer.link(source, to);
    for (const [source, end] of redirects) indexer.redirect(source, end);
    for (const [title, paragraphs] of texts) indexer.text(title, paragraphs);
    indexer.finish();
  });
}

function indexablePack(folder: string): Indexable & { readonly bytes: number } {
  const files = packFilesIn(folder);
  const stats = Object.values(files).flatMap((file) => (file ? statSync(file) : []));
  const bytes = stats.reduce((sum, { size }) => sum + size, 0);
  return {
    path: files.links,
    identity: stats.map(({ size, mtimeMs }) => `${size} bytes at ${mtimeMs}`).join(", "),
    bytes,
    indexBytes: INDEX_GROWTH * bytes,
    async write(out, onProgress) {
      const indexer = packIndexer(out);
      let done = 0;
      await streamPack(files, indexer, (more) => {
        done += more;
        onProgress("Reading the pack", done, bytes);
      });
      onProgress("Writing the index");
      indexer.finish();
    },
  };
}

function wikiOfIndex(index: WikiIndex, setting: DiskSetting): Wiki {
  const { titleOf } = index;
  let search: Search | undefined;

  function pageOf(article: number, paragraphs: readonly string[]): Page {
    const title = titleOf(article);
    const links = Array.from(index.linksFrom(article), titleOf);
    const sections = links.length > 0 ? [ownSection("links", links)] : [];
    return { title, lead: openingOf(title, paragraphs).lead, sections, ambiguous: [] };
  }

  function searchOfTexts(): Search {
    const titles = Array.from({ length: index.articles }, (_, article) => titleOf(article));
    const get = (title: string): readonly string[] =>
      paragraphsIn(index, index.articleNamed(title) ?? 0);
    return indexTexts(titles, { get });
  }

  return indexedWiki(index, setting, {
    page: async (article) => pageOf(article, paragraphsIn(index, article)),
    async text(article) {
      const paragraphs = paragraphsIn(index, article);
      const page = pageOf(article, paragraphs);
      return { page, document: await plainText(page, paragraphs) };
    },
    description: async (article) =>
      openingOf(titleOf(article), paragraphsIn(index, article)).description,
    async search(words) {
      if (index.articles > MOST_TEXTS_SEARCHED) return searchTitles(index, words);
      search ??= searchOfTexts();
      return search(words);
    },
  });
}

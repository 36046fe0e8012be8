import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { count, duration, percent } from "../../core/format.ts";
import { label } from "../../core/reading/content.ts";
import { ServiceError } from "../../core/service-error.ts";
import { type OnFault, WikiFileError } from "../../core/wiki/disk/byte-source.ts";
import type { OnProgress } from "../../core/wiki/disk/file-lock.ts";
import { findIndex, type IndexSetting } from "../../core/wiki/disk/index-store.ts";
import type { DiskWiki } from "../../core/wiki/disk/indexed-wiki.ts";
import type { WikiIndex } from "../../core/wiki/disk/wiki-index.ts";
import { openPack } from "../../core/wiki/pack/pack.ts";
import { type Pools, poolFor } from "../../core/wiki/pool.ts";
import type { SnapshotFile } from "../../core/wiki/snapshot/snapshot-file.ts";
import type { Source } from "../../core/wiki/wiki.ts";
import type { Finding } from "../adapter.ts";
import { InputError, type Settings } from "../settings.ts";

const FIRST_REPORT_MS = 3000;
const REPORT_EVERY_MS = 10_000;

const require = createRequire(import.meta.url);

export type WikiVerdict = Omit<Finding, "service">;

interface ServedWiki extends DiskWiki {
  /** What has gone wrong with its files since they were opened, in words for the operator. */
  faults(): string[];
}

export function indexSetting(settings: Settings, path: string): IndexSetting {
  return {
    spareFolder: join(settings.DATA_DIR, "indexes"),
    onProgress: progressLines(`Indexing ${path}. `),
  };
}

/** A file that cannot be used is the operator's to mend. */
export function asInputError(error: unknown, setting?: string): unknown {
  if (error instanceof ServiceError && error.cause instanceof WikiFileError) {
    return asInputError(error.cause, setting);
  }
  if (!(error instanceof WikiFileError)) return error;
  return new InputError(setting ? `${setting}: ${error.message}` : error.message);
}

export function contentsOf({ articles, redirects, links }: WikiIndex): string {
  return `${count(articles, "article")}, ${count(redirects, "redirect")} and ${count(links, "link")}`;
}

/** The pack that is set, or else the practice wiki. */
export async function openSetPack(
  settings: Settings,
  pools: Pools,
  checkWhole = false,
): Promise<ServedWiki> {
  const given = settings.WIKI_PACK && resolve(settings.WIKI_PACK);
  const folder = given ?? dirname(require.resolve("#content/practice-wiki/links.tsv"));
  const source: Source = given
    ? { kind: "pack", name: `the ${basename(given)} pack`, ...licenceIn(given) }
    : { kind: "practice", name: "the practice wiki" };
  const lang = given ? settings.WIKI_LANG : "en";
  const indexing = { ...indexSetting(settings, folder), checkWhole };
  return served("WIKI_PACK", (onFault) =>
    openPack(folder, { source, lang, pool: poolFor(pools, lang), ...indexing, onFault }),
  );
}

async function served(
  setting: string,
  open: (onFault: OnFault) => Promise<DiskWiki>,
): Promise<ServedWiki> {
  let first: string | undefined;
  const disk = await open((fault) => {
    first ??= fault;
  }).catch((error: unknown) => {
    throw asInputError(error, setting);
  });
  return { ...disk, faults: () => (first ? [first] : []) };
}

/** The first line of a pack's licence.txt names the terms of its text. */
function licenceIn(folder: string): Pick<Source, "licence"> {
  const file = join(folder, "licence.txt");
  const [firstLine = ""] = existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : [];
  const name = label(firstLine);
  return name ? { licence: { name } } : {};
}

/** Every snapshot that is set. All are looked at before any is indexed. */
export async function openSnapshots(settings: Settings, pools: Pools): Promise<ServedWiki[]> {
  const files = await openSnapshotFiles(settings);
  const opened: ServedWiki[] = [];
  for (const file of files) {
    const disk = await openOne(settings, file, pools);
    opened.push({
      ...disk,
      faults: () => [file.overwritten() ?? disk.faults()].flat(),
      close: () => disk.close().finally(file.close),
    });
  }
  return opened;
}

export async function checkPack(settings: Settings): Promise<WikiVerdict> {
  const { wiki, index, close } = await openSetPack(settings, {}, true);
  await close();
  const detail = `Pages come from ${wiki.source.name}, which has ${count(index.articles, "article")}.`;
  if (wiki.source.kind === "practice") {
    const fix = "For Wikipedia, run wikirace setup, or set WIKI_CONTACT to your email address.";
    return { status: "warning", detail: `${detail} ${fix}` };
  }
  if (settings.WIKI_SNAPSHOT.length === 0) return { status: "ok", detail };
  return { status: "warning", detail: `${detail} WIKI_PACK is set, so WIKI_SNAPSHOT is not used.` };
}

/** Reads a page of each snapshot, and all of its index. It makes no index, since that can take hours. */
export async function checkSnapshots(settings: Settings): Promise<WikiVerdict[]> {
  const files = await openSnapshotFiles(settings);
  const verdicts: WikiVerdict[] = [];
  for (const file of files) verdicts.push(await checkOne(settings, file).finally(file.close));
  return verdicts;
}

async function checkOne(settings: Settings, file: SnapshotFile): Promise<WikiVerdict> {
  const { indexableSnapshot } = await import("../../core/wiki/snapshot/index-snapshot.ts");
  const about = [file.lang ?? settings.WIKI_LANG, file.date].filter(Boolean).join(", ");
  const named = `Pages come from ${file.source.name} (${about})`;
  const stored = findIndex(indexableSnapshot(file), indexSetting(settings, file.path));
  if (!stored) {
    const fix = `The next start will make one. To make it now: wikirace snapshot add ${file.path}`;
    return { status: "warning", detail: `${named}, which has no current index. ${fix}` };
  }
  if (!(await stored.isSound().finally(stored.close))) {
    const fix = `To make it again: wikirace snapshot add ${file.path}`;
    return { status: "failed", detail: `The index ${stored.path} is damaged. ${fix}` };
  }
  const { wiki, index, close } = await openOne(settings, file, {});
  const startedAt = performance.now();
  await wiki
    .page(index.titleOf(0), "setup")
    .finally(close)
    .catch((error: unknown) => {
      throw asInputError(error);
    });
  const took = duration(performance.now() - startedAt);
  const detail = `${named}, which has ${contentsOf(index)}, and gave a page in ${took}.`;
  return { status: "ok", detail };
}

async function openSnapshotFiles(settings: Settings): Promise<SnapshotFile[]> {
  if (settings.WIKI_SNAPSHOT.length === 0) return [];
  // Loaded here, so that a process with no snapshot does without zstd and threads.
  const { openSnapshotFile } = await import("../../core/wiki/snapshot/snapshot-file.ts");
  const byLanguage = new Map<string, SnapshotFile>();
  try {
    for (const path of new Set(settings.WIKI_SNAPSHOT.map((each) => resolve(each)))) {
      const file = await openSnapshotFile(path);
      const lang = file.lang ?? settings.WIKI_LANG;
      const other = byLanguage.get(lang);
      if (other) {
        file.close();
        throw new WikiFileError(`${other.path} and ${path} are both in “${lang}”. Keep one.`);
      }
      byLanguage.set(lang, file);
    }
  } catch (error) {
    for (const file of byLanguage.values()) file.close();
    throw asInputError(error, "WIKI_SNAPSHOT");
  }
  return [...byLanguage.values()];
}

async function openOne(settings: Settings, file: SnapshotFile, pools: Pools): Promise<ServedWiki> {
  const { openSnapshot } = await import("../../core/wiki/snapshot/snapshot.ts");
  const indexing = indexSetting(settings, file.path);
  const lang = file.lang ?? settings.WIKI_LANG;
  return served("WIKI_SNAPSHOT", (onFault) =>
    openSnapshot(file, { lang, pool: poolFor(pools, lang), ...indexing, onFault }),
  );
}

/** Says now and then why something is taking long. What is quick says nothing. */
export function progressLines(prefix: string): OnProgress {
  let dueAt = performance.now() + FIRST_REPORT_MS;
  return (stage, done = 0, total) => {
    if (performance.now() < dueAt) return;
    dueAt = performance.now() + REPORT_EVERY_MS;
    process.stderr.write(`${prefix}${stage}${total ? `: ${percent(done / total)}` : "…"}\n`);
  };
}

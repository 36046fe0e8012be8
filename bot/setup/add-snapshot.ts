import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { Presets, SingleBar } from "cli-progress";
import { retrying } from "../../core/retry.ts";
import { ServiceError } from "../../core/service-error.ts";
import { byteSize } from "../../core/wiki/disk/disk-space.ts";
import type { OnProgress } from "../../core/wiki/disk/file-lock.ts";
import { ensureIndex } from "../../core/wiki/disk/index-store.ts";
import { wikiIndex } from "../../core/wiki/disk/wiki-index.ts";
import { describeRemote, findInCatalog } from "../../core/wiki/snapshot/catalog.ts";
import { downloadFile } from "../../core/wiki/snapshot/download.ts";
import { indexableSnapshot } from "../../core/wiki/snapshot/index-snapshot.ts";
import { openSnapshotFile } from "../../core/wiki/snapshot/snapshot-file.ts";
import { envLine } from "../env-file.ts";
import { InputError, type Settings } from "../settings.ts";
import { print, SPOKEN_RETRY, tell } from "../terminal.ts";
import { asInputError, contentsOf, indexSetting, progressLines } from "../wiring/disk-wikis.ts";

/** Someone is watching, and a wrong address should not keep them for minutes. */
const LOOK_UP_MS = 5000;
/** How many updates the time left is judged from. */
const ETA_UPDATES = 2000;

/** Whoever is getting a snapshot. */
interface Watcher {
  tell(line: string): void;
  /** Asked once the size has been told. */
  mayDownload(): Promise<boolean>;
}

/** Gets a Kiwix file, indexes it, and prints the setting that puts it to use. */
export async function addSnapshot(settings: Settings, source: string): Promise<void> {
  const changes = await prepareSnapshot(settings, source, { tell, mayDownload: async () => true });
  if (settings.WIKI_PACK) tell("WIKI_PACK comes before snapshots, so take that setting out.");
  tell("", "To race on it, put this in .env:");
  // The empty line ends the last line of a .env that this is appended to.
  print("", ...Object.entries(changes ?? {}).map(envLine));
}

/** Gets and indexes a file. Gives the settings that put it to use, unless the download is declined. */
export async function prepareSnapshot(
  settings: Settings,
  source: string,
  watcher: Watcher,
): Promise<Record<string, string> | undefined> {
  const bars = progressBars();
  try {
    const path = await obtain(settings, source.trim(), watcher, bars.show).finally(bars.end);
    if (path === undefined) return undefined;
    const snapshot = await openSnapshotFile(path);
    const { zim, date, lang = settings.WIKI_LANG } = snapshot;
    const facts = [lang, date, byteSize(zim.source.size)].filter(Boolean).join(", ");
    watcher.tell(`${path} is ${snapshot.source.name} (${facts}).`);
    const stored = await ensureIndex(indexableSnapshot(snapshot), {
      ...indexSetting(settings, path),
      onProgress: bars.show,
      checkWhole: true,
    })
      .finally(bars.end)
      .finally(snapshot.close);
    watcher.tell(`It has ${contentsOf(wikiIndex(stored.file))}. Its index is ${stored.path}.`);
    stored.close();
    return await settingsFor(settings, path, lang);
  } catch (error) {
    throw asInputError(error);
  }
}

/** The path of the file, downloaded if need be. */
async function obtain(
  settings: Settings,
  source: string,
  watcher: Watcher,
  show: OnProgress,
): Promise<string | undefined> {
  const isAddress = /^https?:\/\//i.test(source);
  const isFile = !isAddress && (existsSync(source) || /[/\\]|\.zim$/i.test(source));
  if (isFile) return settable(resolve(source));
  if (isAddress ? !URL.canParse(source) : !/^[\w .-]+$/.test(source)) {
    throw new InputError("Give a .zim file, its address, or a name such as wikipedia_en_top.");
  }
  const remote = await retrying(
    async () =>
      describeRemote(isAddress ? source : await findInCatalog(settings.KIWIX_CATALOG_URL, source)),
    { ...SPOKEN_RETRY, totalMs: LOOK_UP_MS },
  );
  const last = new URL(remote.url).pathname.split("/").at(-1) ?? "";
  const name = `${last.replace(/\.zim$/i, "").replace(/[^\w.-]+/g, "_") || "snapshot"}.zim`;
  const path = settable(join(settings.DATA_DIR, "snapshots", name));
  watcher.tell(`${name} is ${byteSize(remote.bytes)}, and goes to ${path}.`);
  if (!existsSync(path) && !(await watcher.mayDownload())) return undefined;
  await downloadFile(remote, path, SPOKEN_RETRY, show).catch((error: unknown) => {
    const resume = "Run this again to go on from where it stopped.";
    if (error instanceof ServiceError && error.failure.transient) {
      throw new ServiceError(`${error.message} ${resume}`, error.failure);
    }
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new InputError(`${path} cannot be written: ${error.message}. ${resume}`);
  });
  return path;
}

function settable(path: string): string {
  if (!path.includes(",")) return path;
  throw new InputError(`${path} has a comma, which separates files in WIKI_SNAPSHOT. Rename it.`);
}

/** The file joins the snapshots of other languages, and replaces that of its own. */
async function settingsFor(
  settings: Settings,
  path: string,
  lang: string,
): Promise<Record<string, string>> {
  const kept: string[] = [];
  for (const other of settings.WIKI_SNAPSHOT) {
    const file = await openSnapshotFile(resolve(other)).catch(() => undefined);
    if (file && (file.lang ?? settings.WIKI_LANG) !== lang) kept.push(other);
    file?.close();
  }
  const isAlone = kept.length === 0 && lang !== settings.WIKI_LANG;
  return { WIKI_SNAPSHOT: [...kept, path].join(","), ...(isAlone && { WIKI_LANG: lang }) };
}

/** A bar for each stage in turn. Into a file or a pipe, it is a line now and then. */
function progressBars(): { readonly show: OnProgress; end(): void } {
  if (!process.stderr.isTTY) return { show: progressLines(""), end() {} };
  let shown: string | undefined;
  let bar: SingleBar | undefined;
  function end(): void {
    bar?.stop();
    bar = undefined;
  }
  const show: OnProgress = (stage, done = 0, total) => {
    if (stage === shown) return bar?.update(done);
    bar?.update(bar.getTotal());
    end();
    shown = stage;
    if (!total) return tell(`${stage}…`);
    const format = `${stage.padEnd(22)} {bar} {percentage}% · {eta_formatted} left`;
    const options = { format, etaBuffer: ETA_UPDATES, linewrap: true };
    bar = new SingleBar(options, Presets.shades_classic);
    bar.start(total, done);
  };
  return { show, end };
}

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { LINK_RULES_VERSION } from "../page-reader.ts";
import { failWiki, fileBytes, memoryBytes, type OnFault, WikiFileError } from "./byte-source.ts";
import { checkedBytes, checkedWriter, isSound } from "./checked-bytes.ts";
import { byteSize, needRoom } from "./disk-space.ts";
import { type OnProgress, withFileLock } from "./file-lock.ts";
import { type IndexFile, type IndexWriter, indexWriter, readIndexFile } from "./index-file.ts";

/** Raise this when the index's layout changes, or what is put in it. */
const INDEX_FORMAT = 3;

/** Where an index may go, and who is told while it is made. */
export interface IndexSetting {
  /** For the index of a file whose own folder is read-only. */
  readonly spareFolder: string;
  readonly onProgress?: OnProgress | undefined;
  readonly onFault?: OnFault | undefined;
  /** Whether to read all of an index first, and make it again if any of it is damaged. */
  readonly checkWhole?: boolean;
}

/** A file that needs an index. */
export interface Indexable {
  readonly path: string;
  /** Changes whenever the file does. */
  readonly identity: string;
  /** A generous guess at the index's size. */
  readonly indexBytes: number;
  write(out: IndexWriter, onProgress: OnProgress): Promise<void>;
}

interface StoredIndex {
  readonly file: IndexFile;
  readonly path: string;
  /** It stays open, so that a newer index in its place changes nothing for this process. */
  readonly descriptor: number;
  /** Reads all of it. */
  isSound(): Promise<boolean>;
  close(): void;
}

/** The file's index, if it is whole and was made from this file by today's rules. */
export function findIndex(of: Indexable, setting: IndexSetting): StoredIndex | undefined {
  for (const path of placesFor(of, setting).filter(fs.existsSync)) {
    const descriptor = fs.openSync(path, "r");
    const bytes = checkedBytes(fileBytes(descriptor), path);
    const close = (): void => fs.closeSync(descriptor);
    const read = (position: number, length: number): Buffer => {
      try {
        return bytes.read(position, length);
      } catch (error) {
        return failWiki(error, setting.onFault);
      }
    };
    const file = readIndexFile(bytes)?.stamp === stampOf(of) && readIndexFile({ ...bytes, read });
    if (file)
      return { file, path, descriptor, isSound: () => isSound(bytes, setting.onProgress), close };
    close();
  }
  return undefined;
}

/** Finds the index, or makes it. Of several processes that start at once, only one does. */
export async function ensureIndex(of: Indexable, setting: IndexSetting): Promise<StoredIndex> {
  const [path] = placesFor(of, setting);
  const { onProgress = () => {} } = setting;
  try {
    const ready = await findUsable(of, setting);
    if (ready) return ready;
    fs.mkdirSync(dirname(path), { recursive: true });
    return await withFileLock(path, onProgress, async (beat) => {
      const another = await findUsable(of, setting);
      if (another) return another;
      await writeIndexFile(of, path, beat);
      const made = findIndex(of, setting);
      if (!made) throw new WikiFileError(`${path} changed while it was being made. Try again.`);
      return made;
    });
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error && "code" in error)) throw error;
    const cause =
      error.code === "ENOSPC"
        ? `the disk is full, and it needs about ${byteSize(of.indexBytes)}`
        : error.message;
    throw new WikiFileError(`The index ${path} cannot be made: ${cause}.`);
  }
}

async function findUsable(of: Indexable, setting: IndexSetting): Promise<StoredIndex | undefined> {
  const found = findIndex(of, setting);
  if (!found || !setting.checkWhole || (await found.isSound())) return found;
  found.close();
  return undefined;
}

/** For a wiki so small that indexing it at each start is no trouble. */
export function indexInMemory(write: (out: IndexWriter) => void): IndexFile {
  const chunks: Buffer[] = [];
  const out = indexWriter((bytes) => chunks.push(Buffer.from(bytes)));
  write(out);
  out.finish("");
  const file = readIndexFile(memoryBytes(Buffer.concat(chunks)));
  if (!file) throw new Error("An index that was just written cannot be read.");
  return file;
}

/** It gets its name only once it is whole and on the disk. */
async function writeIndexFile(of: Indexable, path: string, onProgress: OnProgress): Promise<void> {
  const partial = `${path}.part`;
  fs.rmSync(partial, { force: true });
  needRoom(dirname(path), of.indexBytes, `The index of ${basename(of.path)}`);
  const descriptor = fs.openSync(partial, "wx");
  try {
    const blocks = checkedWriter((bytes) => fs.writeFileSync(descriptor, bytes));
    const out = indexWriter(blocks.append);
    await of.write(out, onProgress);
    out.finish(stampOf(of));
    blocks.end();
    fs.fsyncSync(descriptor);
    fs.renameSync(partial, path);
  } finally {
    fs.closeSync(descriptor);
    fs.rmSync(partial, { force: true });
  }
}

function stampOf({ identity }: Indexable): string {
  return `format ${INDEX_FORMAT}, link rules ${LINK_RULES_VERSION}, of ${identity}`;
}

/** Where an index may be. A new one goes to the first. */
function placesFor({ path }: Indexable, { spareFolder }: IndexSetting): [string, string] {
  const digest = createHash("sha256").update(path).digest("hex").slice(0, 8);
  const [beside, spare] = [`${path}.index`, join(spareFolder, `${basename(path)}.${digest}.index`)];
  return isWritable(dirname(path)) ? [beside, spare] : [spare, beside];
}

/** Root may write anywhere, so a folder's mode is taken at its word too. */
function isWritable(folder: string): boolean {
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return (fs.statSync(folder).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

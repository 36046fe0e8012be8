import { createHash } from "node:crypto";
import { timeSlicer } from "../../graph/time-slice.ts";
import { type ByteSource, WikiFileError } from "../disk/byte-source.ts";
import { byteSize } from "../disk/disk-space.ts";

const MAGIC = 0x044d495a;
export const HEADER_BYTES = 80;
export const MD5_BYTES = 16;
const LONGEST_MIME_LIST = 1 << 16;
const CHECKED_AT_ONCE = 1 << 22;

export interface ZimHeader {
  readonly uuid: string;
  readonly entries: number;
  readonly clusters: number;
  readonly pathPointersAt: number;
  readonly clusterPointersAt: number;
  readonly mimeTypes: readonly string[];
  /** The main page's entry. A file may have none, and then this is past the last. */
  readonly mainEntry: number;
  /** The namespace that holds articles: `C` from version 6.1, and `A` before. */
  readonly namespace: string;
}

export function damaged(name: string, how: string): WikiFileError {
  return new WikiFileError(`${name} is damaged: ${how}. Delete it, and download it again.`);
}

export function readZimHeader({ size, read }: ByteSource, name: string): ZimHeader {
  const header = read(0, HEADER_BYTES);
  if (header.length < 4 || header.readUInt32LE() !== MAGIC) {
    const guess = /^\s*</.test(header.toString()) ? " It looks like a web page or XML." : "";
    throw new WikiFileError(`${name} is not a ZIM file.${size === 0 ? " It is empty." : guess}`);
  }
  const cutShort = (whole: string): WikiFileError =>
    new WikiFileError(`${name} is cut short: it has ${byteSize(size)}${whole}. Download it again.`);
  if (header.length < HEADER_BYTES) throw cutShort("");
  const [major, minor] = [header.readUInt16LE(4), header.readUInt16LE(6)];
  if (major !== 5 && major !== 6) {
    throw new WikiFileError(`${name} is a ZIM of version ${major}, and only 5 and 6 can be read.`);
  }
  const positionAt = (at: number): number => Number(header.readBigUInt64LE(at));
  const wholeSize = positionAt(72) + MD5_BYTES;
  if (wholeSize > size) throw cutShort(`, and ${byteSize(wholeSize - size)} more should follow`);

  const [entries, clusters] = [header.readUInt32LE(24), header.readUInt32LE(28)];
  const [pathPointersAt, clusterPointersAt] = [positionAt(32), positionAt(48)];
  const ends = [pathPointersAt + 8 * entries, clusterPointersAt + 8 * clusters, positionAt(56)];
  if (ends.some((end) => end > wholeSize)) throw damaged(name, "its header points past its end");
  const [mimeList = ""] = read(positionAt(56), LONGEST_MIME_LIST).toString().split("\0\0", 1);
  return {
    uuid: header.toString("hex", 8, 24).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
    entries,
    clusters,
    pathPointersAt,
    clusterPointersAt,
    mimeTypes: mimeList.split("\0"),
    mainEntry: header.readUInt32LE(64),
    namespace: major === 6 && minor >= 1 ? "C" : "A",
  };
}

/** Reads the whole file against the MD5 at its end. Nothing else shows a changed letter. */
export async function verifyZim(
  { read }: ByteSource,
  name: string,
  onProgress: (done: number, total: number) => void,
): Promise<void> {
  const total = Number(read(72, 8).readBigUInt64LE());
  const hash = createHash("md5");
  const pause = timeSlicer();
  for (let done = 0; done < total; done += CHECKED_AT_ONCE) {
    hash.update(read(done, Math.min(CHECKED_AT_ONCE, total - done)));
    onProgress(done, total);
    await pause();
  }
  if (!hash.digest().equals(read(total, MD5_BYTES))) throw damaged(name, "its checksum is wrong");
}

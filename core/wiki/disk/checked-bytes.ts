import { crc32 } from "node:zlib";
import { timeSlicer } from "../../graph/time-slice.ts";
import { type ByteSource, WikiFileError } from "./byte-source.ts";
import type { OnProgress } from "./file-lock.ts";

/**
 * An index is stored in blocks that each end in a CRC-32, and every read checks the blocks that it
 * touches. So damage is an error wherever and whenever it happens, and never a wrong route.
 * Blocks are small because most reads are of a few bytes.
 */
const BLOCK_BYTES = 1024;
const CHECKSUM_BYTES = 4;
const DATA_BYTES = BLOCK_BYTES - CHECKSUM_BYTES;
const BLOCKS_AT_ONCE = 1024;

interface CheckedWriter {
  append(bytes: Uint8Array): void;
  /** Writes the last block, which may be short. */
  end(): void;
}

/** `write` must be done with its bytes when it returns. */
export function checkedWriter(write: (bytes: Uint8Array) => void): CheckedWriter {
  const waiting = Buffer.alloc(BLOCKS_AT_ONCE * DATA_BYTES);
  let [used, block] = [0, 0];

  function flush(): void {
    const blocks: Buffer[] = [];
    for (let at = 0; at < used; at += DATA_BYTES) {
      const data = waiting.subarray(at, Math.min(used, at + DATA_BYTES));
      const checksum = Buffer.allocUnsafe(CHECKSUM_BYTES);
      // Starting from the block's number also shows a block that is in the wrong place.
      checksum.writeUInt32LE(crc32(data, block++));
      blocks.push(data, checksum);
    }
    write(Buffer.concat(blocks));
    used = 0;
  }

  return {
    append(bytes) {
      for (let at = 0; at < bytes.length; ) {
        const piece = bytes.subarray(at, at + waiting.length - used);
        waiting.set(piece, used);
        used += piece.length;
        at += piece.length;
        if (used === waiting.length) flush();
      }
    },
    end: flush,
  };
}

/** What a `checkedWriter` was given. A read of a damaged block throws a `WikiFileError`. */
export function checkedBytes(stored: ByteSource, path: string): ByteSource {
  const size = Math.max(0, stored.size - CHECKSUM_BYTES * Math.ceil(stored.size / BLOCK_BYTES));
  return {
    size,
    read(position, length) {
      const wanted = Math.max(0, Math.min(length, size - position));
      const first = Math.floor(position / DATA_BYTES);
      const count = Math.ceil((position + wanted) / DATA_BYTES) - first;
      const blocks = stored.read(first * BLOCK_BYTES, count * BLOCK_BYTES);
      for (let at = 0, filled = 0; filled < wanted; at++) {
        const start = at * BLOCK_BYTES;
        const end = start + Math.min(DATA_BYTES, size - (first + at) * DATA_BYTES);
        const isSound =
          end + CHECKSUM_BYTES <= blocks.length &&
          crc32(blocks.subarray(start, end), first + at) === blocks.readUInt32LE(end);
        if (!isSound) throw damagedIndex(path);
        // The data is moved up over the checksums, since some reads are of 100 MB.
        filled += blocks.copy(blocks, filled, at === 0 ? position % DATA_BYTES : start, end);
      }
      return blocks.subarray(0, wanted);
    },
  };
}

/** Reads all of some `checkedBytes`, to find damage that no read has met yet. */
export async function isSound(source: ByteSource, onProgress?: OnProgress): Promise<boolean> {
  const pause = timeSlicer();
  try {
    for (let done = 0; done < source.size; done += BLOCKS_AT_ONCE * DATA_BYTES) {
      source.read(done, BLOCKS_AT_ONCE * DATA_BYTES);
      onProgress?.("Checking the index", done, source.size);
      await pause();
    }
    return true;
  } catch (error) {
    if (error instanceof WikiFileError) return false;
    throw error;
  }
}

export function damagedIndex(path: string): WikiFileError {
  return new WikiFileError(
    `The index ${path} is damaged. Delete it and start again, which makes a new one.`,
  );
}

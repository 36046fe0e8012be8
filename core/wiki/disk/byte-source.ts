import { fstatSync, readSync } from "node:fs";
import { ServiceError } from "../../service-error.ts";
import { DISK_WORDS } from "./words.ts";

/** A pack, a snapshot or an index cannot be used. The message names the file and the cause. */
export class WikiFileError extends Error {
  override readonly name = "WikiFileError";
}

/** Is told of a file that fails while it is served, in words for the operator. */
export type OnFault = (message: string) => void;

/** For `catch`: tells the operator which file is damaged, and players no path. */
export function failWiki(error: unknown, onFault: OnFault | undefined): never {
  if (!(error instanceof WikiFileError)) throw error;
  onFault?.(error.message);
  const failure = new ServiceError(DISK_WORDS.damaged, { service: "wiki", transient: false });
  throw Object.assign(failure, { cause: error });
}

/** Bytes that are read a few at a time, from anywhere. */
export interface ByteSource {
  readonly size: number;
  /** A copy, aligned for any typed array. It is shorter where the bytes end. */
  read(position: number, length: number): Buffer;
}

/** Reads block, since one from the system's cache costs less than a turn of the event loop. */
export function fileBytes(descriptor: number): ByteSource {
  return {
    size: fstatSync(descriptor).size,
    read(position, length) {
      const bytes = Buffer.allocUnsafe(length);
      const got = readSync(descriptor, bytes, 0, length, position);
      return got === length ? bytes : bytes.subarray(0, got);
    },
  };
}

export function memoryBytes(all: Buffer): ByteSource {
  return {
    size: all.length,
    read: (position, length) => Buffer.from(all.subarray(position, position + length)),
  };
}

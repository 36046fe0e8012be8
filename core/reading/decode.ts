import { isUtf8 } from "node:buffer";
import { decodeBuffer } from "encoding-sniffer";
import { Unreadable } from "./unreadable.ts";

/** Browsers also obey a charset that is declared later than the 1,024 bytes of the standard. */
const SNIFFED_BYTES = 16_384;
const BYTE_ORDER_MARK_BYTES = 3;

/** A site's file as it was sent. */
export interface Encoded {
  readonly body: Uint8Array;
  readonly type: string;
  /** As the Content-Type header declares it. */
  readonly charset: string | undefined;
}

/** A body in its declared charset. Only HTML and XML can declare one inside themselves. */
export function decode({ body: bytes, type, charset }: Encoded): string {
  // A Buffer reaches a thread as plain bytes.
  const body = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    return decodeBuffer(body, {
      transportLayerEncodingLabel: charset,
      maxBytes: /html|xml/.test(type) ? SNIFFED_BYTES : BYTE_ORDER_MARK_BYTES,
      defaultEncoding: looksLikeUtf8(body) ? "utf-8" : "windows-1252",
    });
  } catch {
    // The Encoding Standard forbids decoding a few charsets, such as ISO-2022-KR.
    throw new Unreadable("not-text", { mediaType: type || undefined });
  }
}

/** One stray byte does not make a page Latin-1, whose letters almost never form UTF-8 by chance. */
function looksLikeUtf8(body: Buffer): boolean {
  return isUtf8(body) || /[^\p{ASCII}\uFFFD]/u.test(body.toString());
}
